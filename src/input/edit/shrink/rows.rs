//! Removes elements, rows, columns, queries, test cases and vertices, by lowering what counts them.

use std::ops::Range;

use super::Session;
use super::labels::{self, Fate};
use crate::input::edit::repair::follow_counts;
use crate::input::model::{Expr, Place, Table, VarId, VarKind};
use crate::input::plan;
use crate::search::{Case, Halt, delete_runs};

/// Rows of one counting variable that a round looks at. Later rounds get to the others.
const COUNTS_PER_ROUND: usize = 64;

impl Session<'_> {
    pub(super) fn drop_rows(&mut self) -> Result<(), Halt> {
        let plan = self.plan;
        let others = (0..plan.model.vars.len())
            .filter(|&var| !plan.is_shape(var) && plan.columns[var].counts_things);
        for count in plan
            .shape_vars()
            .chain(others)
            .filter(|&var| plan.model.vars[var].kind != VarKind::Selector)
        {
            let labels: Vec<VarId> = plan::labels(&plan.model, &plan.columns, count)
                .filter(|&label| !plan.is_shape(label))
                .collect();
            let is_vertex = plan.model.graphs().any(|graph| labels.contains(&graph.ends[0]));
            let fates: &[Fate] = match (labels.is_empty(), is_vertex) {
                (true, _) => &[Fate::Stay],
                (false, true) => &[Fate::Merge, Fate::Drop],
                (false, false) => &[Fate::Merge, Fate::Stay, Fate::Drop],
            };
            self.halve_all(count)?;
            for row in 0..COUNTS_PER_ROUND {
                for &fate in fates {
                    self.shorten(count, row, &labels, fate)?;
                }
                self.absorb(count, row)?;
            }
        }
        Ok(())
    }

    /// Shortens all the strings, rows or test cases at once, which one by one would take too long.
    fn halve_all(&mut self, count: VarId) -> Result<(), Halt> {
        let least = self.plan.ranges.var(count).lo as i64;
        let halve = |value: &mut i64| *value = value.midpoint(least).max(least);
        while self.best.columns[count].len() > 2
            && self.attempt(|table| {
                table.columns[count].iter_mut().for_each(halve);
                Some(())
            })?
        {}
        Ok(())
    }

    /// Drops the first or the last row while the others take over its values, for a failure that
    /// needs a large sum.
    fn absorb(&mut self, count: VarId, row: usize) -> Result<(), Halt> {
        let plan = self.plan;
        let sums = |table: &Table| -> Vec<i128> {
            table
                .columns
                .iter()
                .map(|column| column.iter().map(|&value| i128::from(value)).sum())
                .collect()
        };
        let is_number =
            |&var: &VarId| !plan.is_shape(var) && plan.model.vars[var].kind == VarKind::Integer;
        for from in [0, usize::MAX] {
            while row < self.best.columns[count].len()
                && self.attempt(|table| {
                    let before = sums(table);
                    table.columns[count][row] = table.columns[count][row].checked_sub(1)?;
                    follow_counts(plan, table, from, 1)?;
                    let after = sums(table);
                    for var in (0..before.len()).filter(is_number) {
                        let mut lost = before[var] - after[var];
                        for value in table.columns[var].iter_mut().rev() {
                            let raised = plan.ranges.var(var).clamp(i128::from(*value) + lost);
                            lost -= raised - i128::from(*value);
                            *value = raised as i64;
                        }
                    }
                    Some(())
                })?
            {}
        }
        Ok(())
    }

    fn shorten(
        &mut self,
        count: VarId,
        row: usize,
        labels: &[VarId],
        fate: Fate,
    ) -> Result<(), Halt> {
        let plan = self.plan;
        let place = Place { scope: plan.model.scope_of(count), row };
        if row < self.best.columns[count].len() && !plan.is_shape(count) && fate == Fate::Merge {
            self.attempt(|table| labels::close_gaps(plan, table, count, place, labels))?;
        }
        let Some(&value) = self.best.columns[count].get(row) else { return Ok(()) };
        let least = plan.ranges.var(count).lo;
        let len = usize::try_from(value).unwrap_or(0);
        if i128::from(value) <= least || len > 2 * self.shrinker.best().size() + 8 {
            return Ok(());
        }
        // A loop from 0 to N has one row more than N.
        let has_more = plan
            .model
            .scopes
            .iter()
            .any(|scope| scope.last.is_var(count) && scope.first == Expr::Const(0));
        delete_runs(len + usize::from(has_more), |range: Range<usize>| {
            let before = self.best.columns[count].get(row).copied();
            if before.is_none_or(|value| i128::from(value) - (range.len() as i128) < least) {
                return Ok(false);
            }
            self.attempt(|table| {
                labels::remove(plan, table, count, place, labels, range.clone(), fate)?;
                *table.columns[count].get_mut(row)? -= range.len() as i64;
                follow_counts(plan, table, range.start, range.len())
            })
        })
    }
}
