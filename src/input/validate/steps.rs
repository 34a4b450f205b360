//! Takes the steps of a machine row by row, in the order of the text.

use crate::input::model::{
    Expr, Machine, Memo, Model, Place, ScopeId, State, Step, Table, VarId, View,
};

/// A requirement that a row does not meet, and the state that it met.
pub(super) struct Unmet {
    pub(super) step: usize,
    pub(super) requirement: usize,
    pub(super) place: Place,
    pub(super) state: State,
}

impl Unmet {
    /// A value at the start of its line.
    pub(super) fn cell(&self, model: &Model, table: &Table) -> Option<(VarId, usize)> {
        let first_var = |scope| model.vars_in(scope).next();
        let var = first_var(self.place.scope).or(first_var(model.parent(self.place.scope)))?;
        Some((var, table.row_above(model, self.place, model.scope_of(var))))
    }
}

pub(super) fn first_unmet(model: &Model, table: &Table, machine: &Machine) -> Option<Unmet> {
    let (memo, ways) = (Memo::default(), machine.ways(model));
    let view = View { memo: Some(&memo), ..View::new(model, table, Place::ROOT) };
    let is_unfilled = |var: &VarId| table.columns[*var].len() < table.rows(model.scope_of(*var));
    let unfilled: Vec<VarId> = (0..model.vars.len()).filter(is_unfilled).collect();
    if machine.stores.iter().any(|store| store.initial.has_var(&|var| unfilled.contains(&var))) {
        return None;
    }
    (0..table.rows(machine.group)).find_map(|row| {
        let place = Place { scope: machine.group, row };
        let state = State::new(machine, &view.at(place));
        let mut run = Run { machine, ways: &ways, view, state, unfilled: &unfilled };
        let (step, requirement, place) = run.row(place).err()??;
        Some(Unmet { step, requirement, place, state: run.state })
    })
}

/// False only if a table that is filled in part has a requirement that is not met.
pub(crate) fn may_be_met(model: &Model, table: &Table, machine: &Machine) -> bool {
    first_unmet(model, table, machine).is_none()
}

/// A step, its requirement and the row; or nothing, if a value that is needed is not chosen yet.
type Stop = Option<(usize, usize, Place)>;

struct Run<'a> {
    machine: &'a Machine,
    ways: &'a [Vec<ScopeId>],
    view: View<'a>,
    state: State,
    unfilled: &'a [VarId],
}

impl Run<'_> {
    fn row(&mut self, place: Place) -> Result<(), Stop> {
        let view = self.view.at(place);
        for (at, step) in self.machine.steps.iter().enumerate() {
            if step.scope != place.scope {
                continue;
            } else if !self.unfilled.is_empty() && !self.is_decided(step, &view) {
                return Err(None);
            } else if step.is_taken(&view) {
                let with_state = View { state: Some(&self.state), ..view };
                match step.requirements.iter().position(|it| !with_state.meets(&it.test)) {
                    Some(requirement) => return Err(Some((at, requirement, place))),
                    None => self.state.take(step, &view),
                }
            }
        }
        for &scope in &self.ways[place.scope] {
            for row in view.table.run(scope, place.row) {
                self.row(Place { scope, row })?;
            }
        }
        Ok(())
    }

    fn is_decided(&self, step: &Step, view: &View) -> bool {
        let is_known = |part: &Expr| match part {
            Expr::Cell(var, _) if self.unfilled.contains(var) => view.value(part).is_some(),
            _ => !part.is_sweep() || !self.unfilled.iter().any(|&var| part.mentions(var)),
        };
        step.pins.iter().all(|&(var, _)| is_known(&Expr::var(var)))
            && step.exprs().flat_map(Expr::outer_parts).all(is_known)
    }
}
