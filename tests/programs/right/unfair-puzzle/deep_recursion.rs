fn fits(a: &[u32], b: &[u32], at: usize, step: usize) -> bool {
    let frame = [1u8; 64];
    a.is_empty() || a[0] == b[at] && fits(&a[1..], b, (at + step) % b.len(), step) && std::hint::black_box(&frame)[0] == 1
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (a, b) = numbers[1..].split_at(numbers[0] as usize);
    let start = b.iter().position(|&value| value == a[0]).unwrap();
    let good = fits(a, b, start, 1) || fits(a, b, start, b.len() - 1);
    std::thread::spawn(move || println!("{} puzzle", if good { "good" } else { "bad" })).join().unwrap();
}
