//! The board, and sets of its squares.

use std::fmt;

pub(super) const GOAL: u8 = 100;
pub(super) const MOST_OF_A_KIND: usize = 15;
/// The squares on which a jump may start or end, 2 to 99, as a set of bits.
pub(super) const INNER_SQUARES: u128 = (1 << GOAL) - (1 << 2);

/// From and to: a ladder if that is upwards, a snake if downwards.
pub(super) type Jump = (u8, u8);

/// Ladders and then snakes, in the order of the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    jumps: Vec<Jump>,
}

pub(super) fn is_ladder(jump: &Jump) -> bool {
    jump.0 < jump.1
}

/// The members of a set of squares, lowest first.
pub(super) fn squares(mut set: u128) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// The squares that no jump uses yet.
pub(super) fn free_squares(jumps: &[Jump]) -> u128 {
    jumps.iter().fold(INNER_SQUARES, |free, &(from, to)| free & !(1 << from | 1 << to))
}

/// For each square, where landing on it leaves the player. There is room for a roll from any
/// byte, so that no lookup needs a bounds check.
pub(super) fn destinations(jumps: &[Jump]) -> [u8; 262] {
    let mut table = std::array::from_fn(|square| square as u8);
    for &(from, to) in jumps {
        table[usize::from(from)] = to;
    }
    table
}

/// Where one roll from `square` can land, before any jump.
pub(super) fn landings(square: u8) -> std::ops::Range<u8> {
    square + 1..(square + 7).min(GOAL + 1)
}

impl Board {
    pub(super) fn new(mut jumps: Vec<Jump>) -> Self {
        jumps.sort_by_key(|jump| !is_ladder(jump));
        Self { jumps }
    }

    pub(super) fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    pub(super) fn ladders(&self) -> &[Jump] {
        &self.jumps[..self.jumps.partition_point(is_ladder)]
    }

    pub(super) fn snakes(&self) -> &[Jump] {
        &self.jumps[self.ladders().len()..]
    }

    pub(super) fn has_legal_jumps(&self) -> bool {
        let is_inner = |square: u8| (2..GOAL).contains(&square);
        [self.ladders(), self.snakes()]
            .iter()
            .all(|kind| (1..=MOST_OF_A_KIND).contains(&kind.len()))
            && self.jumps.iter().all(|&(from, to)| is_inner(from) && is_inner(to))
            && (INNER_SQUARES ^ free_squares(&self.jumps)).count_ones() as usize
                == 2 * self.jumps.len()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.ladders().len(), self.snakes().len())?;
        self.jumps.iter().try_for_each(|(from, to)| writeln!(f, "{from} {to}"))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_roll_goes_one_to_six_squares_and_never_past_the_goal() {
        assert_eq!([3, 97].map(super::landings), [4..10, 98..101]);
    }
}
