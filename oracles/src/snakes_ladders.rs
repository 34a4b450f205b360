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

/// The same, with each set of squares as the bits of a number.
///
/// Reaches any board.
pub fn occupied_bits(jumps: &[(u8, u8)]) -> Option<u32> {
    let jumps: Vec<(u128, u128)> = jumps.iter().map(|&(from, to)| (1 << from, 1 << to)).collect();
    let starts: u128 = jumps.iter().map(|jump| jump.0).sum();
    let mut occupied: u128 = 1 << 1;
    (1..100).find(|_| {
        // A roll past square 100 never leads back to it.
        let landed = (1..7).fold(0, |landed, roll| landed | occupied << roll);
        let taken = jumps.iter().filter(|jump| landed & jump.0 != 0);
        occupied = taken.fold(landed & !starts, |occupied, jump| occupied | jump.1);
        occupied & 1 << 100 != 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_follow_the_rules() {
        for oracle in [occupied_squares, occupied_bits] {
            assert_eq!(oracle(&[]), Some(17));
            assert_eq!(oracle(&[(13, 99), (8, 7)]), Some(3));
            assert_eq!(oracle(&[(36, 91), (2, 57), (63, 33)]), Some(5));
            assert_eq!(oracle(&[(2, 7), (13, 99)]), Some(3));
        }
    }

    #[test]
    fn six_snakes_in_a_row_cannot_be_passed() {
        let wall: Vec<_> = (0..6).map(|i| (50 + i, 10 + i)).collect();
        assert_eq!((occupied_squares(&wall), occupied_bits(&wall)), (None, None));
    }
}
