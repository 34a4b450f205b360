//! Who said what in a dialogue.
//!
//! As text it has the form of Kattis's `.interaction` files: each line starts with `>` if the
//! program wrote it, and with `<` if the interactor did.

use std::fmt;

use crate::base::units::counted;

/// Of a long dialogue, the text has this many lines from each end, and this much of each.
const SHOWN_LINES: usize = 500;
const SHOWN_BYTES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Program,
    Interactor,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Program, Self::Interactor];

    pub(super) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        ["program", "interactor"][self as usize]
    }

    fn mark(self) -> char {
        ['>', '<'][self as usize]
    }

    /// Who said a line of a transcript's text, and what. Nobody said the one that stands for a gap.
    pub(crate) fn of_line(line: &str) -> (Option<Self>, &str) {
        let said = |side: Self| Some((Some(side), line.strip_prefix(side.mark())?));
        Self::BOTH.into_iter().find_map(said).unwrap_or((None, line))
    }
}

#[derive(Default)]
pub(crate) struct Transcript {
    words: Vec<u8>,
    /// Who had each turn, and where in the words that began.
    turns: Vec<(Side, usize)>,
    said: [u64; 2],
}

impl Transcript {
    pub(super) fn add(&mut self, side: Side, words: &[u8]) {
        if !words.is_empty() && self.last_speaker() != Some(side) {
            self.turns.push((side, self.words.len()));
        }
        self.words.extend(words);
        self.said[side as usize] += words.len() as u64;
    }

    /// In bytes.
    pub(super) fn said_by(&self, side: Side) -> u64 {
        self.said[side as usize]
    }

    pub(crate) fn last_speaker(&self) -> Option<Side> {
        self.turns.last().map(|turn| turn.0)
    }

    pub(crate) fn ends_within_a_line(&self) -> bool {
        self.words.last().is_some_and(|&last| last != b'\n')
    }

    pub(crate) fn words_of(&self, side: Side) -> Vec<u8> {
        self.turns().filter(|turn| turn.0 == side).flat_map(|turn| turn.1).copied().collect()
    }

    pub(crate) fn lines_of(&self, side: Side) -> usize {
        self.lines().filter(|line| line.0 == side).count()
    }

    fn turns(&self) -> impl Iterator<Item = (Side, &[u8])> {
        let ends = self.turns.iter().skip(1).map(|turn| turn.1).chain([self.words.len()]);
        self.turns.iter().zip(ends).map(|(&(side, start), end)| (side, &self.words[start..end]))
    }

    fn lines(&self) -> impl Iterator<Item = (Side, &[u8])> {
        self.turns().flat_map(|(side, words)| {
            words.split_inclusive(|&byte| byte == b'\n').map(move |line| (side, line))
        })
    }
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = SHOWN_LINES..self.lines().count().saturating_sub(SHOWN_LINES);
        for (at, (side, line)) in self.lines().enumerate() {
            if !gap.contains(&at) {
                let text = String::from_utf8_lossy(&line[..line.len().min(SHOWN_BYTES)]);
                let rest = if line.len() > SHOWN_BYTES { "…" } else { "" };
                writeln!(f, "{}{}{rest}", side.mark(), text.trim_end_matches(['\r', '\n']))?;
            } else if at == gap.start {
                writeln!(f, "… {}", counted(gap.len() as u64, "more line"))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_comes_in_pieces_is_one_line() {
        let mut transcript = Transcript::default();
        let pieces = [(1, "5\n"), (0, "? "), (1, ""), (0, "3\r\n? 4\n"), (1, ">\n"), (0, "! 4")];
        pieces.iter().for_each(|(side, words)| transcript.add(Side::BOTH[*side], words.as_bytes()));
        assert_eq!(transcript.to_string(), "<5\n>? 3\n>? 4\n<>\n>! 4\n");
        assert_eq!(Side::of_line("<>"), (Some(Side::Interactor), ">"));
        assert!(transcript.ends_within_a_line());
    }

    #[test]
    fn a_long_dialogue_keeps_both_its_ends() {
        let mut transcript = Transcript::default();
        (0..5000)
            .for_each(|turn| transcript.add(Side::BOTH[turn % 2], format!("{turn}\n").as_bytes()));
        let text = transcript.to_string();
        assert!(text.starts_with(">0\n") && text.ends_with("<4999\n"));
        assert!(text.contains("<499\n… 4,000 more lines\n>4500\n"));
    }
}
