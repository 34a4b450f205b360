//! Expected and actual output, one above the other, with the first difference marked.

use super::style::{BAD, HEADING};
use crate::base::units::counted;
use crate::text::excerpt;

/// Columns for an output, of which the part before the difference may take half.
const WIDTH: usize = 68;
const LONGEST_TOKEN: usize = 40;

/// An output of more lines is cut to those around its difference.
const MOST_LINES: usize = 7;

/// `marked` is off where outputs may differ and still be right. `part` is what the first token that
/// differs is an answer to.
pub(super) fn compare(
    labels: [String; 2],
    outputs: [&str; 2],
    marked: bool,
    part: Option<&str>,
) -> String {
    let indent = labels.iter().map(|it| it.chars().count() + 2).max().unwrap_or(0);
    let same = if marked { shared_tokens(outputs[0], outputs[1]) } else { 0 };
    let [wanted, given] = outputs.map(|it| it.split_ascii_whitespace().nth(same));
    // Inside two long tokens, such as rows of a grid, show the part where they differ.
    let shared = (wanted.unwrap_or("").chars().zip(given.unwrap_or("").chars()))
        .take_while(|(a, b)| marked && a == b)
        .count();
    let is_long = wanted.is_some_and(|token| token.len() > 8);
    let cut = if shared > WIDTH / 2 { shared - 8 } else { 0 };
    let [(expected, ..), (mut actual, row, column)] = outputs.map(|it| around(it, same, cut));
    if marked {
        let column = column + if is_long { shared - cut + usize::from(cut > 0) } else { 0 };
        let what = match (wanted, given) {
            (_, None) => "the output ends early",
            (None, _) => "the output should have ended",
            _ => "first difference",
        };
        let place = part
            .map_or_else(|| format!("at {}", place(outputs[0], same)), |it| format!("for {it}"));
        let words = format!("{what}, {place}");
        let mark = match column
            .checked_sub(words.len() + 1)
            .filter(|_| column + words.len() + 2 > WIDTH)
        {
            Some(space) => format!("{:space$}{BAD}{words} ^{BAD:#}", ""),
            None => format!("{:column$}{BAD}^ {words}{BAD:#}", ""),
        };
        actual.insert(row + 1, mark);
    }
    let labelled = |(label, rows): (&String, Vec<String>)| {
        format!("{HEADING}{label:<indent$}{HEADING:#}{}\n", rows.join(&format!("\n{:indent$}", "")))
    };
    labels.iter().zip([expected, actual]).map(labelled).collect()
}

/// The lines around the token that has `same` others before it, and its row and column among them.
fn around(output: &str, same: usize, cut: usize) -> (Vec<String>, usize, usize) {
    let lines = Vec::from_iter(output.trim_end().lines());
    let Some(last) = lines.last() else { return (vec!["(nothing)".to_owned()], 0, 0) };
    let (at, before) =
        line_of(output, same).unwrap_or((lines.len() - 1, last.split_ascii_whitespace().count()));
    let tokens = lines[at].split_ascii_whitespace();
    let lead = lead_up(tokens.clone().take(before).collect());
    let column = lead.chars().count();
    let own = lead + &continuation(tokens.skip(before), cut, WIDTH - column);
    let near = if lines.len() > MOST_LINES {
        at.saturating_sub(2)..lines.len().min(at + 3)
    } else {
        0..lines.len()
    };
    let gap = |count: usize| (count > 0).then(|| format!("… {}", counted(count as u64, "line")));
    let mut rows = Vec::from_iter(gap(near.start));
    let row = rows.len() + at - near.start;
    let shown = |line: usize| {
        if line == at { own.trim_end().to_owned() } else { excerpt(lines[line].trim_end(), WIDTH) }
    };
    rows.extend(near.clone().map(shown).chain(gap(lines.len() - near.end)));
    (rows, row, column)
}

/// The line of the token that has `before` others before it, and how many of those are on that line.
fn line_of(output: &str, mut before: usize) -> Option<(usize, usize)> {
    for (at, line) in output.lines().enumerate() {
        match before.checked_sub(line.split_ascii_whitespace().count()) {
            Some(later) => before = later,
            None => return Some((at, before)),
        }
    }
    None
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
    match line_of(expected, before).filter(|_| expected.trim_end().contains('\n')) {
        Some((at, 0)) => format!("line {}", at + 1),
        Some((at, before)) => format!("token {} of line {}", before + 1, at + 1),
        None => format!("token {}", before + 1),
    }
}

#[cfg(test)]
mod tests {
    fn labels() -> [String; 2] {
        ["Expected", "Actual"].map(str::to_owned)
    }

    fn plain(expected: &str, actual: &str) -> String {
        anstream::adapter::strip_str(&super::compare(labels(), [expected, actual], true, None))
            .to_string()
    }

    #[test]
    fn marks_the_first_token_that_differs_whatever_the_spacing() {
        let shown =
            "Expected  1 3 2\nActual    1 2 3\n            ^ first difference, at token 2\n";
        assert_eq!(plain("1 3 2", "1  2\t3\r\n"), shown);
    }

    #[test]
    fn keeps_the_lines_around_the_difference() {
        let shown = "Expected  1\n          2\n          3\nActual    1\n          5\n          \
                     ^ first difference, at line 2\n          3\n";
        assert_eq!(plain("1\n2\n3", "1\r\n5\r\n3"), shown);
        let long = |middle| format!("{0}{middle}\n{0}", "7\n".repeat(50));
        let shown = plain(&long(1), &long(2));
        assert!(shown.contains("… 48 lines") && shown.contains("at line 51"), "{shown}");
        assert_eq!(shown.lines().count(), 15);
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
        assert!(super::compare(labels(), ["1", "\x1b[2J"], true, None).contains(r"\u{1b}[2J"));
    }
}
