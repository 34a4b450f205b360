//! What becomes of the values that name things, such as vertices, when some of those things go.

use std::collections::HashSet;
use std::ops::Range;

use crate::input::edit::repair::recount;
use crate::input::model::{Expr, Graph, Model, Place, ScopeId, ScopeKind, Table, VarId};
use crate::input::plan::Plan;
use crate::input::validate::Components;

/// What happens to a value that names a removed thing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    /// Nothing, nor to the others: they may be numbers that only share the bound.
    Stay,
    /// It names a neighbour from now on.
    Merge,
    /// Its row goes too.
    Drop,
}

/// The label of the first thing: 0 or 1.
fn first_label(plan: &Plan, labels: &[VarId]) -> i64 {
    labels.iter().map(|&label| plan.ranges.var(label).lo.clamp(0, 1) as i64).min().unwrap_or(1)
}

/// Takes the things at positions `gone` out of the labels under `place`.
pub(super) fn remove(
    plan: &Plan,
    table: &mut Table,
    count: VarId,
    place: Place,
    labels: &[VarId],
    gone: Range<usize>,
    fate: Fate,
) -> Option<()> {
    if fate == Fate::Stay {
        return Some(());
    }
    let (model, first) = (&plan.model, first_label(plan, labels));
    let things = usize::try_from(*table.columns[count].get(place.row)?).ok()? + 1;
    let position =
        |label: i64| usize::try_from(label.checked_sub(first)?).ok().filter(|&at| at < things);
    let is_gone = |label: i64| position(label).is_some_and(|at| gone.contains(&at));
    let mut heirs = Components::new(things);
    let mut doomed: Vec<(ScopeId, usize)> = Vec::new();
    if fate == Fate::Drop {
        for (label, scope) in labels.iter().map(|&label| (label, model.scope_of(label))) {
            let rows = table
                .rows_under(model, place, scope)
                .filter(|&row| is_gone(table.columns[label][row]));
            doomed.extend(rows.filter(|_| scope != place.scope).map(|row| (scope, row)));
        }
    } else {
        for (scope, row, ends) in links(plan, table, place, labels) {
            let [Some(a), Some(b)] = ends.map(position).map(|end| end.map(|at| heirs.leader(at)))
            else {
                continue;
            };
            let (follower, leader) = if gone.contains(&b) { (b, a) } else { (a, b) };
            if gone.contains(&follower) && heirs.join(follower, leader) {
                doomed.push((scope, row));
            }
        }
    }
    for &label in labels {
        let rows = table.rows_under(model, place, model.scope_of(label));
        for value in &mut table.columns[label][rows] {
            let Some(heir) = position(*value).map(|at| heirs.leader(at)) else { continue };
            let kept = if gone.contains(&heir) {
                gone.start.saturating_sub(1)
            } else if heir < gone.start {
                heir
            } else {
                heir - gone.len()
            };
            *value = first + kept as i64;
        }
    }
    model
        .graphs()
        .filter(|graph| labels.contains(&graph.ends[0]))
        .for_each(|graph| tidy_edges(plan, table, place, graph, &mut doomed));
    drop_rows(plan, table, count, doomed)
}

/// The rows that join two things: edges, and the entries of an array of parents.
fn links(
    plan: &Plan,
    table: &Table,
    place: Place,
    labels: &[VarId],
) -> Vec<(ScopeId, usize, [i64; 2])> {
    let model = &plan.model;
    let mut links = Vec::new();
    if let Some(graph) =
        model.graphs().find(|graph| graph.ends.iter().all(|end| labels.contains(end)))
    {
        let scope = model.scope_of(graph.ends[0]);
        links.extend(
            table
                .rows_under(model, place, scope)
                .map(|row| (scope, row, graph.ends.map(|end| table.columns[end][row]))),
        );
    }
    for &label in labels {
        let scope = model.scope_of(label);
        let own_index = Expr::Index(scope);
        if let Some(limit) = plan.columns[label]
            .varying
            .iter()
            .find(|limit| limit.is_upper && limit.bound.contains(&own_index))
        {
            let link = |row| {
                let child = limit.bound.value(model, table, Place { scope, row })? + 1;
                Some((scope, row, [table.columns[label][row], i64::try_from(child).ok()?]))
            };
            links.extend(table.rows_under(model, place, scope).filter_map(link));
        }
    }
    links
}

/// After merging: turns edges the way the limits want, and dooms loops and repeats where those
/// are not allowed.
fn tidy_edges(
    plan: &Plan,
    table: &mut Table,
    place: Place,
    graph: &Graph,
    doomed: &mut Vec<(ScopeId, usize)>,
) {
    let (model, [u, v]) = (&plan.model, graph.ends);
    let scope = model.scope_of(u);
    let (one_way, other_way) = graph.property.forbids_repeats();
    let already: HashSet<usize> =
        doomed.iter().filter(|row| row.0 == scope).map(|row| row.1).collect();
    let mut seen = HashSet::new();
    for row in table.rows_under(model, place, scope).filter(|row| !already.contains(row)) {
        let (a, b) = (table.columns[u][row], table.columns[v][row]);
        if !plan.window(table, v, Place { scope, row }).contains(b.into()) {
            (table.columns[u][row], table.columns[v][row]) = (b, a);
        }
        if a == b && (one_way || other_way)
            || one_way && seen.contains(&(a, b))
            || other_way && seen.contains(&(b, a))
        {
            doomed.push((scope, row));
        }
        seen.insert((a, b));
    }
}

fn drop_rows(
    plan: &Plan,
    table: &mut Table,
    count: VarId,
    doomed: Vec<(ScopeId, usize)>,
) -> Option<()> {
    let model: &Model = &plan.model;
    // A query goes as a whole, and not only its variant.
    let whole = |(mut scope, mut row): (ScopeId, usize)| {
        while model.scopes[scope].kind == ScopeKind::Variant {
            (scope, row) = (model.parent(scope), table.owner(Place { scope, row }));
        }
        (scope, row)
    };
    let mut doomed: Vec<_> =
        doomed.into_iter().map(whole).filter(|&(scope, _)| scope > model.scope_of(count)).collect();
    doomed.sort_unstable_by_key(|&(scope, _)| std::cmp::Reverse(scope));
    for rows in doomed.chunk_by(|a, b| a.0 == b.0) {
        let scope = rows[0].0;
        let mut keep = vec![true; table.rows(scope)];
        rows.iter().for_each(|&(_, row)| keep[row] = false);
        table.retain(model, scope, &keep);
        recount(plan, table, scope, count)?;
    }
    Some(())
}

/// Removes all the things that nothing names.
pub(super) fn close_gaps(
    plan: &Plan,
    table: &mut Table,
    count: VarId,
    place: Place,
    labels: &[VarId],
) -> Option<()> {
    let (model, first) = (&plan.model, first_label(plan, labels));
    let mut used: Vec<i64> =
        labels.iter().flat_map(|&label| table.values(model, place, label)).copied().collect();
    used.push(first);
    used.retain(|&label| label >= first);
    used.sort_unstable();
    used.dedup();
    for &label in labels {
        let rows = table.rows_under(model, place, model.scope_of(label));
        for value in &mut table.columns[label][rows] {
            *value = used.binary_search(value).map_or(*value, |at| first + at as i64);
        }
    }
    table.columns[count][place.row] = used.len() as i64;
    Some(())
}
