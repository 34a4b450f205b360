// wrong-answer at size 2: takes the ladder as a move of its own.
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut rolls = [1000; 101];
    rolls[1] = 0;
    for at in (0..100).flat_map(|_| 1..100) {
        let ends = match numbers[2..].chunks(2).find(|jump| jump[0] == at) {
            Some(jump) => jump[1]..=jump[1],
            None => at + 1..=100.min(at + 6),
        };
        for end in ends {
            rolls[end] = rolls[end].min(rolls[at] + 1);
        }
    }
    println!("{}", rolls[100]);
}
