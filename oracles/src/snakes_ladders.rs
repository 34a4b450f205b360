//! The fewest rolls of a die from square 1 to square 100, where ladders and snakes are compulsory.

/// Follows the set of squares that can be occupied after exactly 0, 1, 2 … rolls. Each jump is a
/// pair of squares, from and to. `None` if square 100 is never occupied.
///
/// Reaches any board: a shortest route stands on no square twice, so 100 rounds settle it.
pub fn occupied_squares(jumps: &[(u8, u8)]) -> Option<u32> {
    let mut leads_to: [u8; 101] = std::array::from_fn(|square| square as u8);
    for &(from, to) in jumps {
        leads_to[usize::from(from)] = to;
    }
    let mut occupied = [false; 101];
    occupied[1] = true;
    for rolls in 0..100 {
        if occupied[100] {
            return Some(rolls);
        }
        let mut next = [false; 101];
        for square in (1..100).filter(|&square| occupied[square]) {
            // A die shows 1 to 6, and the table ends with the board.
            for &destination in leads_to[square + 1..].iter().take(6) {
                next[usize::from(destination)] = true;
            }
        }
        occupied = next;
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
