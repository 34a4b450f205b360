//! Goes through every sequence of bounded choices, the last one turning fastest.

use crate::base::rng::Rng;

#[derive(Default)]
pub(super) struct Odometer {
    /// Each choice so far, and how many options it had.
    digits: Vec<(u64, u64)>,
    read: usize,
    /// Makes the choices at random, for an estimate.
    rng: Option<Rng>,
}

impl Odometer {
    pub(super) fn at_random(rng: Rng) -> Self {
        Self { rng: Some(rng), ..Self::default() }
    }

    /// The most options that a choice of this sequence had.
    pub(super) fn widest(&self) -> u64 {
        self.digits.iter().map(|&(_, options)| options).max().unwrap_or(0)
    }

    /// Forgets the sequence, and says how many there would be if all had its options.
    pub(super) fn restart(&mut self) -> f64 {
        self.read = 0;
        self.digits.drain(..).map(|(_, options)| options as f64).product()
    }

    pub(super) fn choose(&mut self, options: i128) -> Option<i128> {
        let options = u64::try_from(options).unwrap_or(u64::MAX);
        let last = options.checked_sub(1)?;
        if self.read == self.digits.len() {
            self.digits.push((self.rng.as_mut().map_or(0, |rng| rng.up_to(last)), options));
        }
        self.read += 1;
        Some(self.digits[self.read - 1].0.into())
    }

    /// Moves on to the next sequence, if there is one.
    pub(super) fn advance(&mut self) -> bool {
        self.read = 0;
        while let Some((digit, options)) = self.digits.pop() {
            if digit + 1 < options {
                self.digits.push((digit + 1, options));
                return true;
            }
        }
        false
    }
}
