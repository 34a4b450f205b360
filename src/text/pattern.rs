//! Our own regular expressions.

use regex_lite::Regex;

pub(crate) fn pattern(regex: &str) -> Regex {
    Regex::new(regex).expect("a valid pattern")
}
