//! The oracle: walks one balloon at a time.

pub fn popping_order(moves: &[i64]) -> Vec<usize> {
    let mut ring: std::collections::VecDeque<usize> = (1..=moves.len()).collect();
    let mut order = Vec::new();
    while let Some(popped) = ring.pop_front() {
        order.push(popped);
        let (step, one) = (moves[popped - 1], ring.len().min(1));
        (1..step).for_each(|_| ring.rotate_left(one));
        (step..0).for_each(|_| ring.rotate_right(one));
    }
    order
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let moves: Vec<i64> = text.split_whitespace().skip(1).map(|it| it.parse().unwrap()).collect();
    popping_order(&moves).iter().for_each(|balloon| print!("{balloon} "));
}
