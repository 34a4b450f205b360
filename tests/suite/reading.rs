//! Judge text as people save it, and every way that it can be wrong.

use banrye::internal::{Shipped, fuzz_readers};
use banrye::problems::{BalloonRing, LastBalloon, SnakesLadders, UnfairPuzzle};
use quickcheck::Gen;

use crate::{Parsed, row};

#[track_caller]
fn refused<P: Parsed>(text: &str, message: &str) {
    let error = text.parse::<P>().unwrap_err().to_string();
    assert!(error.starts_with(message), "{text:?} gives: {error}");
}

#[test]
fn spacing_and_signs_do_not_matter() {
    let clean: BalloonRing = "3\n3 -2 1\n".parse().unwrap();
    for text in [
        "\u{FEFF}3\r\n3 -2 1\r\n",
        "\n\n3\n\n\t3\t-2  1",
        "+3\n+3\u{A0}\u{2212}2\u{3000}01 \n\u{1A}",
        "3\r3\u{200B} -2 1\r",
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&clean), "{text:?}");
    }
    assert_eq!("[9,-1,-5]".parse::<LastBalloon>(), "3\n9 -1 -5".parse());
    assert_eq!(" [ 9, \u{2212}1 ,\n-5 ]\n".parse::<LastBalloon>(), "3\n9 -1 -5".parse());
}

#[test]
fn a_malformed_ring_is_refused_with_its_place_and_rule() {
    let refused = refused::<BalloonRing>;
    refused("", "line 1, column 1: too few numbers: the input ends before N");
    refused("3\r\n1 2\r\n", "line 2, column 4: too few numbers: the input ends before move 3 of 3");
    refused("2\r1 2 2", "line 2, column 5: too many numbers");
    refused("3\n\u{2212}1\u{A0}0 1", "line 2, column 4: move 2 is zero");
    refused("2\n1 3", "line 2, column 3: move 2 of 2 must be from -2 to 2, not 3");
    refused("2\n-3 1", "line 2, column 1: move 1 of 2 must be from -2 to 2, not -3");
    refused(
        "1\n99999999999999999999",
        "line 2, column 1: move 1 of 1 is 99999999999999999999, which overflows",
    );
    refused("1\n1.0", "line 2, column 1: move 1 of 1 must be a whole number, not `1.0`");
    refused("1\n\u{2212}-1", "line 2, column 1: move 1 of 1 must be a whole number");
    refused("1\n\x1b[2J", r"line 2, column 1: move 1 of 1 must be a whole number, not `\u{1b}[2J`");
    refused("0", "line 1, column 1: N must be from 1 to 1,000, not 0");
    refused("1001", "line 1, column 1: N must be from 1 to 1,000, not 1001");
    refused("1000000000000\n1", "line 1, column 1: N must be from 1 to");
}

#[test]
fn a_malformed_puzzle_is_refused_with_its_place_and_rule() {
    let refused = refused::<UnfairPuzzle>;
    refused("3\n1 2 3\n2 1 2", "line 3, column 5: 2 is repeated");
    refused(
        "2\n1 3\n1 2",
        "line 2, column 3: the first sequence's number 2 of 2 must be from 1 to 2",
    );
    refused(
        "2\n1 2\n0 1",
        "line 3, column 1: the second sequence's number 1 of 2 must be from 1 to 2",
    );
    refused("1000001", "line 1, column 1: n must be from 1 to 1,000,000");
}

#[test]
fn a_malformed_board_is_refused_with_its_place_and_rule() {
    let refused = refused::<SnakesLadders>;
    refused("0 1\n9 3", "line 1, column 1: N, the number of ladders, must be from 1 to 15");
    refused("1 16", "line 1, column 3: M, the number of snakes, must be from 1 to 15");
    refused("1 1\n1 5\n9 3", "line 2, column 1: the start of ladder 1 must be from 2 to 99");
    refused("1 1\n2 100\n9 3", "line 2, column 3: the end of ladder 1 must be from 2 to 99");
    refused(
        "1 1\n5 2\n9 3",
        "line 2, column 3: ladder 1 goes from 5 to 2, but a ladder must go up",
    );
    refused("1 1\n5 5\n9 3", "line 2, column 3: ladder 1 goes from 5 to 5");
    refused(
        "1 1\n2 5\n3 9",
        "line 3, column 3: snake 1 goes from 3 to 9, but a snake must go down",
    );
    refused("1 1\n2 5\n9 9", "line 3, column 3: snake 1 goes from 9 to 9");
    refused("1 1\n5 9\n5 2", "line 3, column 1: square 5 is repeated");
    refused(
        "1 1\n5 9\n9 2",
        "line 3, column 1: square 9 ends one jump and starts another; the statement is ambiguous",
    );
    refused("1 1\n5 9\n8 5", "line 3, column 3: square 5 ends one jump and starts another");
    refused("1 1\n2 5\n9 5", "line 3, column 3: square 5 is repeated");
    refused(
        "\n1 6 2 3 50 4 51 5 52 6 53 7 54 8 55 9",
        "line 2, column 1: square 100 is unreachable",
    );
}

#[test]
fn a_malformed_row_of_balloons_is_refused_with_its_place_and_rule() {
    let refused = refused::<LastBalloon>;
    refused("4\n5 7 6 7", "line 2, column 7: 7 is repeated from balloon 2");
    refused("[5, 7,5]", "line 1, column 7: 5 is repeated from balloon 1");
    refused(
        "1\n1000000001",
        "line 2, column 1: number 1 of 1 must be from -1,000,000,000 to 1,000,000,000",
    );
    refused("[-1000000001]", "line 1, column 2: number 1 must be from");
    refused("[]", "line 1, column 2: expected number 1, found `]`");
    refused("[1 2]", "line 1, column 4: expected `,` or `]`");
    refused("[1,2", "line 1, column 5: expected `,` or `]`");
    refused("[1] 2", "line 1, column 5: too many numbers");
    let longest: Vec<i64> = (0..=1_000_000).collect();
    assert!(format!("{:?}", &longest[1..]).parse::<LastBalloon>().is_ok());
    refused(
        &format!("{longest:?}"),
        "line 1, column 7888892: the list may hold 1,000,000 numbers at most",
    );
}

#[test]
fn a_repeat_is_found_anywhere_in_a_long_row() {
    let numbers: Vec<i64> = (0..50_000).map(|at| at * 39_983 % 1_999_993 - 1_000_000).collect();
    for (first, again) in [(0, 1), (0, 49_999), (31_000, 31_777), (49_998, 49_999)] {
        let mut numbers = numbers.clone();
        numbers[again] = numbers[first];
        let text = format!("50000\n{}", row(&numbers).replace(' ', "\n"));
        let message = format!(
            "line {}, column 1: {} is repeated from balloon {}",
            again + 2,
            numbers[first],
            first + 1
        );
        refused::<LastBalloon>(&text, &message);
    }
}

#[test]
fn a_well_formed_input_need_not_meet_the_constraints() {
    assert_eq!(BalloonRing::prepared("rank-select", "3\n5000000001 1 1")(), Some(vec![1, 2, 3]));
    assert_eq!(LastBalloon::prepared("running-minima", "3\n1 9000000000 2")(), Some(2));
    for solver in SnakesLadders::correct_solvers() {
        assert_eq!(SnakesLadders::prepared(solver, "2 1\n2 50\n3 50\n60 50")(), Some(10));
        assert_eq!(SnakesLadders::prepared(solver, "0 0")(), Some(17));
    }
}

#[test]
fn the_fast_scanner_reads_as_the_plain_reader_does() {
    let usual = [
        "7",
        "-1",
        "42",
        "1000000",
        "-999999999",
        "12345678",
        "123456789012345",
        "-000000000000012",
    ];
    let odd = [
        "+5",
        "\u{2212}3",
        "-",
        "1-",
        "--1",
        "1234567890123456",
        "-9223372036854775808",
        "9:",
        "/",
        "1\x002",
        "é",
    ];
    let blanks = [" ", " ", " ", " ", "\n", "\r\n", "\t", "   "];
    let odd_blanks = ["\u{A0}", "\x0B", "\x0C", "\x1A", "\x01"];
    let mut source = Gen::from_size_and_seed(1, 0);
    let odds: Vec<usize> = (0..150).collect();
    for len in (0..6000).map(|round| round % 300) {
        let mut pick = |usual: &[&'static str], odd: &[&'static str]| {
            let choices = if source.choose(&odds) == Some(&0) { odd } else { usual };
            *source.choose(choices).unwrap()
        };
        let text: String =
            (0..len).flat_map(|_| [pick(&usual, &odd), pick(&blanks, &odd_blanks)]).collect();
        fuzz_readers(text.as_bytes());
        fuzz_readers(format!("{len} {text}").as_bytes());
    }
}
