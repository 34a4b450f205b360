//! The solvers alone, on inputs that are already read: `cargo bench --bench solvers`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use banrye::Instance;
use banrye::internal::Shipped;
use banrye::problems::{BalloonRing, LastBalloon, SnakesLadders, UnfairPuzzle};
use criterion::Criterion;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Benchmarks a solver on all of `texts`, and returns its mean time.
fn measure<P: Shipped>(
    criterion: &mut Criterion,
    solver: &str,
    label: &str,
    texts: &[String],
) -> f64 {
    let runs: Vec<_> = texts.iter().map(|text| P::prepared(solver, text)).collect();
    let (mut spent, mut rounds) = (Duration::ZERO, 0);
    criterion.bench_function(&format!("{}/{solver}/{label}", P::NAME), |bencher| {
        bencher.iter_custom(|count| {
            let started = Instant::now();
            (0..count).for_each(|_| runs.iter().for_each(|run| drop(black_box(run()))));
            let took = started.elapsed();
            (spent, rounds) = (spent + took, rounds + count);
            took
        });
    });
    spent.as_secs_f64() / rounds as f64
}

fn row(numbers: impl Iterator<Item = i64>) -> String {
    numbers.map(|number| format!("{number} ")).collect()
}

fn main() {
    let mut criterion =
        Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(500));
    criterion = criterion.measurement_time(Duration::from_secs(2)).configure_from_args();
    let mut rng = Pcg64Mcg::seed_from_u64(1);

    let moves = (0..100_000).map(|_| (rng.next_u32() % 200_000) as i64 - 100_000);
    let ring = [format!("100000 {}", row(moves.map(|step| step + i64::from(step >= 0))))];
    let [linked, ranked] = ["linked-ring", "rank-select"]
        .map(|solver| measure::<BalloonRing>(&mut criterion, solver, "N = 10^5", &ring));

    let board = |_| {
        let mut bytes = [0; 100];
        rng.fill_bytes(&mut bytes);
        Instance::<SnakesLadders>::from_bytes(&bytes).to_string()
    };
    let boards: Vec<String> = (0..1000).map(board).collect();
    let [queue, bitset] = ["bfs", "bitset-frontier"]
        .map(|solver| measure::<SnakesLadders>(&mut criterion, solver, "1000 boards", &boards));

    // Multiplying by a number that shares no factor with the length scatters a row.
    let scattered = || (0..1_000_000).map(|at| at * 618_031 % 1_000_000 + 1);
    let puzzle = [format!("1000000 {} {}", row(scattered()), row(scattered().rev()))];
    measure::<UnfairPuzzle>(&mut criterion, "rotation-check", "n = 10^6", &puzzle);
    let balloons = [format!("1000000 {}", row(scattered()))];
    measure::<LastBalloon>(&mut criterion, "running-minima", "n = 10^6", &balloons);

    println!("rank-select is {:.0} times as fast as linked-ring (target: 100)", linked / ranked);
    println!("bitset-frontier is {:.1} times as fast as bfs (target: over 1)", queue / bitset);
}
