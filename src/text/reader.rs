//! Reads the integers of a judge text, and says where and why when it cannot.

use std::fmt::Display;
use std::num::IntErrorKind;
use std::ops::RangeInclusive;

use super::scan::{Element, RowScanner, Scan};
use super::{TextError, excerpt, is_blank, is_minus};
use crate::base::units::grouped;

/// The largest size of a well-formed input.
const LARGEST_SIZE: usize = 10_000_000;

/// The two levels of validity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rules {
    /// The rules give the input one clear answer.
    WellFormed,
    /// It also meets every constraint that the judge states.
    Judge,
}

pub(crate) struct Reader<'a> {
    text: &'a str,
    at: usize,
    /// Where the last number that was read begins.
    last: usize,
    /// Inside a bracketed list, commas and brackets end a number too.
    in_list: bool,
    scanner: RowScanner,
}

/// Numbers read together, with where to find them again for an error.
pub(crate) struct Row<T> {
    pub(crate) values: Vec<T>,
    start: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self::with_scanner(text, RowScanner::Fastest)
    }

    pub(crate) fn with_scanner(text: &'a str, scanner: RowScanner) -> Self {
        Self { text, at: 0, last: 0, in_list: false, scanner }
    }

    /// An error at the last number that was read.
    pub(crate) fn error(&self, message: impl Into<String>) -> TextError {
        self.error_at(self.last, message)
    }

    pub(crate) fn last_offset(&self) -> usize {
        self.last
    }

    pub(crate) fn error_at(&self, offset: usize, message: impl Into<String>) -> TextError {
        TextError::at(self.text, offset, message)
    }

    /// An error at the `index`-th number of `row`.
    pub(crate) fn error_in<T>(&self, row: &Row<T>, index: usize, message: String) -> TextError {
        let mut again = Self { at: row.start, ..*self };
        for _ in 0..=index {
            again.skip(',');
            again.token();
        }
        again.error(message)
    }

    /// Reads a size from 1 to `judged_most`, or to [`LARGEST_SIZE`] for a merely well-formed input.
    pub(crate) fn size(
        &mut self,
        name: &str,
        judged_most: usize,
        rules: Rules,
    ) -> Result<usize, TextError> {
        let most = rules.largest(judged_most);
        self.number(name, 1..=most as i64).map(|size| size as usize)
    }

    pub(crate) fn number(
        &mut self,
        name: impl Display,
        range: RangeInclusive<i64>,
    ) -> Result<i64, TextError> {
        let end_of_previous = self.at;
        let token = self.token();
        if token.is_empty() {
            return Err(match self.text[self.at..].chars().next() {
                Some(found) => self.error(format!("expected {name}, found `{found}`")),
                None => self.error_at(
                    end_of_previous,
                    format!("too few numbers: the input ends before {name}"),
                ),
            });
        }
        let parsed = match token.strip_prefix(is_minus) {
            Some(digits) if !token.starts_with('-') => format!("-{digits}").parse(),
            _ => token.parse::<i64>(),
        };
        let shown = || excerpt(token, 30);

        let message = match parsed.as_ref().map_err(|error| error.kind()) {
            Ok(number) if range.contains(number) => return Ok(*number),
            Ok(_) => format!(
                "{name} must be from {} to {}, not {}",
                signed(*range.start()),
                signed(*range.end()),
                shown()
            ),
            Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => {
                format!("{name} is {}, which overflows a 64-bit integer", shown())
            }
            Err(_) => format!("{name} must be a whole number, not `{}`", shown()),
        };
        Err(self.error(message))
    }

    /// Reads `len` numbers, each called `name` in errors. `range` must fit in `T`.
    pub(crate) fn row<T: Element>(
        &mut self,
        len: usize,
        name: &str,
        range: RangeInclusive<i64>,
    ) -> Result<Row<T>, TextError> {
        let start = self.at;
        // A claimed length alone allocates nothing: the text must be long enough to hold it.
        let mut values =
            crate::base::memory::large_vec(len.min((self.text.len() - start).div_ceil(2)));
        while values.len() < len {
            let (text, from) = (self.text.as_bytes(), self.at);
            self.at =
                self.scanner.run(Scan { text, from, values: &mut values, len, range: &range });
            // Whatever stopped the scanner, a stretch of plain reading gets past it or reports it.
            for position in values.len() + 1..=len.min(values.len() + 16) {
                let number =
                    self.number(format_args!("{name} {position} of {len}"), range.clone())?;
                values.push(T::from_checked(number));
            }
        }
        Ok(Row { values, start })
    }

    /// Reads `[1, 2, 3]`, if that is what comes next.
    pub(crate) fn list(
        &mut self,
        most: usize,
        name: &str,
        range: RangeInclusive<i64>,
    ) -> Option<Result<Row<i64>, TextError>> {
        self.in_list = self.skip('[');
        self.in_list.then(|| {
            let mut row = Row { values: Vec::new(), start: self.at };
            loop {
                let position = row.values.len() + 1;
                row.values.push(self.number(format_args!("{name} {position}"), range.clone())?);
                if position > most {
                    return Err(self.error(format!(
                        "the list may hold {} numbers at most",
                        grouped(most as u64)
                    )));
                } else if self.skip(']') {
                    return Ok(row);
                } else if !self.skip(',') {
                    return Err(
                        self.error_at(self.at, "expected `,` or `]` after a number of the list")
                    );
                }
            }
        })
    }

    pub(crate) fn end(&mut self) -> Result<(), TextError> {
        self.in_list = false;
        match self.token() {
            "" => Ok(()),
            extra => Err(self.error(format!(
                "too many numbers: the input should end before `{}`",
                excerpt(extra, 30)
            ))),
        }
    }

    fn skip_blanks(&mut self) {
        self.at = self.text.len() - self.text[self.at..].trim_start_matches(is_blank).len();
    }

    fn skip(&mut self, mark: char) -> bool {
        self.skip_blanks();
        let found = self.text[self.at..].starts_with(mark);
        self.at += usize::from(found);
        found
    }

    fn token(&mut self) -> &'a str {
        self.skip_blanks();
        let rest = &self.text[self.at..];
        let ends =
            |character| is_blank(character) || self.in_list && matches!(character, ',' | ']');
        let token = &rest[..rest.find(ends).unwrap_or(rest.len())];
        self.last = self.at;
        self.at += token.len();
        token
    }
}

impl Rules {
    pub(crate) fn largest(self, judged_most: usize) -> usize {
        if self == Self::Judge { judged_most } else { LARGEST_SIZE }
    }

    /// `judged` under the judge's constraints, and any 64-bit integer otherwise.
    pub(crate) fn values(self, judged: RangeInclusive<i64>) -> RangeInclusive<i64> {
        if self == Self::Judge { judged } else { i64::MIN..=i64::MAX }
    }
}

fn signed(number: i64) -> String {
    format!("{}{}", if number < 0 { "-" } else { "" }, grouped(number.unsigned_abs()))
}
