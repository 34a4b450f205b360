//! A random shape of a given size.

use crate::base::rng::Rng;
use crate::input::model::{Interval, ROOT, VarId, VarKind};
use crate::input::plan::Plan;
use crate::input::shape::{Choice, Manner, Pace, Policy, Shaper};

const TRIES: usize = 16;

/// Tries that miss by just as much as the best, after which a large size is taken not to exist.
const TIES: usize = 6;

/// Lays out the shape that came nearest to `want` in a few tries.
pub(super) fn lay_out(
    plan: &Plan,
    shaper: &mut Shaper,
    want: Interval,
    rng: &mut Rng,
) -> Option<usize> {
    let mut best: Option<(i128, Aim)> = None;
    let (mut floor, mut ties) = (i128::MIN, 0);
    for attempt in 0..TRIES {
        let start = Aim::new(plan, Rng::new(rng.bits()), floor, attempt < 2);
        let mut aim = start.clone();
        let Some(size) = shaper.shape(want, &mut aim) else { continue };
        let miss = size as i128 - want.hi;
        ties += usize::from(best.as_ref().is_some_and(|(least, _)| miss.abs() == *least));
        if miss == 0 || !aim.had_a_say || ties == TIES && size > 10_000 {
            return Some(size);
        }
        // Falling far short means too few test cases for what a total allows each of them.
        floor = aim.first.filter(|_| miss < -want.hi / 64 - 4).map_or(i128::MIN, |first| first + 1);
        if best.as_ref().is_none_or(|(least, _)| miss.abs() < *least) {
            best = Some((miss.abs(), start));
        }
    }
    shaper.shape(want, &mut best?.1)
}

#[derive(Clone)]
struct Aim<'a> {
    plan: &'a Plan,
    rng: Rng,
    shunned: Option<(VarId, i128)>,
    /// The least value to give the first variable, if it can have it.
    floor: i128,
    first: Option<i128>,
    /// Whether chance played a part, so that another try may do better.
    had_a_say: bool,
}

impl<'a> Aim<'a> {
    fn new(plan: &'a Plan, mut rng: Rng, floor: i128, may_shun: bool) -> Self {
        let shunned = plan.selectors().find(|_| may_shun && rng.one_in(5));
        let shunned =
            shunned.map(|var| (var, rng.index(plan.ranges.var(var).len() as usize) as i128));
        Self { plan, rng, shunned, floor, first: None, had_a_say: shunned.is_some() }
    }

    fn propose(&mut self, var: VarId, options: Interval, want: Interval) -> i128 {
        // A variable that the size does not hold down stays in proportion to it all the same.
        let in_proportion = want.hi.clamp(2, 1 << 40) * if self.rng.one_in(16) { 16 } else { 1 };
        let width = (options.len() - 1).min(in_proportion) as u64;
        let is_selector = self.plan.model.vars[var].kind == VarKind::Selector;
        let offset = match self.rng.index(8) {
            _ if is_selector => self.rng.up_to(options.len() as u64 - 1),
            0 => 0,
            1 => width,
            2 if self.plan.model.scope_of(var) == ROOT => {
                self.rng.up_to(2 * width.isqrt()).min(width)
            }
            2..5 => self.rng.any_scale(width),
            _ => self.rng.up_to(width),
        };
        options.lo + i128::from(offset)
    }
}

impl Policy for Aim<'_> {
    fn manner(&self) -> Manner {
        Manner { settles: true, shares_evenly: false, shunned: self.shunned }
    }

    fn pick(&mut self, Choice { var, mut options, want, probe }: Choice) -> Option<i128> {
        // The kinds of query count through the pace, which is only asked for if they differ in size.
        self.had_a_say |=
            !options.is_point() && self.plan.model.vars[var].kind != VarKind::Selector;
        if self.first.is_none() {
            options.lo = options.clamp(self.floor);
        }
        let proposal = self.propose(var, options, want);
        let around = (proposal..=options.hi).take(64).chain((options.lo..proposal).rev().take(64));
        let value = around.into_iter().find(|&value| probe(value).is_some())?;
        self.first.get_or_insert(value);
        Some(value)
    }

    fn pace(&mut self, rows: usize, size: i128) -> Pace {
        self.had_a_say = true;
        match self.rng.index(8) {
            0 => Pace::Steady(0),
            1 => Pace::OneHuge(self.rng.pick(&[0, rows / 2, rows - 1])),
            2 | 3 => Pace::Free,
            _ => Pace::Steady(size.max(0) / rows as i128 * self.rng.pick(&[1, 4]) + 1),
        }
    }
}
