//! The moves only ever read the same circle from another place or in the other direction.

/// O(n) time, no allocation. Values are distinct, so the second sequence's first value fixes the
/// place, and only the two directions are left to try.
pub(super) fn solve(first: &[u32], second: &[u32]) -> bool {
    let anchor = first.iter().position(|&value| value == second[0]).expect("both hold 1 to n");
    let (before, from_anchor) = first.split_at(anchor);
    let (head, tail) = second.split_at(from_anchor.len());
    if head == from_anchor && tail == before {
        return true;
    }
    let (through_anchor, after) = first.split_at(anchor + 1);
    let (head, tail) = second.split_at(through_anchor.len());
    mirrors(head, through_anchor) && mirrors(tail, after)
}

/// Compares whole blocks without a branch inside, so that the compiler can use vector instructions.
fn mirrors(forwards: &[u32], backwards: &[u32]) -> bool {
    forwards.chunks(256).zip(backwards.rchunks(256)).all(|(forwards, backwards)| {
        forwards.iter().zip(backwards.iter().rev()).fold(true, |same, (a, b)| same & (a == b))
    })
}
