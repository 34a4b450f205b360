//! Realistic slips in textbook algorithms, and how soon they are found:
//! `cargo bench --bench textbook -- PART [FILTER]`.
//!
//! | Part | Compares |
//! |---|---|
//! | `search` | Cases until each slip shows, beside the plain generator that a contestant would write |
//! | `fuzz` | Fuzz targets from the descriptions with ones that use `arbitrary` |
//! | `programs` | Cases until a hard bug in a program shows, with and without feedback |
//!
//! The filter is a part of a name such as `tuning/max-flow/no-reverse-edges`. Tune the search on
//! `tuning/` alone: `held_out/` is for the figure that gets published.

mod fuzz;
mod held_out;
mod problem;
mod programs;
mod search;
mod tuning;

use std::env;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let mut words = env::args().skip(1).filter(|word| !word.starts_with('-'));
    let (part, filter) = (words.next(), words.next().unwrap_or_default());
    match part.as_deref() {
        None | Some("search") => search::run(&filter),
        Some("fuzz") => fuzz::run(&filter)?,
        Some("programs") => programs::run(&filter)?,
        Some(other) => bail!("`{other}` is none of search, fuzz and programs"),
    }
    Ok(())
}

/// The type, the folder and the name of a problem: `max_flow::MaxFlow`, `tuning`, `tuning/max-flow`.
fn names<P: problem::Textbook>() -> (&'static str, &'static str, String) {
    let mut path = std::any::type_name::<P>().splitn(3, "::").skip(1);
    let (folder, own) = (path.next().unwrap_or_default(), path.next().unwrap_or_default());
    (own, folder, format!("{folder}/{}", P::NAME))
}

fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|it| it.ln()).sum::<f64>() / values.len() as f64).exp()
}

fn setting(variable: &str, default: u64) -> u64 {
    env::var(variable).map_or(default, |it| it.parse().expect("a setting is a whole number"))
}
