//! A shortcut for long runs of queries whose kinds are free and of fixed sizes, so that nothing has
//! to be estimated row by row.

use super::{Choice, Policy, Shaper};
use crate::input::model::{Interval, Item, Place, ScopeId, VarId};

/// Shorter runs would not repay setting it up.
const FEWEST_ROWS: i128 = 16;

pub(super) struct Menu<'a> {
    selector: VarId,
    variants: &'a [ScopeId],
    /// Of each variant, unless it is ruled out.
    sizes: Vec<Option<i128>>,
}

impl<'a> Shaper<'a> {
    pub(super) fn menu(&self, scope: ScopeId, rows: i128) -> Option<Menu<'a>> {
        let plan = self.plan;
        let [Item::Choice { selector, variants }] = &plan.model.scopes[scope].body[..] else {
            return None;
        };
        let (selector, column) = (*selector, &plan.columns[*selector]);
        let is_flat = |&variant: &ScopeId| {
            plan.frames[variant].is_rigid && plan.frames[variant].children.is_empty()
        };
        let size = |(at, &variant): (i128, &ScopeId)| {
            (plan.ranges.var(selector).contains(at) && self.manner.shunned != Some((selector, at)))
                .then(|| plan.frames[variant].own_size)
        };
        let is_free = column.is_free() && column.steady.is_empty() && !self.rooms.limits(scope);
        (rows >= FEWEST_ROWS && is_free && variants.iter().all(is_flat)).then(|| Menu {
            selector,
            variants,
            sizes: (0..).zip(variants).map(size).collect(),
        })
    }

    /// As [`Self::row`], from the menu if there is one.
    pub(super) fn row_from(
        &mut self,
        menu: Option<&Menu>,
        place: Place,
        want: Interval,
        policy: &mut impl Policy,
    ) -> Option<i128> {
        let Some(menu) = menu else { return self.row(place, want, policy) };
        let mut probe = |at: i128| menu.sizes[at as usize].filter(|&size| want.contains(size));
        let fitting = (0..menu.sizes.len() as i128).filter(|&at| probe(at).is_some());
        let options = fitting.map(Interval::point).fold(Interval::EMPTY, Interval::hull);
        if options.is_empty() {
            return self.row(place, want, policy);
        }
        let kind = policy.pick(Choice { var: menu.selector, options, want, probe: &mut probe })?;
        self.table.columns[menu.selector].push(kind as i64);
        for (at, &variant) in (0..).zip(menu.variants) {
            self.table.add_run(variant, 1, usize::from(at == kind));
        }
        let size = probe(kind)?;
        self.laid_out += size;
        (!self.is_too_large()).then_some(size)
    }
}
