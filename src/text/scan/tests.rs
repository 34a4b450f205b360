//! The scanners against the plain reader.

use super::{RowScanner, Scan};
use crate::base::rng::Rng;
use crate::internal::fuzz_readers;

const NUMBERS: [&str; 8] =
    ["7", "-1", "42", "1000000", "-999", "12345678", "908172635445362", "-000000000000012"];
const BLANKS: [&str; 8] = [" ", " ", " ", " ", "\n", "\r\n", "\t", "   "];

#[test]
fn they_read_as_the_plain_reader_does() {
    let odd_numbers = [
        "+5",
        "\u{2212}3",
        "-",
        "1-",
        "1-1",
        "--1",
        "1234567890123456",
        "12345678901234567",
        "-1000",
        "9:",
        "/",
        ".",
        ",",
        "1\x002",
        "é",
        "\u{B1}",
    ];
    let odd_blanks = ["\u{A0}", "\x08", "\x0B", "\x0C", "\x0E", "\x1A", "\x1F", "!"];
    let mut rng = Rng::new(0);
    for round in 0..1200 {
        let numbers = if round % 2 == 0 { &NUMBERS[..6] } else { &NUMBERS };
        let mut pick = |usual: &[&'static str], odd: &[&'static str]| {
            let choices = if rng.one_in(60) { odd } else { usual };
            rng.pick(choices)
        };
        let pieces = (0..round % 100)
            .flat_map(|_| [pick(numbers, &odd_numbers), pick(&BLANKS, &odd_blanks)]);
        fuzz_readers(pieces.collect::<String>().as_bytes());
    }
}

/// Giving up is always safe, so agreement alone would not notice a scanner that does nothing.
#[test]
fn they_take_all_of_an_ordinary_row_but_its_last_block() {
    let mut rng = Rng::new(0);
    for (blanks, numbers) in [(&BLANKS[..], &NUMBERS[..]), (&[" "], &["7"])] {
        let row: String = (0..1000).flat_map(|_| [rng.pick(blanks), rng.pick(numbers)]).collect();
        let text = format!("{:16}{row}{:64}", "", "");
        let expected: Vec<i64> = row.split_whitespace().map(|it| it.parse().unwrap()).collect();
        for (scanner, taken) in
            [(RowScanner::Fastest, 1), (RowScanner::Portable, 1), (RowScanner::Plain, 0)]
        {
            let (mut values, range) = (Vec::<i64>::new(), -999..=908_172_635_445_362);
            let scan = Scan {
                text: text.as_bytes(),
                from: 16,
                values: &mut values,
                len: 1000,
                range: &range,
            };
            assert_eq!(scanner.run(scan), 16 + taken * row.len());
            assert_eq!(values, expected[..taken * 1000]);
        }
    }
}
