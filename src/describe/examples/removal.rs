//! Deletes things of one dimension from every list that has them, and mends counts and labels.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::ops::Range;

use super::links::Links;
use super::reading::{Dimension, Items, Length, List, Reading};
use super::sheet::Edit;

/// What becomes of the numbers that may be labels.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Relabel {
    /// They were no labels after all.
    Leave,
    /// Only those beyond the new count come down.
    Cap,
    /// A deleted position gives way to the one before it, which keeps intervals in order.
    Shift,
    /// A deleted vertex merges into a neighbour, which keeps trees and connectedness.
    Contract,
    /// Whatever mentions a deleted thing goes too.
    Drop,
    /// Each list closes the gaps in its own values, which keeps a permutation one.
    Rank,
    /// A deleted vertex takes its own line along, and leaves its links to others.
    Relink,
}

/// The tight labels of a dimension as indices, by the list and item that they stand in.
type Mentions = BTreeMap<usize, BTreeMap<usize, Vec<(usize, usize)>>>;

pub(super) struct Removal<'a> {
    reading: &'a Reading<'a>,
    dimension: &'a Dimension,
    mentions: Mentions,
    links: Option<Links<'a>>,
}

impl<'a> Removal<'a> {
    pub(super) fn new(reading: &'a Reading<'a>, dimension: &'a Dimension) -> Self {
        let mut mentions = Mentions::new();
        for label in dimension.labels.iter().filter(|label| label.is_tight) {
            if let Some((list, item)) = reading.cells[label.token].home
                && let Some(index) = dimension.index(&reading.sheet, label)
            {
                let items = mentions.entry(list).or_default();
                items.entry(item).or_default().push((label.token, index));
            }
        }
        let links = (!mentions.is_empty()).then(|| Links::of(reading, dimension)).flatten();
        Self { reading, dimension, mentions, links }
    }

    /// The ways that make a difference here, starting with the likeliest to give a valid input.
    pub(super) fn ways(&self) -> Vec<Relabel> {
        use Relabel::{Cap, Contract, Drop, Leave, Rank, Relink, Shift};
        if self.dimension.labels.is_empty() {
            vec![Leave]
        } else if self.mentions.is_empty() {
            vec![Cap, Leave, Shift]
        } else if self.links.is_some() {
            vec![Relink, Shift, Leave, Drop]
        } else if self.mentions.iter().any(|(&list, _)| self.is_permutation(list)) {
            vec![Rank, Drop, Contract]
        } else if self.edge_list().is_some_and(|list| self.is_graph(list)) {
            vec![Contract, Drop, Shift, Leave]
        } else {
            vec![Shift, Leave, Drop, Contract, Cap]
        }
    }

    /// Deletes the things in `doomed`, which must lie inside the dimension.
    pub(super) fn edit(&self, doomed: Range<usize>, way: Relabel) -> Edit {
        let mut edit = Edit::of(&self.reading.sheet);
        let mut chosen = HashMap::new();
        let mut heirs = HashMap::new();
        match (way, self.edge_list()) {
            (Relabel::Contract, Some(list)) => {
                chosen.insert(list, self.contract(list, &doomed, &mut heirs));
            }
            (Relabel::Contract, None) => self.follow_pointers(&doomed, &mut heirs),
            (Relabel::Drop, _) => chosen = self.items_that_mention(&doomed),
            _ => {}
        }
        let links = self.links.as_ref().filter(|_| way == Relabel::Relink);
        if let Some(links) = links {
            chosen.insert(links.list, links.items(doomed.clone()).collect());
            heirs = nearest_kept(links.undirected_edges().into_iter(), &doomed);
        }
        let renumber = |index: usize| match *heirs.get(&index).unwrap_or(&index) {
            index if index >= doomed.end => index - doomed.len(),
            index if index >= doomed.start => doomed.start.saturating_sub(1),
            index => index,
        };
        self.relabel(&mut edit, way, renumber, self.dimension.len - doomed.len());
        links.inspect(|links| links.relink(&doomed, &heirs, renumber, &mut edit));
        let indices: Vec<_> = doomed.clone().collect();
        let cuts = cut(self.reading, self.dimension, &indices, &chosen, &mut edit);
        if way == Relabel::Rank {
            cuts.iter().for_each(|(list, items)| self.close_gaps(*list, items, &mut edit));
        }
        for (&list, items) in chosen.iter().filter(|(list, _)| !self.dimension.owns(**list)) {
            let other = &self.reading.dimensions[self.reading.lists[list].dimension];
            let indices: Vec<_> = items.iter().copied().filter(|&item| item < other.len).collect();
            cut(self.reading, other, &indices, &chosen, &mut edit);
        }
        edit
    }

    fn rename(&self, token: usize, index: usize, edit: &mut Edit) {
        for label in self.dimension.labels_among(token..token + 1) {
            edit.set(token, label.name(index));
        }
    }

    fn is_permutation(&self, list: usize) -> bool {
        let values = || self.mentions[&list].values().flatten().map(|mention| mention.1);
        self.dimension.owns(list)
            && values().count() == self.dimension.len
            && values().collect::<HashSet<_>>().len() == self.dimension.len
    }

    /// The first list of records that each name two things.
    fn edge_list(&self) -> Option<usize> {
        let has_pairs = |items: &BTreeMap<_, Vec<_>>| items.values().all(|ends| ends.len() >= 2);
        self.mentions.iter().find(|(_, items)| has_pairs(items)).map(|(&list, _)| list)
    }

    /// Intervals may be single points, and edges seldom are loops.
    fn is_graph(&self, list: usize) -> bool {
        self.mentions[&list].values().all(|ends| ends[0].1 != ends[1].1)
    }

    /// Finds each doomed vertex an heir that it is connected to, and gives the edges that this
    /// turns into loops or repeats.
    fn contract(
        &self,
        list: usize,
        doomed: &Range<usize>,
        heirs: &mut HashMap<usize, usize>,
    ) -> BTreeSet<usize> {
        let edges =
            || self.mentions[&list].iter().map(|(&item, ends)| (item, ends[0].1, ends[1].1));
        *heirs = nearest_kept(edges().map(|(_, a, b)| (a, b)), doomed);
        let is_moved = |&(_, a, b): &(usize, _, _)| doomed.contains(&a) || doomed.contains(&b);
        let unmoved = edges().filter(|edge| !is_moved(edge));
        let mut seen: HashSet<_> = unmoved.map(|(_, a, b)| (a.min(b), a.max(b))).collect();
        let is_spent = |&(_, a, b): &(usize, usize, usize)| {
            let [a, b] = [a, b].map(|end| *heirs.get(&end).unwrap_or(&end));
            a == b || doomed.contains(&a) || !seen.insert((a.min(b), a.max(b)))
        };
        edges().filter(is_moved).filter(is_spent).map(|edge| edge.0).collect()
    }

    /// In a list of parents, a doomed vertex's heir is its nearest ancestor that stays.
    fn follow_pointers(&self, doomed: &Range<usize>, heirs: &mut HashMap<usize, usize>) {
        let Some((&list, items)) =
            self.mentions.iter().find(|(list, _)| self.dimension.owns(**list))
        else {
            return;
        };
        let first = self.dimension.len.saturating_sub(self.reading.lists[list].len);
        let parent = |vertex: usize| Some(items.get(&vertex.checked_sub(first)?)?[0].1);
        for start in doomed.clone() {
            let (mut path, mut vertex) = (HashSet::new(), start);
            while doomed.contains(&vertex) && !heirs.contains_key(&vertex) && path.insert(vertex) {
                vertex = parent(vertex).unwrap_or(vertex);
            }
            let heir = *heirs.get(&vertex).unwrap_or(&vertex);
            heirs.extend(path.into_iter().map(|vertex| (vertex, heir)));
        }
    }

    fn items_that_mention(&self, doomed: &Range<usize>) -> HashMap<usize, BTreeSet<usize>> {
        let is_hit = |ends: &[(usize, usize)]| ends.iter().any(|end| doomed.contains(&end.1));
        let hits = |items: &BTreeMap<usize, Vec<_>>| {
            items.iter().filter(|(_, ends)| is_hit(ends)).map(|(&item, _)| item).collect()
        };
        self.mentions.iter().map(|(&list, items)| (list, hits(items))).collect()
    }

    fn relabel(
        &self,
        edit: &mut Edit,
        way: Relabel,
        renumber: impl Fn(usize) -> usize,
        len: usize,
    ) {
        for label in self.dimension.labels.iter().filter(|_| way != Relabel::Leave) {
            let Some(old) = self.dimension.index(&self.reading.sheet, label) else { continue };
            let new = if label.is_tight && way != Relabel::Cap { renumber(old) } else { old };
            edit.set(label.token, label.name(new.min(len.saturating_sub(1))));
        }
        // Edges that were all written with the smaller end first stay so.
        let Some(list) = self.edge_list().filter(|_| way == Relabel::Contract) else { return };
        let edges = || self.mentions[&list].values().map(|ends| (ends[0], ends[1]));
        if edges().all(|(a, b)| a.1 < b.1) {
            for (a, b) in edges().filter(|(a, b)| renumber(a.1) > renumber(b.1)) {
                self.rename(a.0, renumber(b.1), edit);
                self.rename(b.0, renumber(a.1), edit);
            }
        }
    }

    fn close_gaps(&self, list: usize, deleted: &[usize], edit: &mut Edit) {
        let Some(items) = self.mentions.get(&list) else { return };
        let mut gaps: Vec<_> =
            deleted.iter().filter_map(|item| Some(items.get(item)?[0].1)).collect();
        gaps.sort_unstable();
        for &(token, index) in items.values().flatten() {
            let below = gaps.partition_point(|&gap| gap < index);
            self.rename(token, index.saturating_sub(below), edit);
        }
    }
}

/// For each doomed vertex, the nearest that stays, if it is connected to any.
fn nearest_kept(
    edges: impl Iterator<Item = (usize, usize)>,
    doomed: &Range<usize>,
) -> HashMap<usize, usize> {
    let mut heirs = HashMap::new();
    let mut doomed_neighbours: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (from, to) in edges.flat_map(|(a, b)| [(a, b), (b, a)]) {
        doomed_neighbours.entry(from).or_default().extend(Some(to).filter(|v| doomed.contains(v)));
    }
    let kept = doomed_neighbours.keys().filter(|vertex| !doomed.contains(vertex));
    let mut queue: VecDeque<_> = kept.map(|&vertex| (vertex, vertex)).collect();
    while let Some((vertex, heir)) = queue.pop_front() {
        for &next in &doomed_neighbours[&vertex] {
            heirs.entry(next).or_insert_with(|| {
                queue.push_back((next, heir));
                heir
            });
        }
    }
    heirs
}

/// Deletes the sorted `doomed` indices from a dimension, and gives the items that each list lost.
/// A list loses the items `chosen` for it first.
fn cut(
    reading: &Reading<'_>,
    dimension: &Dimension,
    doomed: &[usize],
    chosen: &HashMap<usize, BTreeSet<usize>>,
    edit: &mut Edit,
) -> Vec<(usize, Vec<usize>)> {
    if let Some(counter) = dimension.counter {
        edit.set(counter, dimension.len - doomed.len());
    }
    let cut_list = |&index: &usize| {
        let list = &reading.lists[index];
        let items = doomed_items(reading, dimension, list, doomed, chosen.get(&index));
        match &list.items {
            Items::Lines(bounds) => {
                items.iter().for_each(|&at| edit.delete_lines(bounds[at]..bounds[at + 1]));
            }
            Items::Tokens(first) => {
                items.iter().for_each(|at| edit.delete_tokens(first + at..first + at + 1));
            }
            Items::Characters(token) => edit.delete_characters(&reading.sheet, *token, &items),
        }
        (index, items)
    };
    dimension.lists.iter().filter(|_| !doomed.is_empty()).map(cut_list).collect()
}

/// The items, sorted, that `list` must lose to fit the smaller dimension.
fn doomed_items(
    reading: &Reading<'_>,
    dimension: &Dimension,
    list: &List,
    doomed: &[usize],
    chosen: Option<&BTreeSet<usize>>,
) -> Vec<usize> {
    // A list that is shorter than its dimension lacks the first things, as a list of parents does.
    let from_end = |index: &usize| (index + list.len).checked_sub(dimension.len);
    let surplus = match list.length {
        Length::Free => return doomed.to_vec(),
        Length::Triangle { rising: false, .. } => {
            return doomed.iter().filter_map(from_end).collect();
        }
        Length::Triangle { .. } => {
            return doomed.iter().copied().filter(|&i| i < list.len).collect();
        }
        Length::Counted(formula) => {
            let lost = |token| if Some(token) == dimension.counter { doomed.len() } else { 0 };
            let operand = |token| Some(reading.sheet.integer(token)? - lost(token) as i64);
            list.len.saturating_sub(formula.value(operand).unwrap_or(0))
        }
    };
    let natural: Vec<_> = match surplus / doomed.len() {
        1 => doomed.iter().filter_map(from_end).collect(),
        each => doomed.iter().flat_map(|index| index * each..(index + 1) * each).collect(),
    };
    let mut items = BTreeSet::new();
    for item in chosen.into_iter().flatten().copied().chain(natural).chain(0..list.len) {
        if items.len() == surplus {
            break;
        }
        items.extend(Some(item).filter(|&item| item < list.len));
    }
    items.into_iter().collect()
}
