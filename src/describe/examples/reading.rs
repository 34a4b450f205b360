//! One input read in a format: its lists, the numbers that count them, and labels that point in.

use std::collections::BTreeMap;
use std::ops::Range;

use super::format::{Column, Format};
use super::formula::Formula;
use super::outline::{Sighting, Trace};
use super::sheet::{Sheet, is_number};
use super::width::Width;

pub(super) struct Reading<'a> {
    pub(super) format: &'a Format,
    pub(super) sheet: Sheet,
    pub(super) lists: Vec<List>,
    /// Outermost first.
    pub(super) dimensions: Vec<Dimension>,
    /// One for each token.
    pub(super) cells: Vec<Cell>,
}

pub(super) struct List {
    pub(super) items: Items,
    pub(super) len: usize,
    pub(super) length: Length,
    /// The dimension that deletes single items of it.
    pub(super) dimension: usize,
}

pub(super) enum Items {
    /// The first line of each item, and then the line after the last.
    Lines(Vec<usize>),
    /// From this token on.
    Tokens(usize),
    /// Of this token.
    Characters(usize),
}

/// What decides the length of a list, in terms of tokens.
#[derive(Clone, Copy)]
pub(super) enum Length {
    Counted(Formula<usize>),
    Triangle { counter: usize, rising: bool },
    Free,
}

/// Things that are numbered alike and so are deleted together: a vertex is an item of the list of
/// weights and a row and a column of a matrix.
#[derive(Default)]
pub(super) struct Dimension {
    pub(super) counter: Option<usize>,
    pub(super) len: usize,
    /// Sorted.
    pub(super) lists: Vec<usize>,
    /// Sorted by token.
    pub(super) labels: Vec<Label>,
}

impl Dimension {
    pub(super) fn owns(&self, list: usize) -> bool {
        self.lists.binary_search(&list).is_ok()
    }

    pub(super) fn labels_among(&self, tokens: Range<usize>) -> &[Label] {
        let place = |token| self.labels.partition_point(|label| label.token < token);
        &self.labels[place(tokens.start)..place(tokens.end)]
    }

    /// Which of its things `label` names, if any.
    pub(super) fn index(&self, sheet: &Sheet, label: &Label) -> Option<usize> {
        let code = if label.is_letter() {
            sheet.letter(label.token)?.into()
        } else {
            sheet.integer(label.token)?
        };
        usize::try_from(code.checked_sub(label.base)?).ok().filter(|&index| index < self.len)
    }
}

/// A number or letter that may name one thing of a dimension.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub(super) token: usize,
    pub(super) base: i64,
    pub(super) is_tight: bool,
}

impl Label {
    fn is_letter(&self) -> bool {
        self.base > 1
    }

    /// How it would name the thing at `index`.
    pub(super) fn name(&self, index: usize) -> String {
        let code = self.base + index as i64;
        if self.is_letter() { char::from(code as u8).into() } else { code.to_string() }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    pub(super) column: usize,
    /// The innermost list that holds the token, and the item.
    pub(super) home: Option<(usize, usize)>,
    /// Whether the length of a list depends on it.
    pub(super) is_count: bool,
}

impl<'a> Reading<'a> {
    /// `None` if the text is not in the format.
    pub(super) fn new(format: &'a Format, text: impl Into<String>) -> Option<Self> {
        let sheet = Sheet::new(text);
        let Trace { sightings, runs, .. } = Trace::of(&format.outline, &sheet)?;
        let cells = vec![Cell::default(); sheet.token_count()];
        let mut parts = Parts { format, lists: Vec::new(), cells, labels: Vec::new() };
        for run in runs {
            let len = run.bounds.len() - 1;
            parts.add(
                Items::Lines(run.bounds),
                len,
                run.count.map_or(Length::Free, Length::Counted),
            );
        }
        for line in &sightings {
            parts.read_line(line)?;
        }
        let dimensions = parts.dimensions(&sheet);
        let Parts { lists, cells, .. } = parts;
        Some(Self { format, sheet, lists, dimensions, cells })
    }

    pub(super) fn column(&self, token: usize) -> &Column {
        &self.format.columns[self.cells[token].column]
    }

    /// The count of numbers and string characters.
    pub(super) fn size(&self) -> usize {
        let size = |token| {
            let text = self.sheet.token(token);
            let is_string = !self.column(token).alphabet.is_empty() || !is_number(text);
            if is_string { text.chars().count() } else { 1 }
        };
        (0..self.cells.len()).map(size).sum()
    }
}

struct Parts<'a> {
    format: &'a Format,
    lists: Vec<List>,
    cells: Vec<Cell>,
    /// Each with the token that bounds it.
    labels: Vec<(usize, Label)>,
}

impl Parts<'_> {
    fn add(&mut self, items: Items, len: usize, length: Length) {
        self.lists.push(List { items, len, length, dimension: 0 });
    }

    fn read_line(&mut self, line: &Sighting<'_>) -> Option<()> {
        let (shape, tokens, at) = (self.format.shape(line)?, line.tokens(), line.cursor);
        let row = self.read_row(&shape.width, line)?;
        let row_list = self.lists.len().wrapping_sub(1);
        for (position, token) in tokens.clone().enumerate() {
            let column = shape.column(position, tokens.len());
            let in_row = row.contains(&token).then(|| (row_list, token - row.start));
            let home = in_row.or(line.turn.map(|turn| (turn.run, turn.index)));
            self.cells[token] = Cell { column, home, is_count: false };
            let column = &self.format.columns[column];
            for bound in &column.bounds {
                let label = Label { token, base: bound.base, is_tight: bound.is_tight };
                self.labels.extend(at.token(bound.field).map(|counter| (counter, label)));
            }
            if !column.alphabet.is_empty() && !column.is_keyword {
                let len = at.sheet.token(token).chars().count();
                let length = match column.length {
                    Some(formula) if at.evaluate(formula) != Some(len) => return None,
                    Some(formula) => Length::Counted(formula.renamed(|field| at.token(field))?),
                    None => Length::Free,
                };
                self.add(Items::Characters(token), len, length);
            }
        }
        Some(())
    }

    /// Adds the list of tokens that the line holds, if any, and gives those tokens.
    fn read_row(&mut self, width: &Width, line: &Sighting<'_>) -> Option<Range<usize>> {
        let (Range { start, end }, at) = (line.tokens(), line.cursor);
        let (row, length) = match *width {
            Width::Fixed(width) => return (end - start == width).then_some(0..0),
            Width::Counted { head, formula } => {
                if head + at.evaluate(formula)? != end - start {
                    return None;
                }
                (start + head..end, Length::Counted(formula.renamed(|field| at.token(field))?))
            }
            Width::Triangle { rising } => {
                let Length::Counted(rows) = self.lists[line.turn?.run].length else { return None };
                (start..end, Length::Triangle { counter: rows.operands()[0], rising })
            }
            Width::Free { head, tail, .. } => {
                let len = (end - start).checked_sub(head + tail)?;
                (start + head..start + head + len, Length::Free)
            }
        };
        self.add(Items::Tokens(row.start), row.len(), length);
        Some(row)
    }

    fn dimensions(&mut self, sheet: &Sheet) -> Vec<Dimension> {
        let mut counted: BTreeMap<usize, Dimension> = BTreeMap::new();
        let mut free = Vec::new();
        for (index, list) in self.lists.iter().enumerate() {
            let [a, b] = match list.length {
                Length::Counted(formula) => formula.operands(),
                Length::Triangle { counter, .. } => [counter; 2],
                Length::Free => {
                    free.push(Dimension {
                        len: list.len,
                        lists: vec![index],
                        ..Default::default()
                    });
                    continue;
                }
            };
            for counter in [a, b].into_iter().skip(usize::from(a == b)) {
                counted.entry(counter).or_default().lists.push(index);
                self.cells[counter].is_count = true;
            }
        }
        // A number far beyond the input's size bounds coordinates, and is lowered like any value.
        let could_count = |token| sheet.integer(token) <= Some(4 * sheet.token_count() as i64 + 64);
        for &(counter, label) in self.labels.iter().filter(|(_, l)| !self.cells[l.token].is_count) {
            if label.is_tight && could_count(counter) || self.cells[counter].is_count {
                counted.entry(counter).or_default().labels.push(label);
            }
        }
        let counted = counted.into_iter().map(|(counter, dimension)| Dimension {
            counter: Some(counter),
            len: sheet.integer(counter).map_or(0, |count| count.max(0) as usize),
            ..dimension
        });
        let is_lines =
            |free: &Dimension| matches!(self.lists[free.lists[0]].items, Items::Lines(_));
        let joint = self.equally_long(&free);
        let (outer, inner): (Vec<_>, Vec<_>) = free.into_iter().partition(is_lines);
        let all: Vec<_> = outer.into_iter().chain(counted).chain(joint).chain(inner).collect();
        for (index, dimension) in all.iter().enumerate() {
            dimension.lists.iter().for_each(|&list| self.lists[list].dimension = index);
        }
        all
    }

    /// Uncounted lists of one length may have to stay so, as the rows of a grid do.
    fn equally_long(&self, free: &[Dimension]) -> Vec<Dimension> {
        let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for list in free.iter().map(|dimension| dimension.lists[0]) {
            let is_lines = matches!(self.lists[list].items, Items::Lines(_));
            groups.entry((self.lists[list].len, is_lines)).or_default().push(list);
        }
        let groups = groups.into_iter().filter(|(_, lists)| lists.len() > 1);
        groups.map(|((len, _), lists)| Dimension { len, lists, ..Default::default() }).collect()
    }
}
