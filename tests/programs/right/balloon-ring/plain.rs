fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let moves = text.split_whitespace().skip(1).map(|word| word.parse::<i32>().unwrap());
    let mut ring: Vec<(i32, i32)> = (1..).zip(moves).collect();
    let mut at = 0;
    loop {
        let (number, step) = ring.remove(at as usize);
        println!("{number}");
        if ring.is_empty() {
            std::process::exit(0);
        }
        at = (at + step - i32::from(step > 0)).rem_euclid(ring.len() as i32);
    }
}
