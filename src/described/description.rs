//! From the text of a description to its inputs.

use std::ops::RangeInclusive;
use std::sync::Mutex;

use anyhow::{Result, anyhow, ensure};

use super::Described;
use crate::api::wish_within;
use crate::base::rng::Rng;
use crate::base::sync::lock;
use crate::describe::file::{self, Mistake, Source, one_or_more};
use crate::input::Domain;
use crate::search::{Case, Input};
use crate::text::{printable, unix_text};

/// Keys for rules that the notation does not state. An input that broke one of those rules could
/// accuse a correct solver.
const UNENFORCED: [&str; 2] = ["validator", "unread"];
/// How many wishes in a row may come to nothing.
const TRIES: usize = 200;

/// The inputs of `P`. Each description is read once, and kept.
pub(super) fn domain<P: Described>() -> Result<&'static Domain> {
    static KNOWN: Mutex<Vec<(&str, &Domain)>> = Mutex::new(Vec::new());
    let mut known = lock(&KNOWN);
    let domain = match known.iter().find(|(text, _)| *text == P::DESCRIPTION) {
        Some(&(_, domain)) => domain,
        None => {
            let domain = &*Box::leak(Box::new(parse(P::DESCRIPTION)?));
            known.push((P::DESCRIPTION, domain));
            domain
        }
    };
    ensure!(
        domain.smallest() <= P::REACH,
        "the oracle reaches no input: REACH is {}, and the smallest input has size {}",
        P::REACH,
        domain.smallest()
    );
    Ok(domain)
}

fn parse(text: &str) -> Result<Domain> {
    let source = Source::new(unix_text(text.as_bytes())?);
    let place = |it: &Mistake| printable(&format!("the description, {}", source.placed(it)));
    let (domain, warnings) = notation(&source).map_err(|first| {
        anyhow!(Vec::from_iter([&first].into_iter().chain(&first.others).map(place)).join("\n"))
    })?;
    warnings.iter().for_each(|warning| eprintln!("warning: {}", place(warning)));
    Ok(domain)
}

fn notation(source: &Source) -> Result<(Domain, Vec<Mistake>), Mistake> {
    let table = source.table()?;
    let notation = file::notation(source, &table)?;
    for key in UNENFORCED {
        if let Some(value) = table.get(key).filter(|value| !one_or_more(value).is_empty()) {
            let message = format!("the library cannot hold inputs to `{key}`");
            return Err(Mistake::at(value, message)
                .help("state its rules as constraints or steps, and remove the key"));
        }
    }
    notation.ok_or_else(|| Mistake::new(None, "the key `input` is missing"))
}

/// A random input that the oracle reaches, mostly a small one, and about within `sizes`.
pub(super) fn generate<P: Described>(
    domain: &Domain,
    sizes: RangeInclusive<usize>,
    rng: &mut Rng,
) -> Result<Input> {
    let mut made = (0..TRIES).filter_map(|_| domain.small(wish_within(sizes.clone(), rng)));
    made.find(|input| input.size() <= P::REACH)
        .ok_or_else(|| anyhow!("no input could be made within REACH, which is {}", P::REACH))
}

/// The sizes up to `most` that the oracle reaches, or else the smallest.
pub(super) fn sizes<P: Described>(domain: &Domain, most: usize) -> RangeInclusive<usize> {
    domain.smallest()..=most.min(P::REACH).max(domain.smallest())
}
