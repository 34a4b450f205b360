//! Adding x (1), and taking the least (2) or the greatest (3), by two heaps with lazy removal.

use std::collections::{BinaryHeap, HashMap};

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, lines, pairs, row};

pub struct DoubleEndedHeap(Vec<(u8, Option<i32>)>);

impl Described for DoubleEndedHeap {
    type Answer = Vec<i32>;
    const DESCRIPTION: &str = r#"
        input = '''
        Q
        query_1
        :
        query_Q
        '''
        constraints = '''
        1 <= Q <= 2*10^5
        -2^31 <= x < 2^31
        '''

        [blocks]
        query = ["1 x", "2", "3"]

        [state]
        held = 0

        [[step]]
        on = "1 x"
        then = "held += 1"

        [[step]]
        on = "2"
        require = "held >= 1"
        then = "held -= 1"

        [[step]]
        on = "3"
        require = "held >= 1"
        then = "held -= 1"
    "#;

    fn read(values: &Values) -> Self {
        Self(pairs(values.get("query"), values.get("x")))
    }
    fn oracle(&self) -> Vec<i32> {
        let (mut held, mut taken) = (Vec::new(), Vec::new());
        for &(form, x) in &self.0 {
            held.extend(x);
            held.sort();
            match form {
                2 => taken.push(held.remove(0)),
                3 => taken.extend(held.pop()),
                _ => {}
            }
        }
        taken
    }
    fn show(answer: &Self::Answer) -> String {
        row(answer)
    }
}

impl Textbook for DoubleEndedHeap {
    const NAME: &str = "double-ended-heap";
    const BUGS: &[(&str, Solver<Self>)] = &[
        ("removed-values-in-a-set", Self::run::<1>),
        ("skips-one-stale-entry", Self::run::<2>),
        ("negates-least-integer", Self::run::<3>),
    ];

    fn solve(&self) -> Vec<i32> {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let mut held = 0;
        Self(dice.list(1, 20, |dice| {
            let adds = held == 0 || dice.int(0, 1) == 0;
            held += if adds { 1 } else { -1 };
            if adds { (1, Some(dice.int(-20, 20) as i32)) } else { (dice.int(2, 3) as u8, None) }
        }))
    }
    fn text(&self) -> String {
        let queries = lines(&self.0, |(form, x)| x.map_or(form.to_string(), |x| format!("1 {x}")));
        format!("{}\n{queries}", self.0.len())
    }
}

impl DoubleEndedHeap {
    fn run<const BUG: u8>(&self) -> Vec<i32> {
        let mut heaps = [BinaryHeap::new(), BinaryHeap::new()];
        let (mut removed, mut taken) = (HashMap::<(usize, i32), usize>::new(), Vec::new());
        for &(form, x) in &self.0 {
            if let Some(x) = x {
                // Slip 3: the heap of least values holds negated 32-bit integers.
                heaps[0].push((if BUG == 3 { x.wrapping_neg() } else { !x }, x));
                heaps[1].push((x, x));
                continue;
            }
            let side = usize::from(form - 2);
            let mut top = heaps[side].pop().unwrap().1;
            while let Some(count @ 1..) = removed.get_mut(&(side, top)) {
                *count -= 1;
                top = heaps[side].pop().unwrap().1;
                // Slip 2: `if` for `while`.
                if BUG == 2 {
                    break;
                }
            }
            let count = removed.entry((1 - side, top)).or_default();
            // Slip 1: a value is marked as removed, and not counted.
            *count = if BUG == 1 { 1 } else { *count + 1 };
            taken.push(top);
        }
        taken
    }
}
