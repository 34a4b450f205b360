// wrong-answer at size 5: only compares the neighbours of the number 1.
fn neighbours(row: &[u32]) -> (u32, u32) {
    let at = row.iter().position(|&value| value == 1).unwrap();
    let (left, right) = (row[(at + row.len() - 1) % row.len()], row[(at + 1) % row.len()]);
    (left.min(right), left.max(right))
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (a, b) = numbers[1..].split_at(numbers[0] as usize);
    println!("{} puzzle", if neighbours(a) == neighbours(b) { "good" } else { "bad" });
}
