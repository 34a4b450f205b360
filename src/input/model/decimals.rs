//! Numbers with a decimal point, held as whole multiples of their last place.

use std::fmt::Write;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decimals {
    pub(crate) places: u32,
    /// Whether every place is written, as in `1.50`.
    pub(crate) is_padded: bool,
}

impl Decimals {
    /// How 1 is held.
    pub(crate) fn unit(self) -> i64 {
        10_i64.pow(self.places)
    }

    pub(super) fn spell(self, value: i64, text: &mut String) {
        let (size, unit) = (value.unsigned_abs(), self.unit().unsigned_abs());
        let (sign, places) = (if value < 0 { "-" } else { "" }, self.places as usize);
        let start = text.len();
        write!(text, "{sign}{}.{:0places$}", size / unit, size % unit).expect("a string grows");
        if !self.is_padded {
            text.truncate(start + text[start..].trim_end_matches('0').trim_end_matches('.').len());
        }
    }
}
