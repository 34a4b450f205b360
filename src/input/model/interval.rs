//! Interval arithmetic: what an expression can come to when its values are only known roughly.

use super::{Expr, Function, Op};

/// From `lo` to `hi`, both included. It is empty if `lo > hi`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub(crate) lo: i128,
    pub(crate) hi: i128,
}

impl Interval {
    pub(crate) const ALL: Self = Self::new(-i128::MAX, i128::MAX);
    pub(crate) const EMPTY: Self = Self::new(i128::MAX, -i128::MAX);
    const UNKNOWN_TRUTH: Self = Self::new(0, 1);

    pub(crate) const fn new(lo: i128, hi: i128) -> Self {
        Self { lo, hi }
    }

    pub(crate) fn point(value: impl Into<i128>) -> Self {
        let value = value.into();
        Self::new(value, value)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.lo > self.hi
    }

    pub(crate) fn is_point(self) -> bool {
        self.lo == self.hi
    }

    pub(crate) fn len(self) -> i128 {
        self.hi.saturating_sub(self.lo).saturating_add(1).max(0)
    }

    pub(crate) fn contains(self, value: i128) -> bool {
        self.lo <= value && value <= self.hi
    }

    pub(crate) fn meet(self, other: Self) -> Self {
        Self::new(self.lo.max(other.lo), self.hi.min(other.hi))
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        !self.meet(other).is_empty()
    }

    pub(crate) fn hull(self, other: Self) -> Self {
        Self::new(self.lo.min(other.lo), self.hi.max(other.hi))
    }

    /// The member that is nearest to `value`.
    pub(crate) fn clamp(self, value: i128) -> i128 {
        value.min(self.hi).max(self.lo)
    }

    pub(crate) fn may_hold(self) -> bool {
        self != Self::point(0)
    }

    pub(crate) fn must_hold(self) -> bool {
        !self.contains(0)
    }

    #[inline]
    pub(crate) fn with(self, op: Op, other: Self) -> Self {
        let apply = |a, b| op.apply(a, b);
        match op {
            _ if self.is_point() && other.is_point() => Self::point(apply(self.lo, other.lo)),
            Op::Add | Op::Min | Op::Max | Op::And | Op::Or => {
                Self::new(apply(self.lo, other.lo), apply(self.hi, other.hi))
            }
            Op::Sub => Self::new(apply(self.lo, other.hi), apply(self.hi, other.lo)),
            Op::Le => Self::new(apply(self.hi, other.lo), apply(self.lo, other.hi)),
            Op::Eq | Op::Ne if self.overlaps(other) => Self::UNKNOWN_TRUTH,
            Op::Eq | Op::Ne => Self::point(op == Op::Ne),
            Op::Mul => self.corners(op, other),
            Op::Div if other.lo >= 0 || other.hi < 0 => self.corners(op, other),
            Op::Pow if self.lo >= 1 || self.lo >= 0 && other.is_point() => self.corners(op, other),
            Op::Pow if other.is_point() => {
                self.corners(op, other).hull(Self::point(apply(self.clamp(0), other.lo)))
            }
            Op::Mod if other.lo >= 1 => self.remainders(other),
            Op::Gcd => Self::new(0, i128::MAX),
            Op::Xor | Op::BitAnd | Op::BitOr if self.lo >= 0 && other.lo >= 0 => {
                self.bitwise(op, other)
            }
            Op::Div | Op::Pow | Op::Mod | Op::Xor | Op::BitAnd | Op::BitOr => Self::ALL,
        }
    }

    fn corners(self, op: Op, other: Self) -> Self {
        [(self.lo, other.lo), (self.lo, other.hi), (self.hi, other.lo), (self.hi, other.hi)]
            .into_iter()
            .fold(Self::EMPTY, |hull, (a, b)| hull.hull(Self::point(op.apply(a, b))))
    }

    /// The runs that make it up in which the high bits are fixed and the low bits take all values:
    /// the first of each, and its free bits. It must not be negative.
    fn blocks(self) -> impl Iterator<Item = (i128, i128)> {
        let block = move |first: i128| {
            let bits = first.trailing_zeros().min((self.hi - first).saturating_add(1).ilog2());
            (first, (1 << bits) - 1)
        };
        let after = move |&(first, free): &(i128, i128)| {
            (first | free < self.hi).then(|| block((first | free) + 1))
        };
        std::iter::successors((!self.is_empty()).then(|| block(self.lo)), after)
    }

    fn bitwise(self, op: Op, other: Self) -> Self {
        if self.is_point() && !other.is_point() {
            return other.bitwise(op, self);
        } else if !other.is_point() {
            let all_bits = i128::MAX >> (self.hi.max(other.hi).max(1).leading_zeros() - 1);
            return Self::new(0, if op == Op::BitAnd { self.hi.min(other.hi) } else { all_bits });
        }
        self.blocks().fold(Self::EMPTY, |hull, (first, free)| {
            let [a, b] = [first, first | free].map(|end| op.apply(end, other.lo));
            hull.hull(Self::new(a & b, a | b))
        })
    }

    pub(crate) fn through(self, function: Function) -> Self {
        match function {
            _ if self.is_point() => Self::point(function.apply(self.lo)),
            Function::IsPrime => Self::new(0, (self.hi >= 2).into()),
            Function::Popcount if self.lo < 0 => Self::new(0, i128::BITS.into()),
            Function::Popcount => self.blocks().fold(Self::EMPTY, |hull, (first, free)| {
                hull.hull(Self::new(function.apply(first), function.apply(first | free)))
            }),
        }
    }

    fn remainders(self, modulus: Self) -> Self {
        let quotients = self.corners(Op::Div, modulus);
        let all = Self::new(0, modulus.hi - 1);
        if quotients.is_point() {
            self.with(Op::Sub, quotients.with(Op::Mul, modulus)).meet(all)
        } else {
            all
        }
    }

    /// Cuts off the values at either end that `possible` rules out. If it refuses an interval, it
    /// must refuse every part of that too. The cost grows with the logarithm of the answer.
    pub(crate) fn shave(self, mut possible: impl FnMut(Self) -> bool) -> Self {
        let Some(lo) = self.first_possible(&mut possible) else { return Self::EMPTY };
        if possible(Self::point(self.hi)) {
            return Self::new(lo, self.hi);
        }
        let beyond = Self::new(lo, self.hi).first_where(|at| !possible(Self::new(at, self.hi)));
        Self::new(lo, beyond.unwrap_or(self.hi) - 1)
    }

    pub(crate) fn first_possible(self, mut possible: impl FnMut(Self) -> bool) -> Option<i128> {
        self.first_where(|at| possible(Self::new(self.lo, at)))
    }

    /// The first member for which `holds`, given that it holds for all later ones.
    pub(crate) fn first_where(self, mut holds: impl FnMut(i128) -> bool) -> Option<i128> {
        if self.is_empty() {
            return None;
        }
        let (mut from, mut to, mut stride) = (self.lo, self.lo, 1_i128);
        while !holds(to) {
            if to == self.hi {
                return None;
            }
            from = to + 1;
            to = to.saturating_add(stride).min(self.hi);
            stride = stride.saturating_mul(2);
        }
        while from < to {
            let middle = from + (to - from) / 2;
            if holds(middle) { to = middle } else { from = middle + 1 }
        }
        Some(to)
    }
}

impl Expr {
    /// What this can come to, given what `leaf` says of cells, indices and folds.
    pub(crate) fn range(&self, leaf: &impl Fn(&Self) -> Interval) -> Interval {
        match self {
            Self::Const(value) => Interval::point(*value),
            Self::Binary(op, sides) => sides[0].range(leaf).with(*op, sides[1].range(leaf)),
            Self::Unary(function, value) => value.range(leaf).through(*function),
            Self::Over(..) | Self::Path(..) if self.is_condition() => Interval::UNKNOWN_TRUTH,
            Self::Letter(_) | Self::Over(..) | Self::Path(..) | Self::Ask(..) => Interval::ALL,
            Self::Cell(..) | Self::Index(_) | Self::Fold(..) | Self::Bound(_) => leaf(self),
        }
    }
}
