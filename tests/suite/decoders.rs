//! Fuzzer bytes. The golden values here are a promise: saved crash files must keep their meaning.

use std::fs;
use std::path::Path;

use arbitrary::{Arbitrary, Unstructured};
use banrye::Instance;
use banrye::problems::{BalloonRing, LastBalloon, SnakesLadders, UnfairPuzzle};

use crate::{Parsed, for_each_problem};

for_each_problem!(any_bytes_give_a_valid_and_mostly_small_input, the_seed_corpus_decodes);

/// Byte strings of many lengths that depend on nothing that could change, some with long runs.
fn noise() -> impl Iterator<Item = Vec<u8>> {
    (0..3000u32).map(|seed| {
        let blocks = (0..seed % 97)
            .flat_map(|block| sha1_smol::Sha1::from(format!("{seed} {block}")).digest().bytes());
        blocks
            .map(|byte| if seed % 3 == 0 && byte % 4 != 0 { 0 } else { byte })
            .skip(seed as usize % 7)
            .collect()
    })
}

fn decoded<P: Parsed>(bytes: &[u8]) -> String {
    format!("{:?}", Instance::<P>::arbitrary_take_rest(Unstructured::new(bytes)).unwrap())
}

fn digest<P: Parsed>() -> String {
    sha1_smol::Sha1::from(noise().map(|bytes| decoded::<P>(&bytes)).collect::<String>())
        .digest()
        .to_string()
}

#[test]
fn no_bytes_give_the_simplest_input() {
    assert_eq!(decoded::<BalloonRing>(b""), "1\n1\n");
    assert_eq!(decoded::<UnfairPuzzle>(b""), "1\n1\n1\n");
    assert_eq!(decoded::<SnakesLadders>(b""), "1 1\n2 3\n5 4\n");
    assert_eq!(decoded::<LastBalloon>(b""), "1\n0\n");
}

#[test]
fn bytes_decode_as_they_always_have() {
    let bytes = b"\x03banrye \xF0\x9F\x8E\x88 frozen";
    assert_eq!(decoded::<BalloonRing>(bytes), "4\n2 -1 4 2\n");
    assert_eq!(decoded::<UnfairPuzzle>(bytes), "4\n3 2 4 1\n4 2 3 1\n");
    assert_eq!(decoded::<SnakesLadders>(bytes), "3 2\n3 22\n85 96\n57 81\n27 16\n86 49\n");
    assert_eq!(decoded::<LastBalloon>(bytes), "4\n-110 -101 159 126\n");
    assert_eq!(digest::<BalloonRing>(), "b46816199946c127f6e3988fc6b40a7972547910");
    assert_eq!(digest::<UnfairPuzzle>(), "5d1345a301b86f102309b35abb0d6f9cd0fe72fc");
    assert_eq!(digest::<SnakesLadders>(), "a7f4215300e4b4d43355f20696c9a5df052b71e6");
    assert_eq!(digest::<LastBalloon>(), "02f60f1e14528c715c04fe42c5c589cb44f5e60c");
}

fn any_bytes_give_a_valid_and_mostly_small_input<P: Parsed>() {
    let size = |bytes: Vec<u8>| decoded::<P>(&bytes).parse::<P>().unwrap().size();
    let sizes: Vec<usize> = noise().map(size).collect();
    assert!(sizes.iter().filter(|&&size| size <= 13).count() > sizes.len() * 8 / 10);
    let largest = (0..=255).map(|second| size(vec![255, second])).max();
    assert_eq!(largest, Some(256.min(*P::SIZES.end())));
}

fn the_seed_corpus_decodes<P: Parsed>() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/corpus").join(P::NAME);
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/regressions").join(P::NAME);
    let sample: P = fs::read_to_string(cases.join("sample-1.in")).unwrap().parse().unwrap();
    let seed = fs::read(folder.join("seed-sample-1")).unwrap();
    assert_eq!(*Instance::<P>::from_bytes(&seed), sample);
}
