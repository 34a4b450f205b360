//! Expressions as sums of multiples, in which equal terms cancel.

use super::{Expr, Op};

#[derive(Clone, Debug, Default)]
pub(crate) struct Linear {
    pub(crate) terms: Vec<(Expr, i128)>,
    pub(crate) constant: i128,
}

impl Linear {
    pub(crate) fn of(expr: &Expr) -> Self {
        Self::default().adding(expr, 1)
    }

    /// `to - from`.
    pub(crate) fn between(from: &Expr, to: &Expr) -> Self {
        Self::of(to).adding(from, -1)
    }

    /// `to - from`, if that is always the same.
    pub(crate) fn gap(from: &Expr, to: &Expr) -> Option<i128> {
        Self::between(from, to).as_constant()
    }

    pub(crate) fn adding(mut self, expr: &Expr, factor: i128) -> Self {
        match expr {
            Expr::Const(value) => return self.plus(value.saturating_mul(factor)),
            Expr::Binary(op, sides) => match (op, &**sides) {
                (Op::Add, [a, b]) => return self.adding(a, factor).adding(b, factor),
                (Op::Sub, [a, b]) => {
                    return self.adding(a, factor).adding(b, factor.saturating_neg());
                }
                (Op::Mul, [Expr::Const(by), other] | [other, Expr::Const(by)]) => {
                    return self.adding(other, factor.saturating_mul(*by));
                }
                _ => {}
            },
            _ => {}
        }
        match self.terms.iter_mut().find(|(term, _)| term == expr) {
            Some((_, sum)) => *sum = sum.saturating_add(factor),
            None => self.terms.push((expr.clone(), factor)),
        }
        self.terms.retain(|&(_, factor)| factor != 0);
        self
    }

    pub(crate) fn plus(mut self, amount: i128) -> Self {
        self.constant = self.constant.saturating_add(amount);
        self
    }

    pub(crate) fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// Takes out the one term that is `wanted`, if exactly one is.
    pub(crate) fn take(&mut self, wanted: impl Fn(&Expr) -> bool) -> Option<(Expr, i128)> {
        let mut found = (0..self.terms.len()).filter(|&at| wanted(&self.terms[at].0));
        let (Some(at), None) = (found.next(), found.next()) else { return None };
        Some(self.terms.remove(at))
    }

    pub(crate) fn negated(self) -> Self {
        Self::default().adding(&self.into_expr(), -1)
    }

    pub(crate) fn into_expr(self) -> Expr {
        let add = |sum: Expr, (term, factor): (Expr, i128)| {
            let op = if factor < 0 { Op::Sub } else { Op::Add };
            sum.with(op, term.with(Op::Mul, Expr::Const(factor.saturating_abs())))
        };
        self.terms.into_iter().fold(Expr::Const(self.constant), add)
    }
}
