//! What holds for random descriptions, and for random damage to real ones.

use std::collections::HashSet;

use super::{generate, parse};
use crate::base::rng::Rng;
use crate::describe::notation::exercise;
use crate::input::Domain;
use crate::search::{Case, Input, Source, shrink_while};

/// Parts of a format that follow `N M`, each with constraints that it needs and others that it may
/// have. `@` stands for an upper bound.
const PARTS: [(&str, &str, &[&str]); 10] = [
    (
        "X Y",
        "0 <= X, Y <= @",
        &["X < Y", "X + Y <= N", "X % 2 = 1", "X * Y >= M", "X != Y", "X = 0 or Y = 0"],
    ),
    (
        "A_1 ... A_N",
        "1 <= A_i <= @",
        &[
            "distinct(A)",
            "A_i < A_{i+1}",
            "A_i >= A_{i+1}",
            "sum(A) <= 2N + 3",
            "sum(A) = N + M",
            "A_1 = 1",
            "A_i != A_{i+1}",
            "A_i <= i",
            "A_i != 2",
            "count(A, 1) >= 1",
        ],
    ),
    ("P_0 ... P_{N-1}", "permutation(P)", &["P_i >= 0", "P_i != i", "P_0 != 1"]),
    (
        "u_1 v_1 w_1 / : / u_M v_M w_M",
        "1 <= u_i, v_i <= N / |w_i| <= @",
        &[
            "tree(u, v)",
            "simple(u, v)",
            "connected(u, v)",
            "dag(u, v)",
            "simple_directed(u, v)",
            "u_i < v_i",
            "distinct(u, v)",
            "distinct(w)",
        ],
    ),
    (
        "S",
        "S in [ab] / 1 <= |S| <= 6",
        &["|S| = N", "S_i != S_{i+1}", "count(S, \"a\") = 1", "S is a palindrome", "S_1 = \"b\""],
    ),
    (
        "G_1 / : / G_N",
        "G_i in [.#S] / |G_i| = M + 1",
        &["count(G, \"S\") = 1", "distinct(G)", "G_{1,1} = \".\"", "count(G_i, \"#\") <= 1"],
    ),
    (
        "K_1 B_{1,1} ... B_{1,K_1} / : / K_N B_{N,1} ... B_{N,K_N}",
        "0 <= K_i <= 4 / 1 <= B_{i,j} <= @",
        &[
            "sum(K) <= 5",
            "sum(K) = M",
            "K_i <= M",
            "B_{i,j} < B_{i,j+1}",
            "distinct(B)",
            "B_{i,j} != B_{i,k} (j != k)",
            "B_{i,j} != i",
        ],
    ),
    (
        "D_{1,1} ... D_{1,N} / : / D_{N,1} ... D_{N,N}",
        "0 <= D_{i,j} <= @",
        &["D_{i,j} = D_{j,i}", "D_{i,i} = 0", "D_{i,j} <= D_{i+1,j}", "sum(D) >= 1"],
    ),
    (
        "L_1 R_1 / : / L_M R_M",
        "0 <= L_i <= R_i <= @",
        &["R_i < L_{i+1}", "L_i < R_i", "distinct(L)", "L_i != R_j", "R_i - L_i <= 1"],
    ),
    (
        "query_1 / : / query_M",
        "1 <= l <= r <= N / 0 <= x <= @",
        &["l < r", "queries(2) >= 1", "distinct(x)", "sum(x) <= 4"],
    ),
];

fn random_description(rng: &mut Rng) -> (String, String) {
    let mut format = "N M".to_owned();
    let mut constraints = format!(
        "1 <= N <= {} / {} <= M <= {}",
        rng.pick(&[2, 5, 40]),
        rng.index(2),
        rng.pick(&["3", "N", "50"])
    );
    let mut parts = PARTS;
    rng.shuffle(&mut parts);
    for (lines, needed, optional) in &parts[..rng.size(1..=2)] {
        format += &format!(" / {lines}");
        constraints +=
            &format!(" / {}", needed.replace('@', rng.pick(&["2", "N", "M + 1", "10^9", "10^18"])));
        (0..rng.index(3)).for_each(|_| constraints += &format!(" / {}", rng.pick(optional)));
    }
    let has_queries = format.contains("query");
    if rng.one_in(4) {
        format = format!("T / case_1 / : / case_T where case = {format}");
        constraints += rng.pick(&[" / 1 <= T <= 3", " / 1 <= T <= 20 / sum(N) <= 40"]);
    }
    (format + if has_queries { " where query = 1 x | 2 l r | 3" } else { "" }, constraints)
}

#[track_caller]
fn assert_valid(notation: &Domain, input: &Input) {
    assert_eq!(notation.read(input.as_str()).as_ref(), Ok(input));
    assert!(input.size() >= *notation.sizes().unwrap().start(), "{input:?}");
}

#[test]
fn whatever_is_generated_enumerated_or_shrunk_is_valid() {
    let (mut parsed, mut wishes, mut misses) = (0, 0, 0);
    for seed in 0..400 {
        let mut rng = Rng::new(seed);
        let (format, constraints) = random_description(&mut rng);
        let notation = match parse(&format, &constraints) {
            Ok(notation) => notation,
            Err(error) if error.message.starts_with("no input") => continue,
            Err(error) => panic!("{format} with {constraints}: {error:?}"),
        };

        let sizes = notation.sizes().unwrap();
        let wished = (0..30)
            .map(|turn| (if turn < 28 { sizes.start() + turn / 2 } else { *sizes.end() }, turn));
        let inputs: Vec<Input> =
            wished.filter_map(|(size, turn)| generate(&notation, size, turn as u64)).collect();
        (parsed, wishes, misses) = (parsed + 1, wishes + 30, misses + 30 - inputs.len());
        inputs.iter().for_each(|input| assert_valid(&notation, input));
        for size in sizes.clone().take(4) {
            let Some(all) = notation.enumerate(size, 300) else { break };
            let listed: HashSet<String> = all
                .cases
                .inspect(|input| assert_valid(&notation, input))
                .map(|input| input.as_str().to_owned())
                .collect();
            let left_out = inputs
                .iter()
                .find(|input| input.size() == size && !listed.contains(input.as_str()));
            assert!(
                !all.complete || left_out.is_none(),
                "{format} with {constraints} leaves out {left_out:?}"
            );
        }
        if let Some(input) = inputs.get(20) {
            shrink_while(input.clone(), &notation, |input| {
                assert_valid(&notation, input);
                rng.one_in(4)
            });
        }
    }
    assert!(
        parsed >= 360 && misses * 100 <= wishes,
        "{parsed} parsed; {misses} of {wishes} wishes came to nothing"
    );
}

/// The validator knows nothing of the plan, so an input that it takes and a complete enumeration
/// lacks would show a plan that rules out too much.
#[test]
fn a_complete_enumeration_has_every_valid_neighbour_of_its_inputs() {
    let mut neighbours = 0;
    for seed in 1000..1400 {
        let (format, constraints) = random_description(&mut Rng::new(seed));
        let Ok(notation) = parse(&format, &constraints) else { continue };
        for size in notation.sizes().unwrap().take(6) {
            let Some(all) = notation.enumerate(size, 300).filter(|all| all.complete) else { break };
            let listed: HashSet<String> =
                all.cases.map(|input| input.as_str().to_owned()).collect();
            for text in &listed {
                let changed = text
                    .match_indices(|cell: char| cell.is_alphanumeric() || ".#".contains(cell))
                    .flat_map(|(at, _)| {
                        "01234ab.#S"
                            .chars()
                            .map(move |other| format!("{}{other}{}", &text[..at], &text[at + 1..]))
                    });
                for input in changed
                    .filter_map(|text| notation.read(&text).ok())
                    .filter(|input| input.size() == size)
                {
                    assert!(
                        listed.contains(input.as_str()),
                        "{format} with {constraints} leaves out {input:?}"
                    );
                    neighbours += 1;
                }
            }
        }
    }
    assert!(neighbours > 10_000, "{neighbours}");
}

#[test]
fn damaged_statements_never_panic() {
    let statements: Vec<&str> = include_str!("statements.txt").split("\n== ").skip(1).collect();
    let rng = &mut Rng::new(0);
    for _ in 0..1500 {
        let lines = rng
            .pick(&statements)
            .lines()
            .skip(1)
            .filter(|line| !line.starts_with("ok: ") && !line.starts_with("no: "));
        let text = lines
            .map(|line| if line.starts_with("--") { "---" } else { line })
            .collect::<Vec<_>>()
            .join("\n");
        let mut characters: Vec<char> = text.replace("10^", "2^").chars().collect();
        for _ in 0..rng.size(1..=3) {
            let (from, to) = (rng.index(characters.len()), rng.index(characters.len()));
            match rng.index(3) {
                0 => drop(characters.remove(from)),
                1 => characters[to] = characters[from],
                _ => characters.insert(
                    to,
                    rng.pick(&['0', 'i', '_', '-', '(', '|', '\n', '≠', '\u{200B}', 'N', ',']),
                ),
            }
        }
        exercise(&characters.into_iter().collect::<String>());
    }
}
