//! Whether two segments share a point, by orientation tests.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, pair_lines, pairs};

pub struct SegmentsMeet([Point; 4]);

type Point = (i64, i64);

impl Described for SegmentsMeet {
    type Answer = bool;
    const DESCRIPTION: &str = r"
        input = '''
        x_1 y_1
        x_2 y_2
        x_3 y_3
        x_4 y_4
        '''
        constraints = '''
        -10^9 <= x_i, y_i <= 10^9
        (x_1, y_1) != (x_2, y_2)
        (x_3, y_3) != (x_4, y_4)
        '''
    ";

    fn read(values: &Values) -> Self {
        Self(pairs(values.get("x"), values.get("y")).try_into().unwrap())
    }
    fn oracle(&self) -> bool {
        // Solves a + s (b - a) = c + t (d - c) by Cramer's rule.
        let [a, b, c, d] = self.0.map(|(x, y)| (i128::from(x), i128::from(y)));
        let [u, v, w] = [(a, b), (c, d), (a, c)].map(|(from, to)| (to.0 - from.0, to.1 - from.1));
        let [whole, s, t] = [(u, v), (w, v), (w, u)].map(|(p, q)| p.0 * q.1 - p.1 * q.0);
        if whole == 0 {
            return t == 0 && a.min(b).max(c.min(d)) <= a.max(b).min(c.max(d));
        }
        [s, t].iter().all(|part| (0..=whole.abs()).contains(&(part * whole.signum())))
    }
    fn show(meet: &bool) -> String {
        if *meet { "Yes" } else { "No" }.into()
    }
}

impl Textbook for SegmentsMeet {
    const NAME: &str = "segments-meet";
    const BUGS: &[(&str, Solver<Self>)] = &[
        ("overlap-tested-on-x-only", Self::run::<1>),
        ("touching-ends-do-not-overlap", Self::run::<2>),
        ("product-of-crosses-overflows", Self::run::<3>),
    ];

    fn solve(&self) -> bool {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let [(a, b), (c, d)] = [(); 2].map(|()| dice.two(11 * 11));
        Self([a, b, c, d].map(|cell| ((cell as i64 - 1) / 11 - 5, (cell as i64 - 1) % 11 - 5)))
    }
    fn text(&self) -> String {
        pair_lines(&self.0)
    }
}

impl SegmentsMeet {
    fn run<const BUG: u8>(&self) -> bool {
        let [a, b, c, d] = self.0;
        let cross =
            |o: Point, p: Point, q: Point| (p.0 - o.0) * (q.1 - o.1) - (p.1 - o.1) * (q.0 - o.0);
        if cross(a, b, c) == 0 && cross(a, b, d) == 0 {
            let shared =
                |a: i64, b: i64, c: i64, d: i64| a.max(b).min(c.max(d)) - a.min(b).max(c.min(d));
            let (x, y) = (shared(a.0, b.0, c.0, d.0), shared(a.1, b.1, c.1, d.1));
            return match BUG {
                // Slip 1: forgets that the segments may be vertical.
                1 => x >= 0,
                // Slip 2: asks for an overlap of some length.
                2 => x > 0 || y > 0,
                _ => x >= 0 && y >= 0,
            };
        }
        // Slip 3: multiplies the cross products, not their signs.
        let apart = |p: i64, q: i64| {
            if BUG == 3 { p.wrapping_mul(q) <= 0 } else { p.signum() * q.signum() <= 0 }
        };
        apart(cross(a, b, c), cross(a, b, d)) && apart(cross(c, d, a), cross(c, d, b))
    }
}
