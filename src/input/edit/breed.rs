//! A valid input much like another.

use super::change::Changer;
use super::repair::repair;
use super::{Effort, Taste, satisfy};
use crate::base::rng::Rng;
use crate::input::model::Table;
use crate::input::plan::Plan;
use crate::input::validate;
use crate::search::{Case, Input};

/// Changes that are tried for each one that is wanted.
const TRIES: usize = 12;
const MOST_CHANGES: u64 = 4;

/// `parent` after a few changes, at size `most` or less.
pub(crate) fn mutate(
    plan: &Plan,
    parent: &Input,
    most: usize,
    hints: &[i64],
    rng: &mut Rng,
) -> Option<Input> {
    let mut table = validate::read_table(&plan.model, parent.as_str()).ok()?;
    let mut mutant = parent.clone();
    for _ in 0..=rng.any_scale(MOST_CHANGES - 1) {
        let room = most.saturating_sub(mutant.size());
        let changed = (0..TRIES).find_map(|_| {
            let changed = edited(plan, &table, hints, rng, |changer| changer.any(room));
            changed.filter(|(_, input)| input.size() <= most && *input != mutant)
        });
        (table, mutant) = changed.unwrap_or((table, mutant));
    }
    (mutant != *parent).then_some(mutant)
}

/// `parent` after one `change`, which is tried a few times, at size `most` or less.
pub(in crate::input) fn changed(
    plan: &Plan,
    parent: &Input,
    most: usize,
    hints: &[i64],
    rng: &mut Rng,
    change: &dyn Fn(&mut Changer) -> Option<()>,
) -> Option<Input> {
    let table = validate::read_table(&plan.model, parent.as_str()).ok()?;
    changed_table(plan, (parent, &table), most, hints, rng, change)
}

pub(super) fn changed_table(
    plan: &Plan,
    (parent, table): (&Input, &Table),
    most: usize,
    hints: &[i64],
    rng: &mut Rng,
    change: &dyn Fn(&mut Changer) -> Option<()>,
) -> Option<Input> {
    (0..TRIES / 2).find_map(|_| {
        let (_, input) = edited(plan, table, hints, rng, change)?;
        (input.size() <= most && input != *parent).then_some(input)
    })
}

/// The table after a change and the repairs that it calls for, if it is valid then.
pub(super) fn edited(
    plan: &Plan,
    table: &Table,
    hints: &[i64],
    rng: &mut Rng,
    change: impl FnOnce(&mut Changer) -> Option<()>,
) -> Option<(Table, Input)> {
    let mut changer = Changer { plan, table: table.clone(), hints, rng };
    change(&mut changer)?;
    let mut table = changer.table;
    repair(plan, &mut table)?;
    let effort = &mut Effort::for_size(plan, table.cells());
    satisfy(plan, &mut table, Taste::Nearest, effort, rng).then_some(())?;
    validate::admit(&plan.model, &table).map(|input| (table, input))
}
