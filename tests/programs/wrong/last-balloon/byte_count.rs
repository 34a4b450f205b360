// wrong-answer at size 256: counts in a byte.
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let a: Vec<i32> = text.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    let (mut left, mut right, mut count) = (i32::MAX, i32::MAX, 0u8);
    for (&first, &last) in a.iter().zip(a.iter().rev()) {
        count = count.wrapping_add(u8::from(first < left) + u8::from(last < right));
        (left, right) = (left.min(first), right.min(last));
    }
    println!("{}", count.wrapping_sub(1));
}
