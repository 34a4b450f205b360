//! The operations on integers that expressions are made of.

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
    Xor,
    BitAnd,
    BitOr,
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
            Self::Xor => a ^ b,
            Self::BitAnd => a & b,
            Self::BitOr => a | b,
            Self::Le => (a <= b).into(),
            Self::Eq => (a == b).into(),
            Self::Ne => (a != b).into(),
            Self::And => (a != 0 && b != 0).into(),
            Self::Or => (a != 0 || b != 0).into(),
        }
    }

    /// What no values at all come to, if anything.
    pub(crate) fn identity(self) -> Option<i128> {
        match self {
            Self::Add | Self::Xor | Self::BitOr | Self::Or => Some(0),
            Self::Mul | Self::And => Some(1),
            _ => None,
        }
    }

    /// Whether no further value can change `result`.
    pub(crate) fn is_settled_by(self, result: i128) -> bool {
        self == Self::And && result == 0 || self == Self::Or && result != 0
    }

    /// The operation that takes a value out of a result again, if there is one.
    pub(crate) fn inverse(self) -> Option<Self> {
        match self {
            Self::Add => Some(Self::Sub),
            Self::Xor => Some(Self::Xor),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    IsPrime,
    /// The ones in the binary form of the absolute value.
    Popcount,
}

impl Function {
    pub(crate) fn apply(self, value: i128) -> i128 {
        match self {
            Self::IsPrime => is_prime(value).into(),
            Self::Popcount => value.unsigned_abs().count_ones().into(),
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
fn is_prime(number: i128) -> bool {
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
