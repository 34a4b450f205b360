//! What all examples have in common. Without a validator, it is the best guess at what is legal.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use super::format::Format;
use super::reading::{Items, Label, Length, List, Reading};

/// Something that tokens of a column were seen to do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact {
    Sign(Ordering),
    One,
    /// How it compares with the token before it.
    Neighbour(Ordering),
    /// How it compares with the one before it in its list.
    Step(Ordering),
    Repeats,
    ExceedsBound,
    LengthsDiffer,
}

pub(super) struct Habits {
    seen: HashSet<(usize, Fact)>,
}

impl Habits {
    pub(super) fn of<'a>(format: &Format, examples: impl Iterator<Item = &'a str>) -> Self {
        let readings = examples.filter_map(|text| Reading::new(format, text));
        let mut seen: HashSet<_> = readings.flat_map(|reading| facts(&reading)).collect();
        // Values that stop at 2 show a bound. Those that stay far above it show nothing.
        let far_above = format.columns.iter().enumerate().filter(|(_, column)| column.least != 2);
        seen.extend(far_above.map(|(column, _)| (column, Fact::One)));
        Self { seen }
    }

    /// Whether `text` does nothing that no example does.
    pub(super) fn allow(&self, format: &Format, text: &str) -> bool {
        Reading::new(format, text).is_some_and(|reading| {
            let is_emptied = |list: &List| list.len == 0 && matches!(list.length, Length::Free);
            !reading.lists.iter().any(is_emptied) && facts(&reading).is_subset(&self.seen)
        })
    }
}

fn facts(reading: &Reading<'_>) -> HashSet<(usize, Fact)> {
    let Reading { sheet, cells, .. } = reading;
    let mut facts = HashSet::new();
    let (mut latest, mut met) = (HashMap::new(), HashSet::new());
    for (token, cell) in cells.iter().enumerate() {
        let mut note = |fact: Option<Fact>| facts.extend(fact.map(|fact| (cell.column, fact)));
        let list = cell.home.map(|(list, _)| (list, cell.column));
        note((list.is_some() && !met.insert((list, sheet.token(token)))).then_some(Fact::Repeats));
        let Some(value) =
            sheet.integer(token).filter(|_| reading.column(token).alphabet.is_empty())
        else {
            continue;
        };
        note(Some(Fact::Sign(value.cmp(&0))));
        note((value == 1).then_some(Fact::One));
        let neighbour = token.checked_sub(1).filter(|&left| cells[left].home == cell.home);
        note(neighbour.and_then(|left| Some(Fact::Neighbour(value.cmp(&sheet.integer(left)?)))));
        note(list.and_then(|list| Some(Fact::Step(value.cmp(&latest.insert(list, value)?)))));
    }
    for dimension in &reading.dimensions {
        let is_beyond = |label: &&Label| {
            label.is_tight && sheet.integer(label.token) >= Some(dimension.len as i64 + label.base)
        };
        let beyond = dimension.labels.iter().filter(is_beyond);
        facts.extend(beyond.map(|label| (cells[label.token].column, Fact::ExceedsBound)));
    }
    let mut previous_len = None;
    for list in &reading.lists {
        if let (Items::Tokens(token) | Items::Characters(token), Length::Free) =
            (&list.items, list.length)
            && let Some(cell) = cells.get(*token)
            && previous_len.replace(list.len).is_some_and(|len| len != list.len)
        {
            facts.insert((cell.column, Fact::LengthsDiffer));
        }
    }
    facts
}
