//! The least squared distance between two points, by divide and conquer.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, pair_lines, pairs};

pub struct ClosestPair(Vec<Point>);

type Point = (i64, i64);

impl Described for ClosestPair {
    type Answer = i64;
    const DESCRIPTION: &str = r"
        input = '''
        N
        x_1 y_1
        :
        x_N y_N
        '''
        constraints = '''
        2 <= N <= 2*10^5
        -10^9 <= x_i, y_i <= 10^9
        '''
    ";

    fn read(values: &Values) -> Self {
        Self(pairs(values.get("x"), values.get("y")))
    }
    fn oracle(&self) -> i64 {
        let points = &self.0;
        (0..points.len())
            .flat_map(|i| (0..i).map(move |j| squared(points[i], points[j])))
            .min()
            .unwrap()
    }
    fn show(answer: &Self::Answer) -> String {
        answer.to_string()
    }
}

impl Textbook for ClosestPair {
    const NAME: &str = "closest-pair";
    const BUGS: &[(&str, Solver<Self>)] = &[
        ("line-read-after-merging", Self::run::<1>),
        ("strip-checks-next-point-only", Self::run::<2>),
        ("strip-checks-two-points-only", Self::run::<3>),
    ];

    fn solve(&self) -> i64 {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        Self(dice.list(2, 15, |dice| (dice.int(-20, 20), dice.int(-20, 20))))
    }
    fn text(&self) -> String {
        format!("{}\n{}", self.0.len(), pair_lines(&self.0))
    }
}

impl ClosestPair {
    fn run<const BUG: u8>(&self) -> i64 {
        let mut points = self.0.clone();
        points.sort();
        closest::<BUG>(&mut points)
    }
}

fn squared(a: Point, b: Point) -> i64 {
    (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)
}

/// Takes points in order of x, and leaves them in order of y.
fn closest<const BUG: u8>(points: &mut [Point]) -> i64 {
    if points.len() < 2 {
        return i64::MAX;
    }
    let half = points.len() / 2;
    let line = points[half].0;
    let mut best = closest::<BUG>(&mut points[..half]).min(closest::<BUG>(&mut points[half..]));
    // Slip 1: the dividing line is read once the halves are in order of y.
    let line = if BUG == 1 { points[half].0 } else { line };
    points.sort_by_key(|point| point.1);
    let strip = Vec::from_iter(points.iter().filter(|point| (point.0 - line).pow(2) < best));
    for (i, &&low) in strip.iter().enumerate() {
        let ahead = match BUG {
            // Slip 2: compares only neighbours in the strip.
            2 => 1,
            // Slip 3: looks two points ahead, as if all were across the line.
            3 => 2,
            _ => 7,
        };
        for &&high in strip[i + 1..].iter().take(ahead) {
            best = best.min(squared(low, high));
        }
    }
    best
}
