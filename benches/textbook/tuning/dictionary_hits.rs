//! How often the words of a list occur in a text in all, by Aho-Corasick.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, lines};

pub struct DictionaryHits {
    text: String,
    words: Vec<String>,
}

impl Described for DictionaryHits {
    type Answer = usize;
    const DESCRIPTION: &str = r"
        input = '''
        S
        N
        W_1
        :
        W_N
        '''
        constraints = '''
        1 <= |S| <= 2*10^5
        1 <= N <= 5000
        1 <= |W_i| <= 40
        S in [a-z]
        W_i in [a-z]
        '''
    ";

    fn read(values: &Values) -> Self {
        Self { text: values.get("S"), words: values.get("W") }
    }
    fn oracle(&self) -> usize {
        let starting =
            |at| self.words.iter().filter(|&word| self.text[at..].starts_with(word)).count();
        (0..self.text.len()).map(starting).sum()
    }
    fn show(answer: &Self::Answer) -> String {
        answer.to_string()
    }
}

impl Textbook for DictionaryHits {
    const NAME: &str = "dictionary-hits";
    const BUGS: &[(&str, Solver<Self>)] =
        &[("hits-summed-in-node-order", Self::run::<1>), ("follows-one-link", Self::run::<2>)];

    fn solve(&self) -> usize {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        Self {
            text: dice.word(1, 20, b"abc"),
            words: dice.list(1, 5, |dice| dice.word(1, 5, b"abc")),
        }
    }
    fn text(&self) -> String {
        format!("{}\n{}\n{}", self.text, self.words.len(), lines(&self.words, String::clone))
    }
}

impl DictionaryHits {
    fn run<const BUG: u8>(&self) -> usize {
        let (mut next, mut own) = (vec![[0; 26]], vec![0]);
        for word in &self.words {
            let mut at = 0;
            for letter in word.bytes().map(|byte| usize::from(byte - b'a')) {
                if next[at][letter] == 0 {
                    next[at][letter] = next.len();
                    next.push([0; 26]);
                    own.push(0);
                }
                at = next[at][letter];
            }
            own[at] += 1;
        }
        let (mut link, mut order) = (vec![0; next.len()], vec![0]);
        for i in 0..next.len() {
            let at = order[i];
            let fallbacks = if at == 0 { [0; 26] } else { next[link[at]] };
            for (child, fallback) in next[at].iter_mut().zip(fallbacks) {
                if *child == 0 {
                    *child = fallback;
                } else {
                    link[*child] = fallback;
                    order.push(*child);
                }
            }
        }
        // Slip 1: goes through the nodes as they were made, not by depth.
        if BUG == 1 {
            order.sort();
        }
        let mut hits = own.clone();
        for at in order {
            // Slip 2: looks only at the longest suffix.
            hits[at] += if BUG == 2 { own[link[at]] } else { hits[link[at]] };
        }
        let (mut at, mut total) = (0, 0);
        for byte in self.text.bytes() {
            at = next[at][usize::from(byte - b'a')];
            total += hits[at];
        }
        total
    }
}
