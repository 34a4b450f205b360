//! Every public item, as code written against a release may use it. Most of the test is that this
//! compiles. Add to it, and change nothing.

use std::fmt::{self, Debug, Display};
use std::ops::{Deref, RangeInclusive};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::Command;
use std::str::FromStr;
use std::time::Duration;

use banrye::problems::{BalloonRing, LastBalloon, SnakesLadders, UnfairPuzzle};
use banrye::{
    Choices, Counterexample, Error, Instance, Problem, Report, Settings, TextError, Verdict,
};
use banrye_oracles::{OutOfReach, balloon_ring, last_balloon, snakes_ladders, unfair_puzzle};
use serde_json::Value;

macro_rules! implements {
    ($($type:ty: [$($bounds:tt)+];)+) => {$(
        const _: fn() = {
            fn has<T: Send + Sync + Unpin + $($bounds)+>() {}
            has::<$type>
        };
    )+};
}

implements! {
    BalloonRing: [Problem<Answer = Vec<u32>> + FromStr<Err = TextError> + Debug + Eq];
    UnfairPuzzle: [Problem<Answer = bool> + FromStr<Err = TextError> + Debug + Eq];
    SnakesLadders: [Problem<Answer = u32> + FromStr<Err = TextError> + Debug + Eq];
    LastBalloon: [Problem<Answer = usize> + FromStr<Err = TextError> + Debug + Eq];
    Instance<Digits>: [Clone + Debug + Deref<Target = Digits> + quickcheck::Arbitrary];
    Instance<Digits>: [for<'a> arbitrary::Arbitrary<'a>];
    Choices<'static>: [Sized];
    Settings: [Clone + Debug + Default + UnwindSafe + RefUnwindSafe];
    Report: [Clone + Debug + Display + UnwindSafe + RefUnwindSafe];
    Counterexample: [Clone + Debug + Display + UnwindSafe + RefUnwindSafe];
    Verdict: [Copy + Debug + Display + Eq];
    Error: [std::error::Error];
    TextError: [std::error::Error + Clone + Eq];
    OutOfReach: [std::error::Error + Copy + Eq];
}

type Pairs = [(u8, u8)];
type Reached<T> = Result<T, OutOfReach>;

const _: fn(&BalloonRing) -> &[i64] = BalloonRing::moves;
const _: fn(&LastBalloon) -> &[i64] = LastBalloon::numbers;
const _: [fn(&UnfairPuzzle) -> &[u32]; 2] = [UnfairPuzzle::first, UnfairPuzzle::second];
const _: [fn(&SnakesLadders) -> &Pairs; 2] = [SnakesLadders::ladders, SnakesLadders::snakes];

const _: fn(&[i64]) -> Reached<Vec<u32>> = balloon_ring::popped_flags;
const _: fn(&[u32], &[u32]) -> Reached<bool> = unfair_puzzle::closure;
const _: fn(&[u32], &[u32]) -> bool = unfair_puzzle::neighbour_pairs;
const _: fn(&Pairs) -> Option<u32> = snakes_ladders::occupied_squares;
const _: fn(&[i64]) -> Reached<usize> = last_balloon::every_game;
const _: fn(&[i64]) -> Reached<usize> = last_balloon::both_sides;
const _: fn(&[i64]) -> usize = last_balloon::smallest_first;

/// A problem with every item that one may have, and no more.
#[derive(Clone)]
struct Digits(Vec<i64>);

impl Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|digit| write!(f, "{digit}"))
    }
}

impl Problem for Digits {
    type Answer = i64;
    const SIZES: RangeInclusive<usize> = 1..=9;

    fn draw(size: usize, choices: &mut Choices<'_>) -> Self {
        let first: usize = choices.index(2);
        Self((0..size).map(|_| first as i64 + choices.int(0..=2)).collect())
    }

    fn size(&self) -> usize {
        self.0.len()
    }

    fn oracle(&self) -> i64 {
        self.0.iter().sum()
    }

    fn show(sum: &i64) -> String {
        format!("sum {sum}")
    }
}

#[test]
fn a_report_has_its_fields() -> Result<(), Error> {
    let hour = Duration::from_secs(3600);
    let settings = Settings::default().seed(7u64).time(hour).cases(500u64).max_size(5usize);
    let report = banrye::check_with::<Digits>(&settings.jobs(1usize), |digits| digits.0[0])?;
    let Report { verdict, cases, seed, exhaustive_up_to, largest_size, counterexample, .. } =
        report;
    assert_eq!((verdict, seed, exhaustive_up_to), (Verdict::WrongAnswer, 7u64, 1usize));
    assert!((1..=500u64).contains(&cases) && (2..=5usize).contains(&largest_size));
    let Counterexample { input, size, expected, actual, reason, proven_smallest, .. } =
        counterexample.unwrap();
    assert_eq!([input, actual, reason], ["01", "sum 0", ""]);
    assert_eq!((size, expected, proven_smallest), (2usize, Some("sum 1".to_owned()), true));
    assert_eq!(banrye::check::<Digits>(|_| 0)?.counterexample.unwrap().input, "1");
    Ok(())
}

#[test]
fn an_instance_decodes_shrinks_and_is_solved() {
    let instance = Instance::<Digits>::from_bytes(b"\x04banrye");
    assert_eq!(format!("{instance:?}"), "12012");
    instance.assert_solved_by(Digits::oracle);
    assert_eq!(instance.shrink_while(|digits: &Digits| digits.size() > 1).to_string(), "00");
    assert_eq!(banrye::enumerate::<Digits>(2).count(), 18);
    banrye::quickcheck::<Digits>(Digits::oracle);
}

mod described {
    use banrye::described::{self, Described, Valid, Values};

    use super::*;

    /// With every item that one may have.
    struct Number(u8);

    impl Described for Number {
        type Answer = u8;
        const DESCRIPTION: &str = "input = 'N'\nconstraints = '1 <= N <= 9'";
        const REACH: usize = 1;

        fn read(values: &Values) -> Self {
            Self(values.get::<u8>("N"))
        }
        fn oracle(&self) -> u8 {
            self.0
        }
        fn show(answer: &u8) -> String {
            answer.to_string()
        }
        fn reaches(&self) -> bool {
            true
        }
        fn accepts(&self, _: &u8, _: &u8) -> bool {
            false
        }
    }

    implements! {
        Valid<Number>: [Clone + Debug + Display + Deref<Target = Number> + quickcheck::Arbitrary];
        Valid<Number>: [FromStr<Err = Error>];
    }

    type Solver = fn(&Number) -> u8;
    type Fails = fn(&Number) -> bool;

    const _: fn(Solver) -> Result<Report, Error> = described::check;
    const _: fn(&Settings, Solver) -> Result<Report, Error> = described::check_with;
    const _: fn(Solver) = described::quickcheck;
    const _: fn(&'static str, Solver) = described::replay;
    const _: fn(Valid<Number>, Fails) -> Valid<Number> = Valid::shrink_while;
}

#[test]
fn verdicts_keep_their_names() {
    use Verdict::*;
    let all = [Passed, WrongAnswer, RuntimeError, TimeLimit, MemoryLimit, OutputLimit, Flaky];
    assert_eq!(
        all.map(|verdict| verdict.to_string()).join(" "),
        "passed wrong-answer runtime-error time-limit memory-limit output-limit flaky"
    );
}

#[test]
fn features_and_fuzz_targets_keep_their_names() {
    let packages = ["Cargo.toml", "fuzz/Cargo.toml"].map(|manifest| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1", "--manifest-path"]);
        let output = cargo.arg(manifest).output().unwrap();
        let workspace: Value = serde_json::from_slice(&output.stdout).unwrap();
        workspace["packages"].as_array().unwrap().clone()
    });
    let packages = packages.concat();
    let package = |name: &str| packages.iter().find(|it| it["name"] == name).unwrap();
    let features = &package("banrye")["features"];
    for (feature, implied) in [("default", "cli"), ("cli", "notation")] {
        assert!(features[feature].as_array().unwrap().contains(&implied.into()), "{feature}");
    }
    let targets = package("banrye-fuzz")["targets"].as_array().unwrap();
    for name in "balloon-ring unfair-puzzle snakes-ladders last-balloon readers notation statement described-ring".split(' ')
    {
        assert!(targets.iter().any(|target| target["name"] == name), "{name}");
    }
}
