//! How much water stays on a grid of heights, by flooding from the lowest part of the rim.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::replace;

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, lines, row};

pub struct TrappedWater(Vec<Vec<i64>>);

impl Described for TrappedWater {
    type Answer = i64;
    const DESCRIPTION: &str = r"
        input = '''
        H W
        A_{1,1} ... A_{1,W}
        :
        A_{H,1} ... A_{H,W}
        '''
        constraints = '''
        1 <= H, W <= 500
        0 <= A_{i,j} <= 10^9
        '''
    ";

    fn read(values: &Values) -> Self {
        Self(values.get("A"))
    }
    fn oracle(&self) -> i64 {
        let (a, h, w) = (&self.0, self.0.len(), self.0[0].len());
        let inner = Vec::from_iter((1..h - 1).flat_map(|i| (1..w - 1).map(move |j| (i, j))));
        let (mut level, mut drained) = (a.clone(), true);
        inner.iter().for_each(|&(i, j)| level[i][j] = i64::MAX);
        while replace(&mut drained, false) {
            for &(i, j) in &inner {
                let outlet =
                    level[i - 1][j].min(level[i + 1][j]).min(level[i][j - 1]).min(level[i][j + 1]);
                drained |= replace(&mut level[i][j], outlet.max(a[i][j])) != level[i][j];
            }
        }
        inner.iter().map(|&(i, j)| level[i][j] - a[i][j]).sum()
    }
    fn show(answer: &Self::Answer) -> String {
        answer.to_string()
    }
}

impl Textbook for TrappedWater {
    const NAME: &str = "trapped-water";
    const BUGS: &[(&str, Solver<Self>)] = &[("heap-ordered-by-ground", Self::run::<1>)];

    fn solve(&self) -> i64 {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let w = dice.size(1, 6);
        Self(dice.list(1, 6, |dice| dice.list(w, w, |dice| dice.int(0, 9))))
    }
    fn text(&self) -> String {
        format!("{} {}\n{}", self.0.len(), self.0[0].len(), lines(&self.0, |it| row(it)))
    }
}

impl TrappedWater {
    fn run<const BUG: u8>(&self) -> i64 {
        let (a, h, w) = (&self.0, self.0.len(), self.0[0].len());
        let (mut seen, mut rim, mut water) = (vec![vec![false; w]; h], BinaryHeap::new(), 0);
        for (i, j) in (0..h).flat_map(|i| (0..w).map(move |j| (i, j))) {
            if i == 0 || j == 0 || i == h - 1 || j == w - 1 {
                seen[i][j] = true;
                rim.push(Reverse((a[i][j], i, j)));
            }
        }
        while let Some(Reverse((level, i, j))) = rim.pop() {
            for (i, j) in [(i.wrapping_sub(1), j), (i + 1, j), (i, j.wrapping_sub(1)), (i, j + 1)] {
                if i < h && j < w && !replace(&mut seen[i][j], true) {
                    water += (level - a[i][j]).max(0);
                    // Slip 1: a flooded square joins the rim at the height of its ground.
                    rim.push(Reverse((if BUG == 1 { a[i][j] } else { a[i][j].max(level) }, i, j)));
                }
            }
        }
        water
    }
}
