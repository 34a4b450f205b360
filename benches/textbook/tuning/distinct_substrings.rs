//! How many different substrings a string has, by a suffix automaton.

use std::collections::BTreeSet;

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook};

pub struct DistinctSubstrings(String);

impl Described for DistinctSubstrings {
    type Answer = i64;
    const DESCRIPTION: &str = r"
        input = '''
        S
        '''
        constraints = '''
        1 <= |S| <= 10^5
        S in [a-z]
        '''
    ";
    const REACH: usize = 64;

    fn read(values: &Values) -> Self {
        Self(values.get("S"))
    }
    fn oracle(&self) -> i64 {
        let s = self.0.as_bytes();
        (1..=s.len()).map(|length| BTreeSet::from_iter(s.windows(length)).len() as i64).sum()
    }
    fn show(answer: &Self::Answer) -> String {
        answer.to_string()
    }
}

impl Textbook for DistinctSubstrings {
    const NAME: &str = "distinct-substrings";
    const BUGS: &[(&str, Solver<Self>)] = &[("redirects-one-transition", Self::run::<1>)];

    fn solve(&self) -> i64 {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        Self(dice.word(1, 15, b"abc"))
    }
    fn text(&self) -> String {
        format!("{}\n", self.0)
    }
}

impl DistinctSubstrings {
    fn run<const BUG: u8>(&self) -> i64 {
        // State 0 is no state, and state 1 is the empty string.
        let (mut states, mut last, mut count) = (vec![State::default(); 2], 1, 0);
        for letter in self.0.bytes().map(|byte| usize::from(byte - b'a')) {
            let (new, mut at) = (states.len(), last);
            states.push(State { length: states[last].length + 1, link: 1, next: [0; 26] });
            while at != 0 && states[at].next[letter] == 0 {
                states[at].next[letter] = new;
                at = states[at].link;
            }
            let (old, length) = (states[at].next[letter], states[at].length + 1);
            if at != 0 && states[old].length == length {
                states[new].link = old;
            } else if at != 0 {
                states.push(State { length, ..states[old] });
                while states[at].next[letter] == old {
                    states[at].next[letter] = new + 1;
                    at = states[at].link;
                    // Slip 1: `if` for `while`.
                    if BUG == 1 {
                        break;
                    }
                }
                (states[old].link, states[new].link) = (new + 1, new + 1);
            }
            count += states[new].length - states[states[new].link].length;
            last = new;
        }
        count
    }
}

#[derive(Clone, Default)]
struct State {
    length: i64,
    link: usize,
    next: [usize; 26],
}
