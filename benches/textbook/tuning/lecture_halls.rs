//! The most lectures that K halls can hold, taking them by their ends. A hall is free again at t.

use std::collections::BTreeSet;

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, pair_lines, pairs};

pub struct LectureHalls {
    halls: usize,
    lectures: Vec<(i64, i64)>,
}

impl Described for LectureHalls {
    type Answer = usize;
    const DESCRIPTION: &str = r"
        input = '''
        N K
        s_1 t_1
        :
        s_N t_N
        '''
        constraints = '''
        1 <= K <= N <= 2*10^5
        1 <= s_i < t_i <= 10^9
        '''
    ";
    const REACH: usize = 26;

    fn read(values: &Values) -> Self {
        Self { halls: values.get("K"), lectures: pairs(values.get("s"), values.get("t")) }
    }
    fn oracle(&self) -> usize {
        let running = |time| {
            let on =
                self.lectures.iter().enumerate().filter(|(_, it)| (it.0..it.1).contains(&time));
            on.map(|(i, _)| 1 << i).sum::<u32>()
        };
        let crowds = Vec::from_iter(self.lectures.iter().map(|it| running(it.0)));
        let fits = |set: &u32| {
            crowds.iter().all(|crowd| (crowd & set).count_ones() as usize <= self.halls)
        };
        (0..1 << self.lectures.len()).filter(fits).map(u32::count_ones).max().unwrap() as usize
    }
    fn show(answer: &Self::Answer) -> String {
        answer.to_string()
    }
}

impl Textbook for LectureHalls {
    const NAME: &str = "lecture-halls";
    const BUGS: &[(&str, Solver<Self>)] =
        &[("takes-earliest-free-hall", Self::run::<1>), ("equal-ends-collapse", Self::run::<2>)];

    fn solve(&self) -> usize {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let lectures = dice.list(1, 10, |dice| {
            let (a, b) = dice.two(20);
            (a.min(b) as i64, a.max(b) as i64)
        });
        Self { halls: dice.size(1, lectures.len()), lectures }
    }
    fn text(&self) -> String {
        format!("{} {}\n{}", self.lectures.len(), self.halls, pair_lines(&self.lectures))
    }
}

impl LectureHalls {
    fn run<const BUG: u8>(&self) -> usize {
        let mut lectures = self.lectures.clone();
        lectures.sort_by_key(|&(s, t)| (t, s));
        let (mut free_at, mut held) =
            (BTreeSet::from_iter((0..self.halls).map(|hall| (0, hall))), 0);
        for (s, t) in lectures {
            let mut free = free_at.range(..(s + 1, 0));
            // Slip 1: takes the hall that has been free longest, as a heap would.
            if let Some(&(since, hall)) = if BUG == 1 { free.next() } else { free.next_back() } {
                free_at.remove(&(since, hall));
                // Slip 2: a set of times where a multiset is needed.
                free_at.insert((t, if BUG == 2 { 0 } else { hall }));
                held += 1;
            }
        }
        held
    }
}
