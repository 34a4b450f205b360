//! From the text of a description to its inputs.

use std::ops::RangeInclusive;
use std::sync::Mutex;

use anyhow::{Result, anyhow, bail, ensure};
use toml::de::DeValue;

use super::{Described, Valid};
use crate::api::wish_within;
use crate::base::rng::Rng;
use crate::base::sync::lock;
use crate::describe::file::{self, Mistake, OutputRules, Source, one_or_more};
use crate::input::Domain;
use crate::input::model::Table;
use crate::input::validate::Acceptance;
use crate::search::{Case, Source as _, Wish};
use crate::text::{printable, unix_text};

/// Keys for rules that the notation does not state. An input that broke one of those rules could
/// accuse a correct solver.
const UNENFORCED: [&str; 2] = ["validator", "unread"];
/// Keys by which several answers are right.
const LENIENT: [&str; 5] = ["tolerance", "checker", "several-answers", "any-order", "ignore-case"];
/// How many wishes in a row may come to nothing.
const TRIES: usize = 50;
/// How many inputs are made for one that the oracle reaches, but for one case in so many.
const REACH_TRIES: usize = 16;
const UNREACHED_ODDS: usize = 32;

struct Description {
    domain: Domain,
    leniency: Option<&'static str>,
    /// If they are enough to make an answer right.
    rules: Option<OutputRules>,
}

/// Each is read once, and kept.
fn description<P: Described>() -> Result<&'static Description> {
    static KNOWN: Mutex<Vec<(&str, &Description)>> = Mutex::new(Vec::new());
    let mut known = lock(&KNOWN);
    if let Some(&(_, description)) = known.iter().find(|(text, _)| *text == P::DESCRIPTION) {
        return Ok(description);
    }
    let description = Box::leak(Box::new(parse(P::DESCRIPTION)?));
    known.push((P::DESCRIPTION, description));
    Ok(description)
}

/// The key, if there is one, by which `P` has several right answers.
pub(super) fn leniency<P: Described>() -> Option<&'static str> {
    description::<P>().ok()?.leniency
}

/// The rules by which an answer of `P` is right, if it has them.
pub(super) fn acceptance<P: Described>() -> Option<&'static Acceptance> {
    description::<P>().ok()?.rules.as_ref().map(|it| &it.acceptance)
}

/// The inputs of `P`.
pub(super) fn domain<P: Described>() -> Result<&'static Domain> {
    let domain = &description::<P>()?.domain;
    ensure!(
        domain.smallest() <= P::REACH,
        "the oracle reaches no input: REACH is {}, and the smallest input has size {}; raise it",
        P::REACH,
        domain.smallest()
    );
    Ok(domain)
}

fn parse(text: &str) -> Result<Description> {
    let source = Source::new(unix_text(text.as_bytes())?);
    let place = |it: &Mistake| printable(&format!("the description, {}", source.placed(it)));
    let (description, warnings) = read(&source).map_err(|first| {
        anyhow!(Vec::from_iter([&first].into_iter().chain(&first.others).map(place)).join("\n"))
    })?;
    warnings.iter().for_each(|warning| eprintln!("warning: {}", place(warning)));
    Ok(description)
}

fn read(source: &Source) -> Result<(Description, Vec<Mistake>), Mistake> {
    let table = source.table()?;
    let notation = file::notation(source, &table)?;
    for key in UNENFORCED {
        if let Some(value) = table.get(key).filter(|value| !one_or_more(value).is_empty()) {
            let message = format!("the library cannot hold inputs to `{key}`");
            return Err(Mistake::at(value, message)
                .help("state its rules as constraints or steps, and remove the key"));
        }
    }
    let (domain, warnings) =
        notation.ok_or_else(|| Mistake::new(None, "the key `input` is missing"))?;
    let is_set = |key: &&str| {
        table.get(*key).is_some_and(|value| !matches!(value.get_ref(), DeValue::Boolean(false)))
    };
    let is_enough =
        |it: &OutputRules| it.has_rules && !["checker", "several-answers"].iter().any(is_set);
    let rules = OutputRules::read(source)?.filter(is_enough);
    Ok((Description { domain, leniency: LENIENT.into_iter().find(is_set), rules }, warnings))
}

/// An input of the wished size or, until the oracle reaches one, of ever smaller ones. Now and then
/// it is one that the oracle does not reach, on which a solver may still panic.
pub(super) fn within_reach<P: Described>(
    domain: &Domain,
    mut wish: Wish<'_>,
) -> Result<Option<(Valid<P>, Table)>> {
    let (tries, mut unreached) =
        (if wish.rng.one_in(UNREACHED_ODDS) { 1 } else { REACH_TRIES }, None);
    for _ in 0..tries {
        let made = domain.small_with_table(Wish {
            rng: Rng::new(wish.rng.bits()),
            is_exploring: true,
            ..wish
        });
        if let Some((input, table)) = made {
            let valid = Valid::<P>::new(domain, input, &table)?;
            if valid.is_reached()? {
                return Ok(Some((valid, table)));
            }
            unreached = Some((valid, table));
        }
        wish.turn = wish.rng.bits();
        wish.size -= wish.size.saturating_sub(domain.smallest()).div_ceil(6);
    }
    Ok(unreached)
}

/// A random input of size `REACH` at most, and about within `sizes`.
pub(super) fn generate<P: Described>(
    domain: &Domain,
    sizes: RangeInclusive<usize>,
    middle: usize,
    rng: &mut Rng,
) -> Result<(Valid<P>, Table)> {
    for _ in 0..TRIES {
        let made = within_reach::<P>(domain, wish_within(sizes.clone(), Some(middle), rng))?;
        if let Some(made) = made.filter(|(valid, _)| valid.size() <= P::REACH) {
            return Ok(made);
        }
    }
    bail!("no input could be made within REACH, which is {}", P::REACH)
}

/// The sizes up to `most` that the oracle reaches, or else the smallest.
pub(super) fn sizes<P: Described>(domain: &Domain, most: usize) -> RangeInclusive<usize> {
    let largest = domain.sizes().map_or(most, |sizes| most.min(*sizes.end()));
    domain.smallest()..=largest.min(P::REACH).max(domain.smallest())
}
