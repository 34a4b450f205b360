//! Expected and actual output, one above the other, with the first difference marked.

use super::style::{BAD, HEADING};
use crate::text::excerpt;

/// Columns for an output, of which the part before the difference may take half.
const WIDTH: usize = 68;
const LONGEST_TOKEN: usize = 40;

/// `marked` is off where outputs may differ and still be right.
pub(super) fn compare(labels: [String; 2], [expected, actual]: [&str; 2], marked: bool) -> String {
    let indent = labels.iter().map(|it| it.chars().count() + 2).max().unwrap_or(0);
    let (wanted, given) = (expected.split_ascii_whitespace(), actual.split_ascii_whitespace());
    let same = if marked { shared_tokens(expected, actual) } else { 0 };
    let lead = lead_up(wanted.clone().take(same).collect());
    // Inside two long tokens, such as rows of a grid, show the part where they differ.
    let (first_wanted, first_given) = (wanted.clone().nth(same), given.clone().nth(same));
    let shared = (first_wanted.unwrap_or("").chars().zip(first_given.unwrap_or("").chars()))
        .take_while(|(a, b)| marked && a == b)
        .count();
    let cut = if shared > LONGEST_TOKEN / 2 { shared - 8 } else { 0 };
    let room = WIDTH - lead.chars().count();
    let line = |label: &str, output: &str| {
        let rest = continuation(output.split_ascii_whitespace().skip(same), cut, room);
        let shown = if lead.is_empty() && rest.is_empty() {
            "(nothing)".to_owned()
        } else {
            format!("{lead}{rest}")
        };
        format!("{HEADING}{label:<indent$}{HEADING:#}{}\n", shown.trim_end())
    };
    let mut text = line(&labels[0], expected) + &line(&labels[1], actual);
    if marked {
        let is_long = first_wanted.is_some_and(|token| token.len() > 8);
        let inside = if is_long { shared - cut + usize::from(cut > 0) } else { 0 };
        let column = indent + lead.chars().count() + inside;
        let what = match (first_wanted, first_given) {
            (_, None) => "the output ends early",
            (None, _) => "the output should have ended",
            _ => "first difference",
        };
        text += &format!("{:column$}{BAD}^ {what}{BAD:#}, at {}\n", "", place(expected, same));
    }
    text
}

/// How many tokens come before the first difference.
pub(super) fn shared_tokens(expected: &str, actual: &str) -> usize {
    expected
        .split_ascii_whitespace()
        .zip(actual.split_ascii_whitespace())
        .take_while(|(a, b)| a == b)
        .count()
}

/// The last few of the tokens before the difference, each followed by a space.
fn lead_up(mut before: Vec<&str>) -> String {
    let mut lead = String::new();
    while let Some(token) = before.pop() {
        let token = excerpt(token, LONGEST_TOKEN);
        if lead.chars().count() + token.chars().count() > WIDTH / 2 {
            return format!("… {lead}");
        }
        lead = format!("{token} {lead}");
    }
    lead
}

/// As many tokens as fit in `room`, leaving out the first `cut` characters.
fn continuation<'a>(tokens: impl Iterator<Item = &'a str>, cut: usize, room: usize) -> String {
    let spaced = tokens
        .enumerate()
        .flat_map(|(at, token)| (at > 0).then_some(' ').into_iter().chain(token.chars()));
    let shown: String = spaced.skip(cut).take(room + 1).collect();
    format!("{}{}", if cut > 0 { "…" } else { "" }, excerpt(&shown, room))
}

/// Where the token with `before` others before it stands in the expected output.
pub(super) fn place(expected: &str, before: usize) -> String {
    let mut left = before;
    let lines = (1..).zip(expected.lines()).filter(|_| expected.trim_end().contains('\n'));
    for (number, line) in lines {
        match left.checked_sub(line.split_ascii_whitespace().count()) {
            Some(later) => left = later,
            None => return format!("token {} of line {number}", left + 1),
        }
    }
    format!("token {}", before + 1)
}

#[cfg(test)]
mod tests {
    fn labels() -> [String; 2] {
        ["Expected", "Actual"].map(str::to_owned)
    }

    fn plain(expected: &str, actual: &str) -> String {
        anstream::adapter::strip_str(&super::compare(labels(), [expected, actual], true))
            .to_string()
    }

    #[test]
    fn marks_the_first_token_that_differs_whatever_the_spacing() {
        let shown =
            "Expected  1 3 2\nActual    1 2 3\n            ^ first difference, at token 2\n";
        assert_eq!(plain("1 3 2", "1\r\n2\r\n3"), shown);
    }

    #[test]
    fn says_when_an_output_is_short_or_long() {
        assert!(
            plain("1\n2 3", "1 2").ends_with("^ the output ends early, at token 2 of line 2\n")
        );
        assert!(plain("1", "1 2").contains("^ the output should have ended"));
        assert!(plain("1", "").contains("Actual    (nothing)"));
    }

    #[test]
    fn finds_the_difference_deep_in_a_long_output() {
        for separator in [" ", ""] {
            let long =
                |middle| format!("{0}{middle}{separator}{0}", format!("7{separator}").repeat(500));
            let shown = plain(&long('a'), &long('b'));
            let lines: Vec<Vec<char>> = shown.lines().map(|line| line.chars().collect()).collect();
            let column = lines[2].iter().position(|&it| it == '^').unwrap();
            assert_eq!((lines[0][column], lines[1][column]), ('a', 'b'));
            assert!(lines.iter().all(|line| line.len() <= 80), "{shown}");
        }
    }

    #[test]
    fn spells_out_escape_codes() {
        assert!(super::compare(labels(), ["1", "\x1b[2J"], true).contains(r"\u{1b}[2J"));
    }
}
