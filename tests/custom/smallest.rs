//! The size of the smallest input that refutes each example's `wrong.py`. A line here gives a
//! folder of `examples/problems` all the tests of `examples.rs`.

pub const SMALLEST: &[(&str, u64)] = &[
    ("best-average", 5),    // 3 2 / 1 0 1
    ("brackets", 5),        // 2 / 1 / ( / 1 / )
    ("carries", 6),         // 1 9 / 0 9 / 0 0
    ("cheapest-offer", 12), // 6 / 1 1 / 1 1 / 2 1 / 2 1 / 1 2 / 3
    ("fewest-swaps", 5),    // 4 / 2 3 4 1
    ("islands", 8),         // 2 3 / #.# / ###
    ("maze", 6),            // 2 2 / .S / G.
    ("nearest-well", 5),    // 4 / 0 1 1 0
    ("no-neighbours", 5),   // 4 / 2 1 1 2
    ("occurrences", 8),     // aabaa / aaa
    ("range-sums", 12),     // 1 3 / 0 / 1 1 1 / 1 1 0 / 2 1 1
    ("shortest-path", 11),  // 3 3 / 1 2 1 / 2 3 1 / 1 3 3
    ("tree-diameter", 11),  // 6 / 1 2 / 2 3 / 2 4 / 3 5 / 4 6
    ("two-sum", 4),         // 2 2 / 1 2
];
