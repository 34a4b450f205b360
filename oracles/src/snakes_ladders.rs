//! The fewest rolls of a die from square 1 to square 100, where ladders and snakes are compulsory.

/// One for each byte, so that no jump needs a bounds check.
const SQUARES: usize = 256;

/// Follows the set of squares that can be occupied after exactly 0, 1, 2 … rolls. Each jump is a
/// pair of squares, from and to. `None` if square 100 is never occupied.
///
/// Reaches any board: a shortest route stands on no square twice, so 100 rounds settle it.
pub fn occupied_squares(jumps: &[(u8, u8)]) -> Option<u32> {
    let mut occupied = [false; SQUARES];
    occupied[1] = true;
    for rolls in 0..100 {
        if occupied[100] {
            return Some(rolls);
        }
        // A die shows 1 to 6, and a roll past the end of the board leads nowhere. 112 squares are
        // enough, and fill whole vector registers.
        let mut landed = [false; SQUARES];
        for roll in 1..=6 {
            for (there, &here) in landed[roll..].iter_mut().zip(&occupied[..112]) {
                *there |= here;
            }
        }
        occupied = landed;
        for &(from, _) in jumps {
            occupied[usize::from(from)] = false;
        }
        for &(from, to) in jumps {
            occupied[usize::from(to)] |= landed[usize::from(from)];
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_the_rules() {
        assert_eq!(occupied_squares(&[]), Some(17));
        assert_eq!(occupied_squares(&[(13, 99), (8, 7)]), Some(3));
        assert_eq!(occupied_squares(&[(36, 91), (2, 57), (63, 33)]), Some(5));
    }

    #[test]
    fn six_snakes_in_a_row_cannot_be_passed() {
        let wall: Vec<_> = (0..6).map(|i| (50 + i, 10 + i)).collect();
        assert_eq!(occupied_squares(&wall), None);
    }
}
