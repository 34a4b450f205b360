//! How many numbers from L to R have no two equal digits side by side, digit by digit.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook};

pub struct VariedDigits {
    least: i64,
    most: i64,
}

impl Described for VariedDigits {
    type Answer = i64;
    const DESCRIPTION: &str = r"
        input = '''
        L R
        '''
        constraints = '''
        1 <= L <= R <= 10^18
        '''
    ";

    fn read(values: &Values) -> Self {
        Self { least: values.get("L"), most: values.get("R") }
    }
    fn reaches(&self) -> bool {
        self.most - self.least <= 10_000
    }
    fn oracle(&self) -> i64 {
        let varied = |mut x: i64| {
            while x > 0 && x % 10 != x / 10 % 10 {
                x /= 10;
            }
            x == 0
        };
        (self.least..=self.most).filter(|&x| varied(x)).count() as i64
    }
    fn show(answer: &Self::Answer) -> String {
        answer.to_string()
    }
}

impl Textbook for VariedDigits {
    const NAME: &str = "varied-digits";
    const BUGS: &[(&str, Solver<Self>)] =
        &[("length-by-logarithm", Self::run::<1>), ("zero-has-a-digit", Self::run::<2>)];

    fn solve(&self) -> i64 {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let (a, b) = (dice.int(1, 10_000), dice.int(1, 10_000));
        Self { least: a.min(b), most: a.max(b) }
    }
    fn text(&self) -> String {
        format!("{} {}\n", self.least, self.most)
    }
}

impl VariedDigits {
    fn run<const BUG: u8>(&self) -> i64 {
        let up_to = |x: i64| {
            // Slip 2: 0 is counted as a bound that is itself varied.
            if x == 0 {
                return i64::from(BUG == 2);
            }
            // Slip 1: a floating-point logarithm rounds up just below a large power of ten.
            let top = if BUG == 1 { (x as f64).log10() as u32 } else { x.ilog10() };
            let (mut count, mut last) = ((1..=top).map(|length| 9i64.pow(length)).sum::<i64>(), 0);
            for place in (0..=top).rev() {
                let digit = x / 10i64.pow(place) % 10;
                count += (digit - i64::from(last < digit)) * 9i64.pow(place);
                if place < top && digit == last {
                    return count;
                }
                last = digit;
            }
            count + 1
        };
        up_to(self.most) - up_to(self.least - 1)
    }
}
