//! Graphs written as one line for each vertex: rows of neighbours, or places for children.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::reading::{Dimension, Items, Label, Length, Reading};
use super::sheet::Edit;

pub(super) struct Links<'a> {
    reading: &'a Reading<'a>,
    /// The list of the vertices' lines.
    pub(super) list: usize,
    /// In the order of their labels, which need not be that of their lines.
    vertices: Vec<Vertex<'a>>,
    kind: Kind<'a>,
}

struct Vertex<'a> {
    item: usize,
    links: Vec<Link<'a>>,
}

struct Link<'a> {
    label: &'a Label,
    /// `None` at an empty place.
    target: Option<usize>,
}

#[derive(Clone, Copy)]
enum Kind<'a> {
    Neighbours,
    /// With what stands at an empty place, such as `-1` or `.`.
    Children(&'a str),
}

impl<'a> Links<'a> {
    pub(super) fn of(reading: &'a Reading<'a>, dimension: &'a Dimension) -> Option<Self> {
        let (list, lines) = dimension.lists.iter().find_map(|&list| {
            let Items::Lines(bounds) = &reading.lists[list].items else { return None };
            let lines = bounds[0]..bounds[bounds.len() - 1];
            (lines.len() == dimension.len && bounds.len() == lines.len() + 1)
                .then_some((list, lines))
        })?;
        let vertex = |(item, line)| {
            let labels = dimension.labels_among(reading.sheet.tokens_of(line));
            let link = |label| Link { label, target: dimension.index(&reading.sheet, label) };
            Vertex { item, links: labels.iter().filter(|it| it.is_tight).map(link).collect() }
        };
        let mut vertices: Vec<_> = lines.enumerate().map(vertex).collect();
        let home = |link: &Link<'_>| reading.cells[link.label.token].home.map(|home| home.0);
        let name = |vertex: &Vertex<'_>| {
            vertex.links.first().filter(|link| home(link) == Some(list))?.target
        };
        if vertices.iter().filter_map(name).collect::<HashSet<_>>().len() == vertices.len() {
            vertices.sort_by_key(name);
            vertices.iter_mut().for_each(|vertex| _ = vertex.links.remove(0));
        }
        let links = || vertices.iter().flat_map(|vertex| &vertex.links);
        let is_in_row = |link| home(link).is_some_and(|row| !dimension.owns(row));
        let kind = if links().next().is_some() && links().all(is_in_row) {
            links().all(|link| link.target.is_some()).then_some(Kind::Neighbours)?
        } else {
            let mut children = HashSet::new();
            let is_forest = vertices.iter().all(|vertex| vertex.links.len() == 2)
                && links().filter_map(|link| link.target).all(|child| children.insert(child));
            let empty = links().find(|link| link.target.is_none()).filter(|_| is_forest)?;
            Kind::Children(reading.sheet.token(empty.label.token))
        };
        Some(Self { reading, list, vertices, kind })
    }

    /// Where the lines of these vertices stand in their list.
    pub(super) fn items(&self, vertices: Range<usize>) -> impl Iterator<Item = usize> {
        self.vertices[vertices].iter().map(|vertex| vertex.item)
    }

    /// The edges, if each is listed at both of its ends. Merging would give any other graph cycles.
    pub(super) fn undirected_edges(&self) -> Vec<(usize, usize)> {
        let edges: Vec<_> = self.edges().map(|(from, to, _)| (from, to)).collect();
        let known: HashSet<_> = edges.iter().copied().collect();
        if edges.iter().all(|&(a, b)| known.contains(&(b, a))) { edges } else { Vec::new() }
    }

    /// Hands the links of the `doomed` vertices on to those that stay.
    pub(super) fn relink(
        &self,
        doomed: &Range<usize>,
        heirs: &HashMap<usize, usize>,
        renumber: impl Fn(usize) -> usize,
        edit: &mut Edit,
    ) {
        match self.kind {
            Kind::Neighbours => self.merge_rows(doomed, heirs, renumber, edit),
            Kind::Children(empty) => {
                for (vertex, children) in self.vertices.iter().zip(self.children_without(doomed)) {
                    for (Link { label, .. }, child) in vertex.links.iter().zip(children) {
                        let name = child.map(|child| label.name(renumber(child)));
                        edit.set(label.token, name.as_deref().unwrap_or(empty));
                    }
                }
            }
        }
    }

    fn edges(&self) -> impl Iterator<Item = (usize, usize, &Label)> {
        self.vertices.iter().enumerate().flat_map(|(from, vertex)| {
            vertex.links.iter().filter_map(move |link| Some((from, link.target?, link.label)))
        })
    }

    fn merge_rows(
        &self,
        doomed: &Range<usize>,
        heirs: &HashMap<usize, usize>,
        renumber: impl Fn(usize) -> usize,
        edit: &mut Edit,
    ) {
        let mut rows = vec![Vec::new(); self.vertices.len()];
        // Of the edges that come to join one pair, both ends must keep the same one.
        let mut survivors = HashMap::new();
        for (from, to, label) in self.edges() {
            let [a, b] = [from, to].map(|end| *heirs.get(&end).unwrap_or(&end));
            let edge = (from.min(to), from.max(to));
            let is_spent = a == b && from != to || doomed.contains(&b);
            if !is_spent && *survivors.entry((a.min(b), a.max(b))).or_insert(edge) == edge {
                let mut entry = label.name(renumber(b));
                for weight in self.entry(label).skip(1) {
                    entry.extend([" ", self.reading.sheet.token(weight)]);
                }
                rows[a].push(entry);
            }
        }
        for (vertex, row) in self.vertices.iter().zip(rows) {
            let Some((first, last)) = vertex.links.first().zip(vertex.links.last()) else {
                continue;
            };
            edit.delete_tokens(first.label.token + 1..self.entry(last.label).end);
            edit.set(first.label.token, row.join(" "));
            if let Some((list, _)) = self.reading.cells[first.label.token].home
                && let Length::Counted(formula) = self.reading.lists[list].length
            {
                edit.set(formula.operands()[0], row.len());
            }
        }
    }

    /// The tokens of a neighbour and its weight. A row's columns rise within an entry.
    fn entry(&self, label: &Label) -> Range<usize> {
        let cells = &self.reading.cells;
        let row = |token: usize| cells[token].home.map(|home| home.0);
        let goes_on = |&token: &usize| {
            row(token) == row(label.token) && cells[token].column > cells[token - 1].column
        };
        label.token..label.token + 1 + (label.token + 1..cells.len()).take_while(goes_on).count()
    }

    /// A doomed vertex gives way to its first child, under which the second finds an empty place.
    fn children_without(&self, doomed: &Range<usize>) -> Vec<[Option<usize>; 2]> {
        let pair = |vertex: &Vertex<'_>| [0, 1].map(|place| vertex.links[place].target);
        let mut children: Vec<_> = self.vertices.iter().map(pair).collect();
        let mut places = vec![None; children.len()];
        for (parent, pair) in children.iter().enumerate() {
            for (place, child) in pair.iter().enumerate() {
                child.inspect(|&child| places[child] = Some((parent, place)));
            }
        }
        for vertex in doomed.clone() {
            let mut orphans = std::mem::take(&mut children[vertex]).into_iter().flatten();
            let (first, second) = (orphans.next(), orphans.next());
            let rightwards = std::iter::successors(first, |&below| children[below][1]);
            let last = rightwards.take(children.len()).last().filter(|_| second.is_some());
            for (child, place) in [(first, places[vertex]), (second, last.map(|last| (last, 1)))] {
                child.inspect(|&child| places[child] = place);
                place.inspect(|&(parent, place)| children[parent][place] = child);
            }
        }
        children
    }
}
