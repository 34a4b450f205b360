//! Restates quantifiers in the forms that the planner builds inputs by: `all` over a loop as a
//! claim on each of its rows, and a total over a loop as a fold.

use super::{Claim, Expr, Fold, Linear, Model, Op, Over, ScopeId};

impl Claim {
    /// Claims that together say the same.
    pub(crate) fn by_rows(&self, model: &Model) -> Vec<Self> {
        let restate = |test: &Expr| {
            let claim = Self { test: test.clone(), ..self.clone() };
            match claim.on_each_row(model) {
                Some(claims) => claims.iter().flat_map(|claim| claim.by_rows(model)).collect(),
                None => vec![claim.map(|expr| expr.folded(model))],
            }
        };
        self.test.conjuncts().into_iter().flat_map(restate).collect()
    }

    fn on_each_row(&self, model: &Model) -> Option<Vec<Self>> {
        let Expr::Over(Over { op: Op::And, letter }, parts) = &self.test else { return None };
        let on_rows = |test: &Expr| {
            let rows = on_rows(model, *letter, parts, test)?;
            let is_below = model.parent(rows.scope) == self.scope;
            let guards = [&self.guards[..], &rows.guards].concat();
            (is_below && means_the_same(&rows.test, Op::Or)).then_some(Self { guards, ..rows })
        };
        let conjuncts = parts[3].conjuncts();
        let restated: Vec<_> = conjuncts.iter().map(|test| on_rows(test)).collect();
        let or_as_it_is = |(restated, test): (Option<Self>, &Expr)| {
            restated.unwrap_or_else(|| {
                let mut parts = parts.clone();
                parts[3] = test.clone();
                Self {
                    test: Expr::Over(Over { op: Op::And, letter: *letter }, parts),
                    ..self.clone()
                }
            })
        };
        (restated.iter().any(Option::is_some))
            .then(|| restated.into_iter().zip(conjuncts).map(or_as_it_is).collect())
    }
}

impl Expr {
    /// With each total over the rows of a loop as a fold.
    pub(crate) fn folded(&self, model: &Model) -> Self {
        self.rewritten(&mut |part| part.as_fold(model).unwrap_or(part))
    }

    fn as_fold(&self, model: &Model) -> Option<Self> {
        let &Self::Over(Over { op, letter }, ref parts) = self else { return None };
        let rows = on_rows(model, letter, parts, &parts[3])?;
        let group = model.parent(rows.scope);
        let looks_outside = self.needs(model).into_iter().any(|it| !model.encloses(it, group));
        if matches!(op, Op::And | Op::Or)
            || looks_outside
            || self.outer_letters() != 0
            || op != Op::Add && !rows.guards.is_empty()
            || !rows.exprs().all(|expr| means_the_same(expr, Op::Add))
        {
            return None;
        }
        let body = rows.guards.into_iter().fold(rows.test, |body, guard| body.with(Op::Mul, guard));
        Some(match body.folded(model) {
            Self::Fold(inner, body) if inner.op == op && inner.group == rows.scope => {
                Self::Fold(Fold { group, ..inner }, body)
            }
            body => Self::Fold(Fold { op, group, scope: rows.scope }, Box::new(body)),
        })
    }
}

/// `term` in each row of the loop that a quantifier's letter is the index of. `None` unless all
/// values of the letter beyond that loop are left out anyway.
fn on_rows(model: &Model, letter: usize, parts: &[Expr; 4], term: &Expr) -> Option<Claim> {
    let ([first, last, guard, _], letter) = (parts, Expr::Bound(letter));
    let is_captured =
        |part: &Expr| matches!(part, Expr::Fold(..) | Expr::Path(..)) && part.contains(&letter);
    let own_loop = |cell: &Expr| -> Option<ScopeId> {
        let (scope, [low, high]) = cell.subscript_ranges(model).into_iter().next()?;
        let lies_within =
            Linear::gap(&low, first) >= Some(0) && Linear::gap(last, &high) >= Some(0);
        let is_needed = term.outer_parts().any(|part| part == cell) && !has_logic(term, Op::Add);
        (cell.children()[0] == letter && (lies_within || is_needed)).then_some(scope)
    };
    let scope = term.parts().find_map(own_loop)?;
    if term.parts().chain(guard.parts()).any(is_captured) {
        return None;
    }
    let index = Expr::Index(scope);
    let guards = vec![
        first.clone().at_most(index.clone()),
        index.clone().at_most(last.clone()),
        guard.clone(),
    ];
    let claim = Claim { scope, guards, test: term.clone() };
    let claim = claim.map(|expr| expr.replacing(&letter, &index)).tidied(model);
    claim.guards.iter().all(|guard| means_the_same(guard, Op::And)).then_some(claim)
}

/// Whether it has an `and` or an `or`, other than the `harmless` one.
fn has_logic(expr: &Expr, harmless: Op) -> bool {
    expr.outer_parts()
        .any(|part| matches!(part, Expr::Binary(op @ (Op::And | Op::Or), _) if *op != harmless))
}

/// Outside a quantifier, a missing element voids all of a condition, and not only its own side.
fn means_the_same(expr: &Expr, harmless: Op) -> bool {
    !expr.has_element() || !has_logic(expr, harmless)
}
