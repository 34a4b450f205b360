//! Judge text as people save it, and every way that it can be wrong.

use crate::builtin::{BalloonRing, Builtin, LastBalloon, SnakesLadders, UnfairPuzzle};
use crate::internal::Shipped;
use crate::text::{Reader, Rules, joined};

#[track_caller]
fn refused<P: Builtin>(text: &str, message: &str) {
    let error = P::parse(text.as_bytes()).err().expect("a refusal").to_string();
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
    refused("0 1\n9 3", "line 1, column 1: the number of ladders must be from 1 to 15");
    refused("1 16", "line 1, column 3: the number of snakes must be from 1 to 15");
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
        "\n\n1 6 2 3 50 4 51 5 52 6 53 7 54 8 55 9",
        "line 3, column 1: square 100 is unreachable",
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
}

#[test]
fn a_list_has_a_limit_too() {
    let read = |text| Reader::new(text).list(2, "number", 0..=9).unwrap().map(|row| row.values);
    assert_eq!(read("[1,2]"), Ok(vec![1, 2]));
    let error = read("[1,2,3]").unwrap_err().to_string();
    assert_eq!(error, "line 1, column 6: the list may hold 2 numbers at most");
    assert_eq!([Rules::Judge.largest(5), Rules::WellFormed.largest(5)], [5, 10_000_000]);
}

#[test]
fn utf_16_reads_either_way_round_and_damage_is_placed() {
    let read = |bytes: &[u8]| BalloonRing::parse(bytes).map_err(|error| error.to_string());
    assert_eq!(read(b"\xFF\xFE1\0\n\0\x12\x221\0"), read(b"1 -1"));
    assert_eq!(read(b"\xFE\xFF\x001\0\n\x22\x12\x001"), read(b"1 -1"));
    for (bytes, start) in [
        (&b"\xFF\xFE1\0\n\x001"[..], "line 2, column 1: the text here is not UTF-16LE"),
        (b"\xFF\xFE1\0\0\xD8 \0", "line 1, column 2: the text here is not UTF-16LE"),
        (b"\xEF\xBB\xBF1 \xB0", "line 1, column 3: the text here is not UTF-8"),
    ] {
        assert!(read(bytes).unwrap_err().starts_with(start), "{start}");
    }
}

#[test]
fn a_repeat_is_found_anywhere_in_a_long_row() {
    let numbers: Vec<i64> = (0..5000).map(|at| at * 39_983 % 1_999_993 - 1_000_000).collect();
    for (first, again) in [(0, 1), (0, 4999), (3100, 3177), (4998, 4999)] {
        let mut numbers = numbers.clone();
        numbers[again] = numbers[first];
        let text = format!("5000\n{}", joined(&numbers).replace(' ', "\n"));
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
