//! The classic inputs on which a nearly right program runs out of time or stack, or overflows.

use super::fill::{Filler, Lane};
use super::graph::Figure;
use super::style::{Mood, Pattern};
use crate::base::rng::Rng;
use crate::input::model::{Interval, Item, Place, ROOT};

const TURNS: u64 = 11;
/// Below this size, chance makes the same inputs often enough.
const SMALL: usize = 24;

/// What all columns of one case are like.
#[derive(Clone, Copy)]
pub(super) struct Extreme {
    pub(super) mood: Mood,
    pub(super) pattern: Pattern,
    /// Takes the place of the mood and the pattern in the rows that can follow it.
    script: Option<Script>,
    pub(super) figure: Figure,
    pub(super) route: Option<Route>,
}

#[derive(Clone, Copy, PartialEq)]
enum Script {
    /// `aaa…ab`.
    LastDiffers,
    /// `abab…`, and in a grid one winding corridor.
    Alternating,
    /// 2, 3, …, N, 1: consecutive values, and as a permutation one cycle.
    Counting,
}

/// How pairs of positions follow each other, be they ranges, edges or unions. Which of the last
/// four makes a union-find deep depends on which root it hangs under the other.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Route {
    /// (1, N) throughout.
    Span,
    /// (1, 2), (2, 3), …
    Chain,
    /// (N-1, N), (N-2, N-1), …
    ChainBack,
    /// (1, 2), (1, 3), …
    FanOut,
    /// (N-1, N), (N-2, N), …
    FanIn,
}

impl Extreme {
    /// The turn whose values are uniform over their whole range.
    pub(super) const UNIFORM: u64 = 2;

    /// The most telling come first.
    pub(super) fn at_turn(turn: u64) -> Option<Self> {
        use {Figure as F, Mood::*, Pattern::*, Route::*, Script::*};
        let (mood, pattern, script, figure, route) = match turn {
            0 | 1 => (Top(0), Random, None, F::Path, Some(Span)),
            Self::UNIFORM => (Uniform, Random, None, F::Random, None),
            3 => (Top(0), Random, Some(LastDiffers), F::Star, Some(FanOut)),
            4 => (Bottom(0), Random, None, F::Caterpillar, None),
            5 => (Uniform, Ascending, None, F::Binary, Some(Chain)),
            6 => (Uniform, Descending, None, F::Path, Some(ChainBack)),
            7 => (Bottom(1), Random, None, F::Star, Some(FanIn)),
            8 => (Ends(0), Random, Some(Alternating), F::Broom, None),
            9 => (Top(3), Random, Some(Counting), F::Deep, None),
            10 => (Near(0), Random, None, F::Deep, None),
            _ => return None,
        };
        Some(Self { mood, pattern, script, figure, route })
    }

    /// For cases of any size, since a slow oracle can only check the small ones.
    pub(super) fn now_and_then(size: usize, rng: &mut Rng) -> Option<Self> {
        use Route::*;
        let odds = if size < SMALL { 16 } else { 5 };
        let extreme = Self::at_turn(rng.up_to(TURNS - 1)).filter(|_| rng.one_in(odds))?;
        let mood = rng.pick(&[extreme.mood, Mood::Top(0), Mood::Near(3)]);
        let route = rng.pick(&[extreme.route, extreme.route, Some(Chain), Some(ChainBack)]);
        Some(Self { mood, route, ..extreme })
    }

    pub(super) fn defeats_naive_matching(self) -> bool {
        self.script == Some(Script::LastDiffers)
    }

    /// The members of a set that it uses.
    pub(super) fn palette(self, set: &[i64]) -> &[i64] {
        match self.mood {
            Mood::Top(0) if self.script.is_none() => &set[set.len() - 1..],
            Mood::Bottom(reach) => &set[..set.len().min(reach as usize + 1)],
            _ => set,
        }
    }
}

impl Route {
    /// The pair in row `at` of `rows`, among the positions up to `last`.
    fn pair(self, at: i128, rows: i128, last: i128) -> [i128; 2] {
        let step = at % last.max(1);
        match self {
            Self::Span => [0, last],
            // A chain only overflows a stack once something walks all of it.
            Self::Chain | Self::ChainBack if at >= rows - rows / 16 => [0, last],
            Self::Chain => [step, step + 1],
            Self::ChainBack => [last - step - 1, last - step],
            Self::FanOut => [0, step + 1],
            Self::FanIn => [last - step - 1, last],
        }
    }
}

/// Proposes `count` values by the case's route or script, if the lane can follow one.
pub(super) fn propose(
    filler: &Filler,
    lane: &mut Lane,
    first: Place,
    count: usize,
    all_differ: bool,
) -> bool {
    let Some(Extreme { script, route, .. }) = filler.style.extreme else { return false };
    let (plan, window) = (filler.plan, lane.steady);
    let column = &plan.columns[lane.var];
    if count < 2 || column.rise.or(column.fall).is_some() || column.counts_things {
        return false;
    }
    let (rows, palette) = (count as i128, &lane.palette);
    let [usual, other] = two_values(palette, window);
    let value: &dyn Fn(i128) -> i128 = match (column.pair, route, script) {
        (Some(pair), Some(route), _) if !all_differ => {
            let [from, to] = pair.map(|var| plan.steady_window(filler.table, var, first));
            let side = usize::from(lane.var == pair[1]);
            &move |at| from.lo + route.pair(at, rows, to.hi - from.lo)[side]
        }
        (None, _, Some(Script::Counting)) if !palette.is_empty() => {
            &|at| palette[at as usize % palette.len()].into()
        }
        (None, _, Some(Script::Counting)) if !all_differ || rows <= window.len() => {
            &|at| window.lo + (at + 1) % rows.min(window.len())
        }
        _ if all_differ => return false,
        (None, _, Some(Script::LastDiffers)) => &|at| if at + 1 < rows { usual } else { other },
        (None, _, Some(Script::Alternating)) => {
            let line = line_of_grid(filler, first);
            &move |at| {
                let is_open = match line.map(|line| line % 4) {
                    None => at % 2 == 0,
                    Some(1) => at + 1 == rows,
                    Some(3) => at == 0,
                    Some(_) => true,
                };
                if is_open { usual } else { other }
            }
        }
        _ => return false,
    };
    lane.proposals.extend((0..rows).map(|at| window.clamp(value(at)) as i64));
    true
}

/// The value that fills a row, and the one that interrupts it: floor and wall, if a grid has them.
fn two_values(palette: &[i64], window: Interval) -> [i128; 2] {
    let find = |wanted: u8| palette.iter().copied().find(|&member| member == i64::from(wanted));
    let Some(usual) = find(b'.').or(palette.first().copied()) else {
        return [window.hi, window.lo];
    };
    let others = find(b'#').into_iter().chain(palette.iter().copied());
    [usual, others.into_iter().find(|&other| other != usual).unwrap_or(usual)].map(i128::from)
}

/// Which line of a grid, from 0, the run that starts at `first` is.
fn line_of_grid(filler: &Filler, first: Place) -> Option<usize> {
    let (model, table) = (&filler.plan.model, &*filler.table);
    let line = Place { scope: model.parent(first.scope), row: table.owner(first) };
    let is_one_run = matches!(model.scopes[line.scope].body[..], [_, Item::EndOfLine]);
    let lines =
        (line.scope != ROOT && is_one_run).then(|| table.run(line.scope, table.owner(line)))?;
    (lines.len() > 2).then(|| line.row - lines.start)
}
