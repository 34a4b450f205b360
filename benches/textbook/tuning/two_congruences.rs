//! The least x >= 0 that leaves A modulo M and B modulo N, or -1, by the extended Euclid.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, pair_lines};

pub struct TwoCongruences([(i64, i64); 2]);

impl Described for TwoCongruences {
    type Answer = i64;
    const DESCRIPTION: &str = r"
        input = '''
        A M
        B N
        '''
        constraints = '''
        0 <= A < M <= 10^9
        0 <= B < N <= 10^9
        '''
    ";

    fn read(values: &Values) -> Self {
        Self([(values.get("A"), values.get("M")), (values.get("B"), values.get("N"))])
    }
    fn reaches(&self) -> bool {
        self.0.iter().any(|it| it.1 <= 20_000)
    }
    fn oracle(&self) -> i64 {
        let mut both = self.0;
        both.sort_by_key(|it| it.1);
        let [(a, small), (b, large)] = both;
        (0..small).map(|k| b + k * large).find(|x| x % small == a).unwrap_or(-1)
    }
    fn show(answer: &Self::Answer) -> String {
        answer.to_string()
    }
}

impl Textbook for TwoCongruences {
    const NAME: &str = "two-congruences";
    const BUGS: &[(&str, Solver<Self>)] =
        &[("reduced-by-product", Self::run::<1>), ("multiplies-before-reducing", Self::run::<2>)];

    fn solve(&self) -> i64 {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        Self([(); 2].map(|()| {
            let modulus = dice.int(1, 100);
            (dice.int(0, modulus - 1), modulus)
        }))
    }
    fn text(&self) -> String {
        pair_lines(&self.0)
    }
}

impl TwoCongruences {
    fn run<const BUG: u8>(&self) -> i64 {
        let [(a, m), (b, n)] = self.0;
        let ((mut gcd, mut inverse), mut next) = ((m, 1), (n, 0));
        while next.0 != 0 {
            let times = gcd / next.0;
            ((gcd, inverse), next) = (next, (gcd - times * next.0, inverse - times * next.1));
        }
        if (b - a) % gcd != 0 {
            return -1;
        }
        // Slip 1: the period is the product, as it is for coprime moduli.
        let period = if BUG == 1 { n } else { n / gcd };
        let steps = (b - a) / gcd * inverse;
        // Slip 2: the steps are not reduced before they are multiplied.
        let steps = if BUG == 2 { steps } else { steps % period };
        steps.wrapping_mul(m).wrapping_add(a).rem_euclid(m * period)
    }
}
