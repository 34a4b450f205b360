//! Inputs made out of others, by editing their tables.

mod repair;
pub(crate) mod shrink;

use super::model::Table;
use super::plan::Plan;

/// Makes an edited table whole again, or gives `None` if the edit cannot be made good.
fn mend(plan: &Plan, table: &mut Table) -> Option<()> {
    repair::repair(plan, table)
}
