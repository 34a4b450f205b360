//! Cases until a slip shows. `SEEDS` (5) and `CASES` (100,000) set the effort.

use std::panic;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use banrye::Settings;
use banrye::described::{self, Valid};
use quickcheck::{Arbitrary, Gen};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::problem::{Dice, Solver, Textbook, Visitor};
use crate::{geometric_mean, held_out, names, setting, tuning};

/// From the plain generator's cases on, a slip counts as hard.
const HARD: f64 = 300.0;

/// For each seed, the cases until the slip showed.
type Runs = Vec<Option<u64>>;

struct Table<'a> {
    filter: &'a str,
    seeds: u64,
    cases: u64,
    /// The plain generator's, the search's and quickcheck's.
    rows: Vec<[Runs; 3]>,
}

pub fn run(filter: &str) {
    panic::set_hook(Box::new(|_| {}));
    let (seeds, cases) = (setting("SEEDS", 5), setting("CASES", 100_000));
    let mut table = Table { filter, seeds, cases, rows: Vec::new() };
    println!("| Slip | Plain generator | `check` | quickcheck |\n|---|--:|--:|--:|");
    tuning::each(&mut table);
    held_out::each(&mut table);
    for (engine, name) in [(1, "`check`"), (2, "quickcheck")] {
        let found = table.rows.iter().filter(|row| row[0].iter().any(Option::is_some));
        let means = Vec::from_iter(found.map(|row| [0, engine].map(|it| table.mean(&row[it]))));
        let ratio = |[plain, own]: &[f64; 2]| own / plain;
        let worst = means.iter().filter(|it| it[0] > HARD).map(ratio).fold(0.0, f64::max);
        let is_found = |row: &&[Runs; 3], engine: usize| row[engine].iter().any(Option::is_some);
        let only = |one, other| {
            table.rows.iter().filter(|row| is_found(row, one) && !is_found(row, other)).count()
        };
        println!(
            "\n{name}: {:.2} of the plain generator's cases on the {} slips that that finds, and \
             {worst:.2} at worst where it takes over {HARD}. It misses {} of them, and finds {} more.",
            geometric_mean(&Vec::from_iter(means.iter().map(ratio))),
            means.len(),
            only(0, engine),
            only(engine, 0)
        );
    }
}

impl Table<'_> {
    /// Geometric, with a miss counted as the whole budget.
    fn mean(&self, runs: &Runs) -> f64 {
        geometric_mean(&Vec::from_iter(runs.iter().map(|it| it.unwrap_or(self.cases) as f64)))
    }

    fn cell(&self, runs: &Runs) -> String {
        match runs.iter().filter(|it| it.is_none()).count() {
            0 => format!("{:.0}", self.mean(runs)),
            missed if missed == runs.len() => "missed".to_owned(),
            missed => format!("{:.0}, missed by {missed}", self.mean(runs)),
        }
    }
}

impl Visitor for Table<'_> {
    fn visit<P: Textbook>(&mut self) {
        for &(slip, solver) in P::BUGS {
            let name = format!("{}/{slip}", names::<P>().2);
            if name.contains(self.filter) {
                let row = [plain, search, property].map(|engine| {
                    Runs::from_iter((1..=self.seeds).map(|seed| engine(solver, seed, self.cases)))
                });
                println!("| {name} | {} |", row.each_ref().map(|it| self.cell(it)).join(" | "));
                self.rows.push(row);
            }
        }
    }
}

/// The correct solver stands in for the oracle, which is slower.
fn shows<P: Textbook>(slip: Solver<P>, input: &P) -> bool {
    let is_wrong = || slip(input) != input.solve();
    input.reaches() && panic::catch_unwind(panic::AssertUnwindSafe(is_wrong)).unwrap_or(true)
}

fn plain<P: Textbook>(slip: Solver<P>, seed: u64, cases: u64) -> Option<u64> {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let mut draw =
        |least: i64, most: i64| least + (rng.next_u64() % (most.abs_diff(least) + 1)) as i64;
    (1..=cases).find_map(|case| {
        let input = P::random(&mut Dice(&mut draw));
        shows(slip, &input).then(|| {
            input.text().parse::<Valid<P>>().expect("the plain generator makes valid inputs");
            case
        })
    })
}

fn search<P: Textbook>(slip: Solver<P>, seed: u64, cases: u64) -> Option<u64> {
    let has_shown = AtomicBool::new(false);
    // Once the slip has shown, every input fails, so that no time goes on shrinking.
    let solver = |input: &P| {
        assert!(!has_shown.fetch_or(shows(slip, input), Relaxed));
        slip(input)
    };
    let settings = Settings::default().seed(seed).cases(cases).max_size(P::REACH).jobs(1);
    let report = described::check_with(&settings, solver).expect("the problem is sound");
    report.counterexample.map(|_| report.cases)
}

fn property<P: Textbook>(slip: Solver<P>, seed: u64, cases: u64) -> Option<u64> {
    let mut source = Gen::from_size_and_seed(P::REACH, seed);
    (1..=cases).find(|_| shows(slip, &*Valid::<P>::arbitrary(&mut source)))
}
