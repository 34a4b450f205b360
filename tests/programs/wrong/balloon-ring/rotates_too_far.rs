// runtime-error at size 2: `rotate_right` panics when asked for more than the length.
use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let moves = text.split_whitespace().skip(1).map(|word| word.parse::<i32>().unwrap());
    let mut ring: VecDeque<_> = (1..).zip(moves).collect();
    while let Some((number, step)) = ring.pop_front() {
        print!("{number} ");
        match step {
            _ if ring.is_empty() => {}
            1.. => ring.rotate_left((step as usize - 1) % ring.len()),
            _ => ring.rotate_right(-step as usize),
        }
    }
}
