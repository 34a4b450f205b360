//! Pop a balloon, walk by its move over those that remain, and pop the one reached.

use std::collections::VecDeque;

use crate::{OutOfReach, require};

/// The balloons' numbers in popping order, found by walking one step at a time.
///
/// Reaches 5,000 balloons and moves of up to 10,000. O(M·N log N) for moves of up to M.
pub fn popped_flags(moves: &[i64]) -> Result<Vec<u32>, OutOfReach> {
    let small = moves.len() <= 5_000 && moves.iter().all(|step| step.unsigned_abs() <= 10_000);
    require(small, "5,000 balloons with moves of up to 10,000")?;
    let last = moves.len() - 1;
    let mut popped = vec![false; moves.len()];
    let mut order = Vec::new();
    let mut here = 0;
    loop {
        popped[here] = true;
        order.push(here as u32 + 1);
        if order.len() == moves.len() {
            return Ok(order);
        }
        let forwards = moves[here].is_positive();
        let mut steps_left = moves[here].unsigned_abs();
        while steps_left > 0 {
            here = match forwards {
                true if here == last => 0,
                true => here + 1,
                false if here == 0 => last,
                false => here - 1,
            };
            if !popped[here] {
                steps_left -= 1;
            }
        }
    }
}

/// The same, found by turning a queue until the balloon to pop is at its front.
///
/// Reaches 50,000 balloons. O(N²).
pub fn turning_queue(moves: &[i64]) -> Result<Vec<u32>, OutOfReach> {
    require(moves.len() <= 50_000, "50,000 balloons")?;
    let mut queue: VecDeque<u32> = (1..=moves.len() as u32).collect();
    let mut order = Vec::with_capacity(moves.len());
    while let Some(popped) = queue.pop_front() {
        order.push(popped);
        let (step, lap) = (moves[popped as usize - 1], queue.len().max(1) as u64);
        if step.is_positive() {
            // The next balloon has come to the front, which is one step already.
            queue.rotate_left(((step.unsigned_abs() - 1) % lap) as usize);
        } else {
            queue.rotate_right((step.unsigned_abs() % lap) as usize);
        }
    }
    Ok(order)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_follow_the_rules() {
        for oracle in [popped_flags, turning_queue] {
            assert_eq!(oracle(&[3, 2, 1, -3, -1]), Ok(vec![1, 4, 5, 3, 2]));
            assert_eq!(oracle(&[-3, 2, -2]), Ok(vec![1, 3, 2]));
            assert_eq!(oracle(&[-1]), Ok(vec![1]));
        }
    }

    #[test]
    fn each_refuses_beyond_its_reach() {
        let ones = vec![1; 50_001];
        assert!(turning_queue(&ones[1..]).is_ok() && turning_queue(&ones).is_err());
        assert!(popped_flags(&[1; 5_000]).is_ok() && popped_flags(&[-10_000, 1]).is_ok());
        assert!(popped_flags(&[1; 5_001]).is_err());
        let refusal = popped_flags(&[-10_001, 1]).unwrap_err().to_string();
        assert_eq!(refusal, "it only reaches 5,000 balloons with moves of up to 10,000");
    }
}
