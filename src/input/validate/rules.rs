//! Checks a table against the rules, and puts a breach into words.

use std::collections::HashMap;
use std::ops::Range;

use super::graph;
use crate::input::model::{
    Claim, Demand, Distinct, Expr, Key, Model, Place, ROOT, ScopeKind, Table, VarId, VarKind,
};
use crate::text::excerpt;

/// A rule that a table breaks.
pub(crate) struct Breach {
    pub(crate) rule: usize,
    /// The variable and the row to point at.
    pub(super) cell: Option<(VarId, usize)>,
    detail: Detail,
}

enum Detail {
    FailsAt(Place),
    Repeats,
    Graph(&'static str),
}

pub(crate) fn first_breach(model: &Model, table: &Table) -> Option<Breach> {
    model.rules.iter().enumerate().find_map(|(rule, stated)| {
        let (cell, detail) = match &stated.demand {
            Demand::Holds(claim) => return claim_breach(model, table, rule, claim),
            Demand::Distinct(distinct) => (first_repeat(model, table, distinct)?, Detail::Repeats),
            Demand::Graph(stated) => {
                let (row, why) = graph::first_flaw(model, table, stated)?;
                let cell = row.map(|row| (stated.ends[0], row));
                return Some(Breach { rule, cell, detail: Detail::Graph(why) });
            }
        };
        Some(Breach { rule, cell: Some(cell), detail })
    })
}

/// As [`first_breach`], for a table that was only read in part.
pub(super) fn first_scalar_breach(model: &Model, table: &Table) -> Option<Breach> {
    model.rules.iter().enumerate().find_map(|(rule, stated)| match &stated.demand {
        Demand::Holds(claim) if !claim.exprs().any(Expr::has_fold) => {
            let has_loops = claim.scope == ROOT || model.children(claim.scope).next().is_some();
            claim_breach(model, table, rule, claim).filter(|_| has_loops)
        }
        _ => None,
    })
}

fn claim_breach(model: &Model, table: &Table, rule: usize, claim: &Claim) -> Option<Breach> {
    let scope = claim.scope;
    let failure = |claim: &Claim, rows: Range<usize>| {
        rows.map(|row| Place { scope, row }).find(|&place| {
            let applies =
                |guard: &Expr| guard.value(model, table, place).is_some_and(|met| met != 0);
            !claim.test.holds(model, table, place) && claim.guards.iter().all(applies)
        })
    };
    let place = if scope == ROOT || !claim.exprs().any(Expr::has_fold) {
        failure(claim, 0..table.rows(scope))?
    } else {
        // A total that is the same all along a run is added up once for the run.
        let runs = (0..table.rows(model.parent(scope))).map(|owner| table.run(scope, owner));
        runs.filter(|rows| !rows.is_empty()).find_map(|rows| {
            let mut settle = |part| match part {
                Expr::Fold(fold, _) if fold.group != scope => {
                    let total = part.value(model, table, Place { scope, row: rows.start });
                    total.map_or(part, Expr::Const)
                }
                other => other,
            };
            failure(&claim.map(|expr| expr.rewritten(&mut settle)), rows.clone())
        })?
    };
    let cell = cells(model, table, claim, place).into_iter().max();
    Some(Breach { rule, cell, detail: Detail::FailsAt(place) })
}

fn cells(model: &Model, table: &Table, claim: &Claim, place: Place) -> Vec<(VarId, usize)> {
    let locate = |cell: &Expr| Some((cell.vars().next()?, cell.row(model, table, place)?));
    let present = |&(var, row): &(VarId, usize)| row < table.columns[var].len();
    claim.cells().into_iter().filter_map(locate).filter(present).collect()
}

fn first_repeat(model: &Model, table: &Table, distinct: &Distinct) -> Option<(VarId, usize)> {
    (0..table.rows(distinct.group)).find_map(|row| {
        let group = Place { scope: distinct.group, row };
        if let [Key { scope, vars }] = &distinct.members[..]
            && let [var] = vars[..]
            && model.scope_of(var) == *scope
            && all_differ(table.values(model, group, var))
        {
            return None;
        }
        let mut seen = HashMap::new();
        distinct.members.iter().enumerate().find_map(|(member, Key { scope, vars })| {
            table.rows_under(model, group, *scope).find_map(|row| {
                let place = Place { scope: *scope, row };
                let key: Vec<_> = vars.iter().map(|&var| table.values(model, place, var)).collect();
                let earlier = seen.insert(key, member)?;
                let first_row = table.rows_under(model, place, model.scope_of(vars[0])).start;
                (earlier != member || !distinct.across_only).then_some((vars[0], first_row))
            })
        })
    })
}

fn all_differ(values: &[i64]) -> bool {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).all(|pair| pair[0] != pair[1])
}

impl Breach {
    pub(super) fn describe(&self, model: &Model, table: &Table) -> String {
        let rule = &model.rules[self.rule];
        let facts = match (&self.detail, &rule.demand) {
            (&Detail::FailsAt(place), Demand::Holds(claim)) => values(model, table, claim, place),
            (Detail::Graph(why), _) => (*why).to_owned(),
            _ => "this repeats an earlier one".to_owned(),
        };
        format!("`{}` does not hold: {facts}", excerpt(&rule.text, 100))
    }
}

fn values(model: &Model, table: &Table, claim: &Claim, place: Place) -> String {
    let mut facts = Vec::new();
    for (var, row) in cells(model, table, claim, place) {
        if model.vars[var].kind != VarKind::Selector {
            let mut fact = cell_name(model, table, var, row) + " = ";
            model.spell(var, table.columns[var][row], &mut fact);
            facts.push(fact);
        }
    }
    let totals = claim.test.outer_parts().filter(|part| matches!(part, Expr::Fold(..)));
    facts.extend(
        totals
            .filter_map(|total| total.value(model, table, place))
            .map(|total| format!("it comes to {total}")),
    );
    facts.join(", ")
}

/// `A_3`, `S_{2,5}`, `|S|`.
pub(super) fn cell_name(model: &Model, table: &Table, var: VarId, row: usize) -> String {
    let declared = &model.vars[var];
    let place = Place { scope: declared.scope, row };
    let indices: Vec<String> = (model.loops_between(ROOT, place.scope).into_iter())
        .filter(|&scope| model.scopes[scope].kind != ScopeKind::Variant)
        .map(|scope| {
            table.index(Place { scope, row: table.row_above(model, place, scope) }).to_string()
        })
        .collect();
    let name = match &indices[..] {
        [] => declared.name.clone(),
        [index] => format!("{}_{index}", declared.name),
        _ => format!("{}_{{{}}}", declared.name, indices.join(",")),
    };
    if declared.kind == VarKind::Length { format!("|{name}|") } else { name }
}

pub(super) fn list_set(model: &Model, var: VarId, set: &[i64]) -> String {
    let mut text = String::new();
    for &value in set {
        text.push(' ');
        model.spell(var, value, &mut text);
    }
    format!("`{}`", excerpt(text.trim_start(), 60))
}
