//! The integers written in a program. Its array sizes and infinities are where it may break.

use std::collections::HashSet;

use regex_lite::Captures;

use crate::text::pattern;

const NUMBER: &str = r"0[xX][0-9a-fA-F_']+|\d[\d_']*(?:\.\d*)?(?:[eE]\+?\d+)?";

/// Each integer in `code` once, in order, with `10**9`, `1<<20` and `1e9+7` worked out.
pub(super) fn constants(code: &str) -> Vec<i64> {
    let expression = pattern(&format!(
        r"\b({NUMBER})[uUlLn]*(?:\s*(\*\*|<<)\s*(\d+))?(?:\)?\s*([-+*])\s*(\d+)\b(?:\s*\*\*\s*(\d+))?)?"
    ));
    let mut seen = HashSet::new();
    (expression.captures_iter(code))
        .flat_map(|parts| values(&parts))
        .flatten()
        .filter(|&value| seen.insert(value))
        .collect()
}

/// The first term's value, and that of the whole if there is a second term.
fn values(parts: &Captures<'_>) -> [Option<i64>; 2] {
    let text = |group| parts.get(group).map(|part| part.as_str());
    let number = |group| parse(text(group)?);
    let first = apply(number(1), text(2), number(3));
    let second = apply(number(5), text(6).map(|_| "**"), number(6));
    [first, apply(first, text(4), second)]
}

fn apply(left: Option<i64>, operator: Option<&str>, right: Option<i64>) -> Option<i64> {
    match operator {
        None => left,
        Some("+") => left?.checked_add(right?),
        Some("-") => left?.checked_sub(right?),
        Some("*") => left?.checked_mul(right?),
        Some("**") => left?.checked_pow(right?.try_into().ok()?),
        Some(_) => left?.checked_mul(2_i64.checked_pow(right?.try_into().ok()?)?),
    }
}

fn parse(literal: &str) -> Option<i64> {
    let digits = literal.replace(['_', '\''], "").to_ascii_lowercase();
    if let Some(hexadecimal) = digits.strip_prefix("0x") {
        return i64::from_str_radix(hexadecimal, 16).ok();
    }
    digits.parse().ok().or_else(|| {
        let real: f64 = digits.parse().ok()?;
        (real.fract() == 0.0 && real < i64::MAX as f64).then_some(real as i64)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_constants_as_programmers_write_them() {
        let code = "int a1[1'001]; 0x3f3f3f3f; 1e9+7; 1LL << 20; 2*10**5; 0.5; 1_001; 9**99; 1e30";
        let billion = 1_000_000_000;
        assert_eq!(constants(code), [1001, 0x3f3f_3f3f, billion, billion + 7, 1 << 20, 2, 200_000]);
    }
}
