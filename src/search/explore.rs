//! Runs tickets on all workers until one fails or the budget ends.

use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow};

use super::gate::{Gate, Turnstile};
use super::pool::{Kind, LARGEST_PARENT};
use super::tickets::{Ticket, Tickets};
use super::trial::{Failure, Trial};
use super::{Case, Rigor, Search, Shard, Usage, Verdict, Wish};
use crate::base::interrupt;
use crate::base::sync::lock;
use crate::text::fingerprint;

/// Workers take tickets in batches of about this long, to keep out of each other's way.
const BATCH_TIME: Duration = Duration::from_millis(2);
/// As on judges, so that a recursive solver has room.
const WORKER_STACK: usize = 256 << 20;

/// One stretch of a search.
pub(super) struct Leg {
    pub(super) rigor: Rigor,
    pub(super) deadline: Option<Instant>,
    pub(super) cases: u64,
    /// Tickets that give no case cost something too.
    pub(super) tickets: u64,
    pub(super) max_size: usize,
    pub(super) shard: Shard,
    /// The only verdict that counts as a failure, if not all do.
    pub(super) wanted: Option<Verdict>,
}

/// What the cases that ran add up to.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) cases: u64,
    pub(crate) largest_size: usize,
    /// Cases that ran but whose answers nothing could check.
    pub(crate) unchecked: u64,
    pub(crate) smallest_unchecked: Option<usize>,
    /// Exact runs that passed a limit once and not again.
    pub(crate) borderline: u64,
    pub(crate) peak: Option<Usage>,
}

impl Tally {
    pub(super) fn add(&mut self, other: Self) {
        self.cases += other.cases;
        self.largest_size = self.largest_size.max(other.largest_size);
        self.unchecked += other.unchecked;
        self.borderline += other.borderline;
        self.smallest_unchecked =
            self.smallest_unchecked.into_iter().chain(other.smallest_unchecked).min();
        self.peak = (self.peak.into_iter().chain(other.peak))
            .reduce(|a, b| Usage { time: a.time.max(b.time), memory: a.memory.max(b.memory) });
    }

    pub(super) fn of_pass(size: usize, checked: bool, usage: Option<Usage>) -> Self {
        Self {
            cases: 1,
            largest_size: size,
            unchecked: u64::from(!checked),
            smallest_unchecked: (!checked).then_some(size),
            borderline: 0,
            peak: usage,
        }
    }
}

pub(super) struct Explored<C> {
    pub(super) failure: Option<Failure<C>>,
    pub(super) tally: Tally,
    /// How many tickets from the start are known to have passed.
    pub(super) passed: u64,
}

/// A case on its way to the candidate.
struct Entry<C> {
    ticket: u64,
    case: C,
    given: bool,
}

enum Stop<C> {
    /// With the case's number among those admitted.
    Failed(Failure<C>, u64),
    Broken(Error),
}

struct Queue<'a, C> {
    tickets: &'a mut dyn Tickets<C>,
    issued: u64,
    batches: u64,
}

struct Explorer<'a, C, A> {
    search: &'a Search<'a, C, A>,
    leg: &'a Leg,
    shortcuts_lost: usize,
    queue: Mutex<Queue<'a, C>>,
    gate: Turnstile<Gate>,
    /// No ticket from this one on needs to run. The earliest stop wins, whoever finds it first.
    horizon: AtomicU64,
    stop: Mutex<Option<(u64, Stop<C>)>>,
    first_ignored: AtomicU64,
    tally: Mutex<Tally>,
    /// This round's possible parents, with their tickets.
    parents: Mutex<Vec<(u64, C, Kind)>>,
}

impl<C: Case, A> Search<'_, C, A> {
    pub(super) fn explore(&self, tickets: &mut dyn Tickets<C>, leg: &Leg) -> Result<Explored<C>> {
        let longest_drought = if self.source.sizes().is_some() { 20_000 } else { 1_000 };
        let explorer = Explorer {
            search: self,
            leg,
            shortcuts_lost: self.candidate.shortcuts_lost(),
            queue: Mutex::new(Queue { tickets, issued: 0, batches: 0 }),
            gate: Turnstile::new(Gate::new(leg.cases, longest_drought)),
            horizon: AtomicU64::new(u64::MAX),
            stop: Mutex::new(None),
            first_ignored: AtomicU64::new(u64::MAX),
            tally: Mutex::default(),
            parents: Mutex::default(),
        };
        loop {
            thread::scope(|scope| {
                (0..self.settings.jobs).try_for_each(|_| {
                    let worker = thread::Builder::new().stack_size(WORKER_STACK);
                    worker.spawn_scoped(scope, || explorer.work()).map(drop)
                })
            })?;
            if !explorer.next_round() {
                return explorer.finish();
            }
        }
    }
}

impl<C: Case, A> Explorer<'_, C, A> {
    fn work(&self) {
        let largest_batch = if self.search.candidate.is_dear() { 32 } else { 1024 };
        let mut batch_len = 1;
        while let Some((batch, first, tickets)) = self.take_batch(batch_len) {
            let started = Instant::now();
            let made: Vec<_> = (first..).zip(tickets).map(|(n, t)| (n, self.make(n, t))).collect();
            let admitted = self.gate.take(batch, |gate| self.admit(gate, made));
            let mut tally = Tally::default();
            for (entry, number) in admitted {
                if !self.should_run(&entry) {
                    break;
                }
                if let Err(error) = self.run(&entry, number, &mut tally) {
                    self.stop_at(entry.ticket, Stop::Broken(error));
                }
            }
            self.search.progress.count(tally.cases);
            lock(&self.tally).add(tally);
            batch_len = if started.elapsed() < BATCH_TIME { batch_len * 2 } else { batch_len / 2 };
            batch_len = batch_len.clamp(1, largest_batch);
        }
    }

    fn next_round(&self) -> bool {
        let mut parents = mem::take(&mut *lock(&self.parents));
        parents.sort_unstable_by_key(|&(ticket, ..)| ticket);
        let parents = parents.into_iter().map(|(_, case, kind)| (case, kind)).collect();
        self.horizon.load(Ordering::Relaxed) == u64::MAX
            && lock(&self.queue).tickets.next_round(parents)
    }

    fn take_batch(&self, len: usize) -> Option<(u64, u64, Vec<Ticket<C>>)> {
        let mut queue = lock(&self.queue);
        let (batch, first) = (queue.batches, queue.issued);
        if first >= self.horizon.load(Ordering::Relaxed) {
            return None;
        }
        let len = (self.leg.tickets - first).min(len as u64) as usize;
        let tickets: Vec<_> = queue.tickets.take(len).collect();
        queue.batches += u64::from(!tickets.is_empty());
        queue.issued += tickets.len() as u64;
        (!tickets.is_empty()).then_some((batch, first, tickets))
    }

    /// The ticket's case, with its fingerprint if repeats are worth skipping.
    fn make(&self, ticket: u64, kind: Ticket<C>) -> Made<C> {
        let (dear, hints) = (self.search.candidate.is_dear(), self.search.hints);
        if !dear && !self.leg.shard.owns(ticket) {
            return Made::AnotherShards;
        }
        let (case, given) = match kind {
            Ticket::Given(case) => (Some(case), true),
            Ticket::Enumerated(case) => (Some(case), false),
            _ if self.is_over(ticket, false) => (None, false),
            Ticket::Generated { size, turn, rng, is_closing } => {
                let wish = Wish { size, turn, rng, hints, sift: dear, is_closing, insists: false };
                (self.guarded(ticket, || self.search.source.generate(wish)), false)
            }
            Ticket::Mutant { parent, rng } => {
                let size = self.leg.max_size.min(LARGEST_PARENT);
                let wish = Wish {
                    size,
                    turn: ticket,
                    rng,
                    hints,
                    sift: dear,
                    is_closing: false,
                    insists: false,
                };
                let breeder = self.search.source.breeder();
                (breeder.and_then(|it| self.guarded(ticket, || it.mutate(&parent, wish))), false)
            }
        };
        let Some(case) = case.filter(|case| case.size() <= self.leg.max_size) else {
            return Made::Nothing;
        };
        // Sharing out by content keeps shards disjoint even where two tickets give one input.
        let fingerprint = dear.then(|| fingerprint(&case.text()));
        if fingerprint.is_some_and(|key| !self.leg.shard.owns(key)) {
            return Made::AnotherShards;
        }
        Made::Case(Entry { ticket, case, given }, fingerprint)
    }

    /// A panic here must not cost the batch its turn at the gate, which the others wait for.
    fn guarded(&self, ticket: u64, make: impl FnOnce() -> Result<Option<C>>) -> Option<C> {
        let made = panic::catch_unwind(AssertUnwindSafe(make));
        made.unwrap_or_else(|_| Err(anyhow!("generating an input panicked"))).unwrap_or_else(
            |error| {
                self.stop_at(ticket, Stop::Broken(error));
                None
            },
        )
    }

    fn admit(&self, gate: &mut Gate, made: Vec<(u64, Made<C>)>) -> Vec<(Entry<C>, u64)> {
        let mut admitted = Vec::with_capacity(made.len());
        for (ticket, made) in made {
            if gate.is_closed() {
                self.horizon.fetch_min(ticket, Ordering::Relaxed);
                break;
            }
            match made {
                Made::Case(entry, key) => admitted.extend(gate.admit(key).map(|n| (entry, n))),
                Made::Nothing => gate.miss(),
                Made::AnotherShards => {}
            }
        }
        admitted
    }

    fn should_run(&self, entry: &Entry<C>) -> bool {
        !self.is_over(entry.ticket, entry.given)
    }

    fn is_over(&self, ticket: u64, given: bool) -> bool {
        let now = self.search.settings.clock;
        let late = !given && self.leg.deadline.is_some_and(|deadline| now() >= deadline);
        let void = self.search.candidate.shortcuts_lost() != self.shortcuts_lost;
        if late || void || interrupt::requested() {
            self.horizon.fetch_min(ticket, Ordering::Relaxed);
        }
        ticket >= self.horizon.load(Ordering::Relaxed)
    }

    fn run(&self, entry: &Entry<C>, number: u64, tally: &mut Tally) -> Result<()> {
        let lead = match self.search.trial(&entry.case, self.leg.rigor)? {
            Trial::Passed { checked, usage, kind } => {
                tally.add(Tally::of_pass(entry.case.size(), checked, usage));
                if let Some(kind) = kind {
                    lock(&self.parents).push((entry.ticket, entry.case.clone(), kind));
                }
                return Ok(());
            }
            Trial::Failed(lead) => lead,
        };
        let wanted = |failure: &Failure<C>| self.leg.wanted.is_none_or(|it| it == failure.verdict);
        if entry.ticket >= self.horizon.load(Ordering::Relaxed) || !wanted(&lead) {
            self.first_ignored.fetch_min(entry.ticket, Ordering::Relaxed);
            return Ok(());
        }
        let was_exact = lead.rigor == Rigor::Exact;
        match self.search.confirm(lead)? {
            Trial::Failed(failure) if wanted(&failure) => {
                self.stop_at(entry.ticket, Stop::Failed(failure, number));
            }
            Trial::Failed(_) => _ = self.first_ignored.fetch_min(entry.ticket, Ordering::Relaxed),
            Trial::Passed { checked, usage, .. } => {
                let pass = Tally::of_pass(entry.case.size(), checked, usage);
                tally.add(Tally { borderline: u64::from(was_exact), ..pass });
            }
        }
        Ok(())
    }

    fn stop_at(&self, ticket: u64, stop: Stop<C>) {
        self.horizon.fetch_min(ticket, Ordering::Relaxed);
        let mut earliest = lock(&self.stop);
        if earliest.as_ref().is_none_or(|(other, _)| ticket < *other) {
            *earliest = Some((ticket, stop));
        }
    }

    fn finish(&self) -> Result<Explored<C>> {
        let mut tally = *lock(&self.tally);
        let failure = match lock(&self.stop).take() {
            Some((_, Stop::Broken(error))) => return Err(error),
            Some((_, Stop::Failed(failure, number))) => {
                tally.cases = number;
                tally.largest_size = tally.largest_size.max(failure.case.size());
                Some(failure)
            }
            None => interrupt::check().map(|()| None)?,
        };
        let horizon = self.horizon.load(Ordering::Relaxed);
        let passed = horizon.min(self.first_ignored.load(Ordering::Relaxed));
        Ok(Explored { failure, tally, passed: passed.min(lock(&self.queue).issued) })
    }
}

enum Made<C> {
    Case(Entry<C>, Option<u64>),
    Nothing,
    AnotherShards,
}
