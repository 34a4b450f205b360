//! A balloon can be last exactly when it is the smallest so far, seen from one end or the other.

/// O(n) time, O(1) memory, one pass. The two ends walk inwards, and the one with the larger
/// minimum steps: the other end then holds something smaller, so only a new minimum of the
/// stepping end's own survives.
pub(super) fn solve(numbers: &[i64]) -> usize {
    let mut inner = numbers.iter();
    let (Some(mut left), Some(mut right)) = (inner.next(), inner.next_back()) else { return 1 };
    let mut survivors = 2;
    loop {
        let next = if left > right {
            inner.find(|&number| number < left).map(|number| left = number)
        } else {
            inner.rfind(|&number| number < right).map(|number| right = number)
        };
        if next.is_none() {
            return survivors;
        }
        survivors += 1;
    }
}
