//! Which numbers are prime, by Miller-Rabin.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, row};

pub struct Primality(Vec<u64>);

impl Described for Primality {
    type Answer = Vec<bool>;
    const DESCRIPTION: &str = r"
        input = '''
        N
        A_1 ... A_N
        '''
        constraints = '''
        1 <= N <= 10^4
        1 <= A_i <= 10^18
        '''
    ";

    fn read(values: &Values) -> Self {
        Self(values.get("A"))
    }
    fn reaches(&self) -> bool {
        self.0.iter().map(|a| a.isqrt()).sum::<u64>() <= 100_000
    }
    fn oracle(&self) -> Vec<bool> {
        self.0.iter().map(|&a| a > 1 && (2..=a.isqrt()).all(|d| a % d > 0)).collect()
    }
    fn show(answer: &Self::Answer) -> String {
        row(answer)
    }
}

impl Textbook for Primality {
    const NAME: &str = "primality";
    const BUGS: &[(&str, Solver<Self>)] =
        &[("any-root-of-one-passes", Self::run::<1>), ("prime-divides-a-base", Self::run::<2>)];

    fn solve(&self) -> Vec<bool> {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        Self(dice.list(1, 10, |dice| dice.int(1, 1_000_000) as u64))
    }
    fn text(&self) -> String {
        format!("{}\n{}\n", self.0.len(), row(&self.0))
    }
}

impl Primality {
    fn run<const BUG: u8>(&self) -> Vec<bool> {
        const BASES: [u64; 7] = [2, 325, 9375, 28_178, 450_775, 9_780_504, 1_795_265_022];
        let is_prime = |n: u64| {
            if n < 3 || n & 1 == 0 {
                return n == 2;
            }
            let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
            let twos = (n - 1).trailing_zeros();
            let odd = (n - 1) >> twos;
            // Slip 2: a base that is a multiple of n is not skipped.
            BASES.iter().map(|base| base % n).filter(|&base| BUG == 2 || base != 0).all(|base| {
                let mut x = 1;
                for bit in (0..=odd.ilog2()).rev() {
                    x = times(times(x, x), if odd >> bit & 1 == 1 { base } else { 1 });
                }
                let mut squares =
                    std::iter::successors(Some(x), |&x| Some(times(x, x))).take(twos as usize);
                // Slip 1: a later square of 1 passes too, though it shows that n is composite.
                x == 1 || squares.any(|x| x == n - 1 || BUG == 1 && x == 1)
            })
        };
        self.0.iter().map(|&n| is_prime(n)).collect()
    }
}
