//! Wrong on purpose: adds the length only once before taking a remainder.

pub fn popping_order(moves: &[i64]) -> Vec<usize> {
    let mut standing: Vec<usize> = (1..=moves.len()).collect();
    let (mut order, mut rank) = (Vec::new(), 0);
    for left in (0..moves.len() as i64).rev() {
        let popped = standing.remove(rank as usize);
        order.push(popped);
        let step = moves[popped - 1];
        rank = (rank + step - i64::from(step > 0) + left).abs() % left.max(1);
    }
    order
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let moves: Vec<i64> = text.split_whitespace().skip(1).map(|it| it.parse().unwrap()).collect();
    popping_order(&moves).iter().for_each(|balloon| print!("{balloon} "));
}
