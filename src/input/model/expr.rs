//! Integer expressions over an input. A condition is one that gives 0 or 1.

use std::slice;

use super::{ScopeId, VarId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expr {
    Const(i128),
    /// A variable's value. Subscripts pick a row in its innermost loops, as many as there are of
    /// them; in the loops further out it is the current row.
    Cell(VarId, Vec<Expr>),
    /// The current row's index in a loop.
    Index(ScopeId),
    /// An index letter that is not tied to a loop yet.
    Letter(usize),
    Binary(Op, Box<[Expr; 2]>),
    IsPrime(Box<Expr>),
    Fold(Fold, Box<Expr>),
    /// Whether the third holds for each [`Expr::Other`] from the first to the second.
    Every(Box<[Expr; 3]>),
    Other,
}

/// Combines a value from every row of `scope` under the current row of `group`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fold {
    pub(crate) op: Op,
    pub(crate) group: ScopeId,
    pub(crate) scope: ScopeId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Pow,
    Min,
    Max,
    Gcd,
    Le,
    Eq,
    Ne,
    And,
    Or,
}

impl Op {
    /// Never fails: results saturate, `x / 0` is endless and `x % 0` is `x`.
    #[inline]
    pub(crate) fn apply(self, a: i128, b: i128) -> i128 {
        match self {
            Self::Add => a.saturating_add(b),
            Self::Sub => a.saturating_sub(b),
            Self::Mul => a.saturating_mul(b),
            Self::Div => floor_div(a, b),
            Self::Mod => a.checked_rem_euclid(b).unwrap_or(a),
            Self::Pow if b < 0 => 0,
            Self::Pow => a.saturating_pow(b.min(200 + b % 2) as u32),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Gcd => gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().unwrap_or(i128::MAX),
            Self::Le => (a <= b).into(),
            Self::Eq => (a == b).into(),
            Self::Ne => (a != b).into(),
            Self::And => (a != 0 && b != 0).into(),
            Self::Or => (a != 0 || b != 0).into(),
        }
    }
}

fn floor_div(a: i128, b: i128) -> i128 {
    match b.signum() {
        0 => a.signum() * i128::MAX,
        1 => a.div_euclid(b),
        _ => a.saturating_neg().div_euclid(b.saturating_neg()),
    }
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Miller–Rabin, with bases that settle every number below 2^64.
pub(super) fn is_prime(number: i128) -> bool {
    const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let Ok(n @ 2..) = u64::try_from(number).map(u128::from) else { return false };
    if let Some(&base) = BASES.iter().find(|&&base| n % base == 0) {
        return n == base;
    }
    let twos = (n - 1).trailing_zeros();
    BASES.iter().all(|&base| {
        let multiply = |x: u128, bit: u32| x * x % n * base.pow(((n - 1) >> bit & 1) as u32) % n;
        let start = (twos..64).rev().fold(1, multiply);
        let mut squares = std::iter::successors(Some(start), |x| Some(x * x % n));
        start == 1 || squares.by_ref().take(twos as usize).any(|x| x == n - 1)
    })
}

impl Expr {
    /// The variable's value in the current row.
    pub(crate) fn var(var: VarId) -> Self {
        Self::Cell(var, Vec::new())
    }

    pub(crate) fn with(self, op: Op, other: Self) -> Self {
        match (&self, op, &other) {
            (&Self::Const(a), _, &Self::Const(b)) => Self::Const(op.apply(a, b)),
            (_, Op::Add | Op::Sub, Self::Const(0)) | (_, Op::Mul | Op::Div, Self::Const(1)) => self,
            (Self::Const(0), Op::Add, _) | (Self::Const(1), Op::Mul, _) => other,
            _ => Self::Binary(op, Box::new([self, other])),
        }
    }

    pub(crate) fn plus(self, amount: i128) -> Self {
        self.with(Op::Add, Self::Const(amount))
    }

    pub(crate) fn negated(self) -> Self {
        Self::Const(0).with(Op::Sub, self)
    }

    pub(crate) fn at_most(self, other: Self) -> Self {
        self.with(Op::Le, other)
    }

    /// The two sides, if this is `op`.
    pub(crate) fn sides(&self, op: Op) -> Option<&[Self; 2]> {
        match self {
            Self::Binary(own, sides) if *own == op => Some(sides),
            _ => None,
        }
    }

    pub(crate) fn is_var(&self, var: VarId) -> bool {
        matches!(self, Self::Cell(own, subscripts) if *own == var && subscripts.is_empty())
    }

    fn children(&self) -> &[Self] {
        match self {
            Self::Cell(_, subscripts) => subscripts,
            Self::Binary(_, sides) => &sides[..],
            Self::Every(parts) => &parts[..],
            Self::IsPrime(inner) | Self::Fold(_, inner) => slice::from_ref(inner),
            Self::Const(_) | Self::Index(_) | Self::Letter(_) | Self::Other => &[],
        }
    }

    /// This and all that is inside it, parents first.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &Self> {
        self.walk(true)
    }

    /// As [`Self::parts`], without looking inside folds.
    pub(crate) fn outer_parts(&self) -> impl Iterator<Item = &Self> {
        self.walk(false)
    }

    fn walk(&self, enter_folds: bool) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let part = pending.pop()?;
            if enter_folds || !matches!(part, Self::Fold(..)) {
                pending.extend(part.children().iter().rev());
            }
            Some(part)
        })
    }

    pub(crate) fn vars(&self) -> impl Iterator<Item = VarId> {
        self.parts().filter_map(|part| match part {
            Self::Cell(var, _) => Some(*var),
            _ => None,
        })
    }

    pub(crate) fn mentions(&self, var: VarId) -> bool {
        self.vars().any(|own| own == var)
    }

    pub(crate) fn contains(&self, part: &Self) -> bool {
        self.parts().any(|own| own == part)
    }

    pub(crate) fn has_fold(&self) -> bool {
        self.parts().any(|part| matches!(part, Self::Fold(..)))
    }

    /// Whether it names a value by a subscript, which may not be there.
    pub(crate) fn has_element(&self) -> bool {
        self.parts().any(|part| matches!(part, Self::Cell(_, subscripts) if !subscripts.is_empty()))
    }

    pub(crate) fn has_letter(&self) -> bool {
        self.parts().any(|part| matches!(part, Self::Letter(_)))
    }

    /// Passes every part through `change`, children first.
    pub(crate) fn rewritten(&self, change: &mut impl FnMut(Self) -> Self) -> Self {
        let mut inner = |child: &Self| child.rewritten(change);
        let rebuilt = match self {
            Self::Cell(var, subscripts) => Self::Cell(*var, subscripts.iter().map(inner).collect()),
            Self::Binary(op, sides) => inner(&sides[0]).with(*op, inner(&sides[1])),
            Self::Every(parts) => Self::Every(Box::new(parts.each_ref().map(inner))),
            Self::IsPrime(number) => Self::IsPrime(Box::new(inner(number))),
            Self::Fold(fold, body) => Self::Fold(*fold, Box::new(inner(body))),
            leaf => leaf.clone(),
        };
        change(rebuilt)
    }

    pub(crate) fn replacing(&self, old: &Self, new: &Self) -> Self {
        self.rewritten(&mut |part| if part == *old { new.clone() } else { part })
    }
}
