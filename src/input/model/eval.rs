//! The exact value of an expression on a table.

use super::expr::is_prime;
use super::{Expr, Fold, Model, Op, Place, ScopeId, Table};

impl Expr {
    /// The value as seen from `place`, or `None` if it needs an element that is not there, such as
    /// the one after the last.
    #[inline]
    pub(crate) fn value(&self, model: &Model, table: &Table, place: Place) -> Option<i128> {
        View { model, table, place, other: 0 }.value(self)
    }

    /// Whether the condition is met at `place`, or says nothing there.
    #[inline]
    pub(crate) fn holds(&self, model: &Model, table: &Table, place: Place) -> bool {
        self.value(model, table, place) != Some(0)
    }

    /// The row whose value this cell is.
    pub(crate) fn row(&self, model: &Model, table: &Table, place: Place) -> Option<usize> {
        let Self::Cell(var, subscripts) = self else { return None };
        View { model, table, place, other: 0 }.row(model.scope_of(*var), subscripts)
    }
}

#[derive(Clone, Copy)]
struct View<'a> {
    model: &'a Model,
    table: &'a Table,
    place: Place,
    other: i128,
}

impl View<'_> {
    /// Most operands are constants and plain cells, which this settles without a call.
    #[inline(always)]
    fn value(&self, expr: &Expr) -> Option<i128> {
        match expr {
            Expr::Const(value) => Some(*value),
            Expr::Cell(var, subscripts) if subscripts.is_empty() => {
                let row = self.table.row_above(self.model, self.place, self.model.scope_of(*var));
                self.table.columns[*var].get(row).map(|&value| value.into())
            }
            _ => self.compound(expr),
        }
    }

    fn compound(&self, expr: &Expr) -> Option<i128> {
        match expr {
            Expr::Binary(op, sides) => {
                Some(op.apply(self.value(&sides[0])?, self.value(&sides[1])?))
            }
            Expr::Cell(var, subscripts) => {
                let row = self.row(self.model.scope_of(*var), subscripts)?;
                self.table.columns[*var].get(row).map(|&value| value.into())
            }
            &Expr::Index(scope) => {
                Some(self.table.index(Place { scope, row: self.row(scope, &[])? }))
            }
            Expr::Const(value) => Some(*value),
            Expr::IsPrime(number) => Some(is_prime(self.value(number)?).into()),
            Expr::Fold(fold, body) => self.fold(*fold, body),
            Expr::Every(parts) => {
                let mut others = self.value(&parts[0])?..=self.value(&parts[1])?;
                Some(others.all(|other| Self { other, ..*self }.value(&parts[2]) != Some(0)).into())
            }
            Expr::Other => Some(self.other),
            Expr::Letter(_) => None,
        }
    }

    fn row(&self, scope: ScopeId, subscripts: &[Expr]) -> Option<usize> {
        let Some((innermost, outer)) = subscripts.split_last() else {
            return Some(self.table.row_above(self.model, self.place, scope));
        };
        let owner = self.row(self.model.parent(scope), outer)?;
        self.table.row_at(scope, owner, self.value(innermost)?)
    }

    fn fold(&self, Fold { op, group, scope }: Fold, body: &Expr) -> Option<i128> {
        let group = Place { scope: group, row: self.row(group, &[])? };
        let rows = self.table.rows_under(self.model, group, scope);
        let values =
            rows.filter_map(|row| Self { place: Place { scope, row }, ..*self }.value(body));
        values.reduce(|a, b| op.apply(a, b)).or((op == Op::Add).then_some(0))
    }
}
