//! How small and how large an input can be, and that there is one at all.

use std::sync::OnceLock;

use super::diagnostic::{Diagnostic, Result};
use super::model::{Interval, ROOT};
use super::plan::Plan;
use super::shape::{Estimate, Peak, TooLarge};
use super::{enumerate, generate, limits, validate};
use crate::base::rng::Rng;
use crate::search::{Case, Wish};

/// Sequences of choices that may be gone through to show that a size has no input.
const PROOF_EFFORT: u64 = 3000;

pub(super) struct Extent {
    /// No input is smaller.
    pub(super) smallest: usize,
    /// No input is larger. Totals can keep all of them well below it.
    ceiling: i128,
    /// The size of an input that was found.
    witness: usize,
    /// Laying out the largest inputs takes a moment, which validating alone need not spend.
    peaks: OnceLock<Vec<Peak>>,
    largest: OnceLock<usize>,
}

impl Extent {
    pub(super) fn new(plan: &Plan) -> Result<Self> {
        let sizes = Estimate::new(plan).row_size(ROOT, 0);
        let peaks = OnceLock::new();
        if sizes.hi > limits::INPUT_SIZE as i128 {
            let surveyed = Peak::survey(plan).map_err(|TooLarge| too_large(plan))?;
            peaks.get_or_init(|| surveyed);
        }
        let witness = witness(plan, sizes)?;
        let has_none = |&size: &usize| {
            enumerate::enumerate(plan, size, PROOF_EFFORT)
                .is_some_and(|mut all| all.complete && all.cases.next().is_none())
        };
        let least = sizes.lo as usize;
        let smallest = least + (least..witness).take(100).take_while(has_none).count();
        Ok(Self { smallest, ceiling: sizes.hi, witness, peaks, largest: OnceLock::new() })
    }

    pub(super) fn peaks(&self, plan: &Plan) -> &[Peak] {
        self.peaks.get_or_init(|| Peak::survey(plan).unwrap_or_default())
    }

    pub(super) fn largest(&self, plan: &Plan) -> usize {
        let ceiling = self.ceiling.min(limits::INPUT_SIZE as i128) as usize;
        *self.largest.get_or_init(|| {
            let peak = self.peaks(plan).first().map_or(ceiling, |peak| peak.size).max(self.witness);
            // A search that has enumerated every size stops, so where that can happen no larger
            // size may be overlooked.
            let above = (peak + 1..=ceiling.min(peak + 40)).rev().filter(|_| peak <= 40);
            above.into_iter().find(|&size| has_input(plan, size)).unwrap_or(peak)
        })
    }

    pub(super) fn rules_out(&self, size: usize) -> bool {
        size < self.smallest || size as i128 > self.ceiling
    }
}

fn has_input(plan: &Plan, size: usize) -> bool {
    enumerate::enumerate(plan, size, PROOF_EFFORT).is_some_and(|mut all| all.cases.next().is_some())
}

/// The size of a small valid input, or an error at the rule that was most in the way.
fn witness(plan: &Plan, sizes: Interval) -> Result<usize> {
    let model = &plan.model;
    let mut breaches = vec![0; model.rules.len()];
    let mut found = None;
    for round in (0..48_u64).take_while(|_| !sizes.is_empty()) {
        let size =
            sizes.clamp(sizes.lo + (1 << (round / 6)) - 1).min(limits::INPUT_SIZE as i128) as usize;
        let wish = Wish::new(size, round, Rng::new(round));
        generate::attempts(plan, None, wish, |table| {
            match validate::first_breach(model, table) {
                Some(breach) => breaches[breach.rule] += 1,
                None => found = validate::admit(model, table).map(|input| input.size()),
            }
            found.is_some()
        });
        if let Some(size) =
            found.or_else(|| (round % 6 == 5 && has_input(plan, size)).then_some(size))
        {
            return Ok(size);
        } else if size > 100_000 {
            break;
        }
    }
    let worst = (0..breaches.len()).max_by_key(|&rule| breaches[rule]);
    let span = worst.map_or(0..0, |rule| model.rules[rule].span.clone());
    let help = "check it against the others; if it is right but rarely met by chance, move it to a \
        `validator` program and add a `generator`";
    Err(Diagnostic::new(
        &span,
        "no input was found that meets this constraint along with the others",
        help,
    ))
}

fn too_large(plan: &Plan) -> Diagnostic {
    let message =
        format!("the largest input has more than {} numbers and characters", limits::INPUT_SIZE);
    let Some(var) = plan.shape_vars().max_by_key(|&var| plan.ranges.var(var).hi) else {
        return Diagnostic::new(&(0..0), message, "shorten its rows").within(super::Part::Input);
    };
    let (name, (part, span)) = (&plan.model.vars[var].name, &plan.model.vars[var].origin);
    let help = format!(
        "lower the bound on `{name}`, or add the statement's limit on a total or a product, such \
         as `sum(N) <= 2*10^5` or `H*W <= 10^6`"
    );
    Diagnostic::new(span, message, help).within(*part)
}
