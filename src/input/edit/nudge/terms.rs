//! Moves a total, a count or a quantifier by changing some of its terms.

use super::goal::Goal;
use super::{Nudger, TRIES};
use crate::input::model::{Expr, Op, Spot, Terms};

/// Its multiples go through all residues of any smaller number, in no visible order.
const PRIME: i128 = 2_147_483_647;

impl Nudger<'_> {
    pub(super) fn terms(&mut self, sweep: &Expr, spot: Spot, now: i128, goal: Goal) {
        let Some(terms) = self.view(spot).terms(sweep) else { return };
        let Some(wanted) = goal.nearest(now, self.rng) else { return };
        let was_greedy = std::mem::replace(&mut self.is_greedy, !terms.body.is_condition());
        let wants_equal = self.memo.with_tally(&self.plan.model, sweep, |tally| tally.wants_equal);
        if wants_equal.is_some_and(|wants_equal| wants_equal != (wanted > now)) {
            self.thin_out(sweep, spot, &terms, goal);
        } else {
            let order = self.order(sweep, &terms, wants_equal.is_some());
            self.change_terms(sweep, &terms, order, now, goal);
        }
        self.is_greedy = was_greedy;
    }

    /// From the end, which disturbs the fewest prefixes, or else scattered. Where value after value
    /// is planted in a tally, it goes on from the last, so that all of them take one pass.
    fn order(
        &mut self,
        sweep: &Expr,
        terms: &Terms,
        is_tallied: bool,
    ) -> impl Iterator<Item = i64> + use<> {
        let (range, len) = (terms.range.clone(), terms.range.clone().count().max(1) as i128);
        let is_prefix = matches!(sweep, Expr::Over(_, parts)
            if parts[1].outer_letters() != 0 || parts[1].contains(&Expr::Index(self.focus.0.scope)));
        let (start, stride) = match terms.op {
            Op::And => (0, 1),
            _ if is_tallied && !is_prefix => (self.terms_seen * PRIME, PRIME),
            _ if is_prefix || self.rng.one_in(3) => (len - 1, -1),
            _ => (self.rng.index(len as usize) as i128, PRIME),
        };
        (0..range.clone().count() as i128)
            .map(move |step| range.start + (start + step * stride).rem_euclid(len) as i64)
    }

    fn change_terms(
        &mut self,
        sweep: &Expr,
        terms: &Terms,
        order: impl Iterator<Item = i64>,
        mut total: i128,
        goal: Goal,
    ) {
        let (op, model) = (terms.op, &self.plan.model);
        // What the other terms come to; or, where one cannot be taken out, those seen so far.
        let mut rest = match op {
            Op::Min | Op::And if total < goal.span.lo => Some(goal.span.lo),
            Op::Max | Op::Or if total > goal.span.hi => Some(goal.span.hi),
            _ => None,
        };
        let one_will_do = rest.is_none() && matches!(op, Op::Min | Op::And | Op::Max | Op::Or);
        for at in order {
            if !self.may_go_on() {
                return;
            }
            self.terms_seen += 1;
            let spot = terms.spot(at);
            let is_needed = self.memo.with_tally(model, sweep, |it| it.is_needed(at, goal.span.lo));
            let own = self.view(spot).term(terms, at).filter(|_| is_needed != Some(true));
            let Some(own) = own else { continue };
            rest = op.inverse().map(|inverse| inverse.apply(total, own)).or(rest);
            let own_goal = match rest {
                Some(rest) => goal.for_operand(op, true, [own, rest], self.rng),
                None => Some(goal),
            };
            let Some(own_goal) = own_goal else { continue };
            if !own_goal.contains(own) {
                let tries = if op == Op::And { TRIES } else { 1 };
                (0..tries).any(|_| self.steer(terms.body, spot, own_goal));
            }
            let own = self.view(spot).term(terms, at).unwrap_or(own);
            total = rest.map_or(own, |rest| op.apply(rest, own));
            if op.inverse().is_some() || one_will_do {
                if goal.contains(total) {
                    return;
                }
            } else if !matches!(op, Op::Min | Op::And | Op::Max | Op::Or) {
                rest = Some(total);
            }
        }
    }

    /// Leaves fewer terms whose two sides are equal: by changing the side that they share, or else
    /// their own.
    fn thin_out(&mut self, sweep: &Expr, spot: Spot, terms: &Terms, goal: Goal) {
        let model = &self.plan.model;
        let sides = self.memo.with_tally(model, sweep, |it| [it.key.clone(), it.probe.clone()]);
        let Some([key, probe]) = sides.filter(|_| !self.spares_surplus) else { return };
        // These copies are dropped below, so the memo must not learn the address of any part.
        if key.has_sweep() || probe.has_sweep() {
            return;
        }
        let is_done =
            |this: &Self| this.view(spot).value(sweep).is_some_and(|it| goal.contains(it));
        let shared = |this: &Self| this.view(spot).value(&probe).unwrap_or_default();
        if self.steer(&probe, spot, Goal::other_than(shared(self))) && is_done(self) {
            return;
        }
        let value = shared(self);
        let holders = self.memo.with_tally(model, sweep, |tally| tally.holders(value).to_vec());
        for at in holders.unwrap_or_default() {
            if is_done(self) || !self.may_go_on() {
                return;
            }
            self.steer(&key, terms.spot(at), Goal::other_than(value));
        }
    }
}
