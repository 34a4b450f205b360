//! Tokens and line ends of an input, whatever its blanks and line endings are.

use crate::input::model::Decimals;
use crate::text::{is_blank, is_minus};

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    text: &'a str,
    pub(super) offset: usize,
    line_has_token: bool,
    /// Otherwise any blank may stand between two tokens.
    pub(super) minds_lines: bool,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line_has_token: false, minds_lines: true }
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// Moves to where the next token of this line starts. Empty lines before a line's first token
    /// are passed over.
    #[inline]
    pub(super) fn seek_token(&mut self) {
        self.skip_blanks(!self.line_has_token || !self.minds_lines);
    }

    /// The token that starts here, which is empty at the end of a line.
    #[inline]
    pub(super) fn token(&mut self) -> &'a str {
        let rest = self.rest();
        let mut len = rest.bytes().take_while(u8::is_ascii_graphic).count();
        if !matches!(rest.as_bytes().get(len), None | Some(b' ' | b'\n')) {
            len += rest[len..].find(is_blank).unwrap_or(rest.len() - len);
        }
        self.offset += len;
        self.line_has_token |= len > 0;
        &rest[..len]
    }

    /// Moves past the end of the line, unless a token is in the way. A line without tokens may be
    /// left out altogether.
    pub(super) fn end_line(&mut self) -> bool {
        self.skip_blanks(false);
        match self.rest().as_bytes() {
            [b'\r', b'\n', ..] => self.offset += 2,
            [b'\r' | b'\n', ..] => self.offset += 1,
            [_, ..] if self.line_has_token => return !self.minds_lines,
            _ => {}
        }
        self.line_has_token = false;
        true
    }

    #[inline]
    pub(super) fn skip_blanks(&mut self, line_ends_too: bool) {
        loop {
            self.offset += match self.text.as_bytes().get(self.offset) {
                Some(b' ') => 1,
                None | Some(b'!'..=b'~') => return,
                Some(b'\n' | b'\r') if !line_ends_too => return,
                Some(_) => match self.rest().chars().next() {
                    Some(character) if is_blank(character) => character.len_utf8(),
                    _ => return,
                },
            };
        }
    }
}

#[inline]
pub(super) fn integer(token: &str) -> Result<i64, &'static str> {
    unless_negative_zero(token, whole_number(token)?)
}

/// No judge writes one, and a correct program may well print it back.
#[inline]
fn unless_negative_zero(token: &str, value: i64) -> Result<i64, &'static str> {
    if value == 0 && token.starts_with(is_minus) {
        Err("is zero with a minus sign")
    } else {
        Ok(value)
    }
}

/// Leading zeros are refused: they mark a string of digits.
#[inline]
fn whole_number(token: &str) -> Result<i64, &'static str> {
    let negative = token.strip_prefix(is_minus);
    let digits = negative.or_else(|| token.strip_prefix('+')).unwrap_or(token).as_bytes();
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return Err("is not an integer");
    }
    if digits.len() > 1 && digits[0] == b'0' {
        return Err("has a leading zero");
    }
    let too_large = "does not fit in 64 bits";
    if digits.len() > 19 {
        return Err(too_large);
    }
    let size = i128::from(digits.iter().fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0')));
    i64::try_from(if negative.is_some() { -size } else { size }).map_err(|_| too_large)
}

/// A number with a decimal point, as a multiple of its last place.
pub(crate) fn decimal(token: &str, decimals: Decimals) -> Result<i64, &'static str> {
    let (whole, digits) = token.split_once('.').unwrap_or((token, ""));
    let places = decimals.places as usize;
    if token.ends_with('.') || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err("is not a number");
    } else if digits.len() > places {
        return Err("has too many decimal places");
    } else if digits.len() < places && decimals.is_padded {
        return Err("has too few decimal places");
    }
    let padded = digits.bytes().chain(std::iter::repeat(b'0')).take(places);
    let part = padded.fold(0, |sum, digit| sum * 10 + i64::from(digit - b'0'));
    let part = if whole.starts_with(is_minus) { -part } else { part };
    let whole = whole_number(whole)?.checked_mul(decimals.unit());
    let value = whole.and_then(|whole| whole.checked_add(part));
    unless_negative_zero(token, value.ok_or("does not fit in 64 bits")?)
}

/// A limit of the validator, and no fault of the output.
pub(crate) const TOO_LARGE_A_REAL: &str = "has over 18 digits with its `decimals`, so state fewer";

/// The same as a program may print it, rounded to the places that are kept.
pub(super) fn real(token: &str, decimals: Decimals) -> Result<i64, &'static str> {
    decimal(token, decimals).or_else(|_| {
        let value = token.parse::<f64>().ok().filter(|it| it.is_finite());
        let scaled = (value.ok_or("is not a number")? * decimals.unit() as f64).round();
        (scaled.abs() < i64::MAX as f64).then_some(scaled as i64).ok_or(TOO_LARGE_A_REAL)
    })
}
