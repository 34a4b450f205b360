//! The length of the shortest window with a sum of at least K, or 0, by a monotone deque.

use std::collections::VecDeque;

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, row};

pub struct ShortestRichWindow {
    goal: i64,
    a: Vec<i64>,
}

impl Described for ShortestRichWindow {
    type Answer = usize;
    const DESCRIPTION: &str = r"
        input = '''
        N K
        A_1 ... A_N
        '''
        constraints = '''
        1 <= N <= 2*10^5
        1 <= K <= 10^14
        -10^9 <= A_i <= 10^9
        '''
    ";

    fn read(values: &Values) -> Self {
        Self { goal: values.get("K"), a: values.get("A") }
    }
    fn oracle(&self) -> usize {
        let rich = |window: &[i64]| window.iter().sum::<i64>() >= self.goal;
        (1..=self.a.len()).find(|&length| self.a.windows(length).any(rich)).unwrap_or(0)
    }
    fn show(answer: &Self::Answer) -> String {
        answer.to_string()
    }
}

impl Textbook for ShortestRichWindow {
    const NAME: &str = "shortest-rich-window";
    const BUGS: &[(&str, Solver<Self>)] =
        &[("back-popped-once", Self::run::<1>), ("whole-row-taken-for-none", Self::run::<2>)];

    fn solve(&self) -> usize {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        Self { goal: dice.int(1, 30), a: dice.list(1, 15, |dice| dice.int(-10, 10)) }
    }
    fn text(&self) -> String {
        format!("{} {}\n{}\n", self.a.len(), self.goal, row(&self.a))
    }
}

impl ShortestRichWindow {
    fn run<const BUG: u8>(&self) -> usize {
        // Slip 2: N stands for no window, though it is a possible length.
        let none = if BUG == 2 { self.a.len() } else { self.a.len() + 1 };
        let (mut starts, mut sum, mut best) = (VecDeque::from([(0, 0)]), 0, none);
        for (end, x) in (1..).zip(&self.a) {
            sum += x;
            while let Some(&(start, _)) = starts.front().filter(|it| sum - it.1 >= self.goal) {
                best = best.min(end - start);
                starts.pop_front();
            }
            while starts.back().is_some_and(|it| it.1 >= sum) {
                starts.pop_back();
                // Slip 1: `if` for `while`.
                if BUG == 1 {
                    break;
                }
            }
            starts.push_back((end, sum));
        }
        if best == none { 0 } else { best }
    }
}
