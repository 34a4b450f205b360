//! Learns what the tokens of each slot are like, from all of its lines in the examples.

use std::collections::{BTreeMap, BTreeSet};

use super::format::{Bound, Column, Format, Shape, Slot};
use super::formula::Formula;
use super::outline::{Cursor, Field, Node, Sighting, Trace, counting_fields, slot_count};
use super::sheet::{Sheet, is_number};
use super::width::{UNEXPLAINED, Width, by_tag, width_irregularity};

/// Which count is believed when several are equal in all examples.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tiebreak {
    Unused,
    Nearest,
}

/// Fills an outline in from the examples that have it.
pub(super) fn learn(outline: &[Node], examples: &[&Sheet], tiebreak: Tiebreak) -> Format {
    let mut lines = vec![Vec::new(); slot_count(outline)];
    let mut learner = Learner { tiebreak, used: Vec::new(), columns: Vec::new() };
    for (sheet, trace) in examples.iter().filter_map(|s| Some((s, Trace::of(outline, s)?))) {
        let counts = trace.runs.iter().filter_map(|run| run.count).flat_map(Formula::operands);
        learner.used.extend(counts.take(100).map(|token| (std::ptr::from_ref(*sheet), token)));
        for sighting in trace.sightings {
            lines[sighting.slot].push(sighting);
        }
    }
    let slots = lines.iter().map(|lines| learner.slot(lines)).collect();
    Format { outline: outline.to_vec(), slots, columns: learner.columns }
}

struct Learner {
    tiebreak: Tiebreak,
    /// The tokens that already count something, each with its example.
    used: Vec<(*const Sheet, usize)>,
    columns: Vec<Column>,
}

/// A token, and the place just past its line.
type Cell<'a> = (usize, Cursor<'a>);

impl Learner {
    fn slot(&mut self, lines: &[Sighting<'_>]) -> Slot {
        let is_record = |line: &Sighting<'_>| line.turn.is_some() && line.tokens().len() > 1;
        let plain = Width::of(lines, |_| None);
        let could_be_tagged = width_irregularity(lines) == UNEXPLAINED
            || matches!(plain, Width::Fixed(_)) && lines.iter().all(is_record) && !has_gaps(lines);
        let explains = |kinds: &BTreeMap<_, Vec<_>>| {
            kinds.values().all(|lines| width_irregularity(lines) < UNEXPLAINED)
        };
        let is_row = matches!(self.width(lines), Width::Counted { .. });
        match by_tag(lines).filter(|kinds| could_be_tagged && !is_row && explains(kinds)) {
            Some(kinds) if !is_labelled(lines) => {
                let shape = |(tag, lines): (&str, Vec<_>)| (tag.to_owned(), self.shape(&lines));
                Slot::Tagged(kinds.into_iter().map(shape).collect())
            }
            _ => Slot::Plain(self.shape(lines)),
        }
    }

    fn width(&self, lines: &[Sighting<'_>]) -> Width {
        Width::of(lines, |fitting| self.prefer(fitting, lines.first()?.cursor))
    }

    fn shape(&mut self, lines: &[Sighting<'_>]) -> Shape {
        let shape = Shape { width: self.width(lines), first_column: self.columns.len() };
        if let (Width::Counted { formula, .. }, Some(line)) = (&shape.width, lines.first()) {
            self.note_use(*formula, line.cursor);
        }
        let mut cells = vec![Vec::new(); shape.column_count()];
        for line in lines {
            for (position, token) in line.tokens().enumerate() {
                let column = shape.column(position, line.tokens().len()) - shape.first_column;
                cells[column].push((token, line.cursor));
            }
        }
        for cells in cells {
            let column = self.column(&cells);
            self.columns.push(column);
        }
        shape
    }

    fn column(&mut self, cells: &[Cell<'_>]) -> Column {
        let Some(&(_, first)) = cells.first() else { return Column::default() };
        let texts = || cells.iter().map(|(token, at)| at.sheet.token(*token));
        let fields = counting_fields(cells.iter().take(8).map(|cell| cell.1));
        let is_text = !texts().all(is_number);
        let length = self.length(cells, &fields, is_text);
        if !is_text && length.is_none() {
            let values = || cells.iter().filter_map(|(token, at)| at.sheet.integer(*token));
            let (least, most) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
            let bounds = fields.into_iter().filter_map(|field| bound(cells, field)).collect();
            return Column { least, most, bounds, ..Column::default() };
        }
        length.inspect(|&formula| self.note_use(formula, first));
        let words: BTreeSet<_> = texts().collect();
        Column {
            alphabet: texts().flat_map(str::chars).collect(),
            is_keyword: length.is_none() && words.len() <= 8 && 3 * words.len() <= cells.len(),
            length,
            bounds: fields.into_iter().filter_map(|field| letter_bound(cells, field)).collect(),
            ..Column::default()
        }
    }

    fn length(
        &self,
        cells: &[Cell<'_>],
        fields: &[Field],
        is_text: bool,
    ) -> Option<Formula<Field>> {
        let length = |(token, at): &Cell<'_>| at.sheet.token(*token).chars().count();
        let varies = cells.iter().any(|cell| length(cell) != length(&cells[0]));
        let is_long = length(&cells[0]) > 2;
        // The less the strings show, the plainer a formula must be to be believed.
        let dearest = match (varies, is_text) {
            (true, true) => u32::MAX,
            (true, false) => 1,
            (false, true) if length(&cells[0]) > 1 => u32::from(is_long),
            (false, false) if is_long => 0,
            (false, _) => return None,
        };
        let fits = |formula: &Formula<Field>| {
            formula.cost() <= dearest
                && cells.iter().all(|cell| {
                    let is_earlier = |field| cell.1.token(field) < Some(cell.0);
                    formula.operands().into_iter().all(is_earlier)
                        && cell.1.evaluate(*formula) == Some(length(cell))
                })
        };
        let fitting: Vec<_> = Formula::all_over(fields).into_iter().filter(fits).collect();
        self.prefer(&fitting, cells[0].1).or(fitting.first().copied())
    }

    fn prefer(&self, fitting: &[Formula<Field>], at: Cursor<'_>) -> Option<Formula<Field>> {
        let is_unused =
            |field| at.token(field).is_some_and(|token| !self.used.contains(&(at.sheet, token)));
        let least_cost = fitting.first()?.cost();
        fitting.iter().copied().take_while(|formula| formula.cost() == least_cost).find(|formula| {
            self.tiebreak == Tiebreak::Nearest || formula.operands().into_iter().all(is_unused)
        })
    }

    fn note_use(&mut self, formula: Formula<Field>, at: Cursor<'_>) {
        let tokens = formula.operands().into_iter().filter_map(|field| at.token(field));
        self.used.extend(tokens.map(|token| (std::ptr::from_ref(at.sheet), token)));
    }
}

/// Types of query are numbered 1, 2, 3. Other numbers are sizes or values, however few they are.
fn has_gaps(lines: &[Sighting<'_>]) -> bool {
    let numbers: BTreeSet<i64> = lines.iter().filter_map(|it| it.token(0)?.parse().ok()).collect();
    numbers.last().is_some_and(|&largest| largest > numbers.len() as i64)
}

/// Whether the few values that start these lines are vertices of small graphs, not query types.
fn is_labelled(lines: &[Sighting<'_>]) -> bool {
    let cells: Vec<_> = lines.iter().map(|line| (line.tokens().start, line.cursor)).collect();
    let fields = counting_fields(lines.iter().take(8).map(|line| line.cursor));
    let bound = |field| bound(&cells, field).or_else(|| letter_bound(&cells, field));
    width_irregularity(lines) == 0 && fields.into_iter().filter_map(bound).any(|it| it.is_tight)
}

/// Vertices may be named by the first letters of the alphabet, with a mark such as `.` for none.
fn letter_bound(cells: &[Cell<'_>], field: Field) -> Option<Bound> {
    let letter = |(token, at): &Cell<'_>| at.sheet.letter(*token).map(i64::from);
    let least = cells.iter().filter_map(letter).min()?;
    let base = i64::from(if least < b'a'.into() { b'A' } else { b'a' });
    let (mut is_tight, mut largest) = (false, 0);
    for cell @ (token, at) in cells {
        let count = at.integer(field).filter(|&count| count <= 26)?;
        if at.sheet.token(*token).len() > 1 || letter(cell) >= Some(base + count) {
            return None;
        }
        is_tight |= letter(cell) == Some(base + count - 1);
        largest = count.max(largest);
    }
    let letters: BTreeSet<_> = cells.iter().filter_map(letter).collect();
    (is_tight && 2 * letters.len() as i64 > largest).then_some(Bound { field, base, is_tight })
}

fn bound(cells: &[Cell<'_>], field: Field) -> Option<Bound> {
    let pair = |(token, at): &Cell<'_>| {
        let is_earlier = at.token(field)? < *token;
        let is_header = field.back > 0 || at.next_line == 1 || cells.len() < 64;
        let (value, most) = (at.sheet.integer(*token)?, at.integer(field)?);
        (is_earlier && is_header && (-1..=most).contains(&value)).then_some((value, most))
    };
    let pairs: Vec<_> = cells.iter().map(pair).collect::<Option<_>>()?;
    let starts_at_zero =
        pairs.iter().any(|pair| pair.0 == 0) && pairs.iter().all(|(value, most)| value < most);
    let largest = pairs.iter().map(|pair| pair.1).max()?;
    let comes_near = |&(value, most): &(i64, i64)| {
        most > largest / 2 && value.saturating_add(1) >= most - most / 3
    };
    Some(Bound { field, base: i64::from(!starts_at_zero), is_tight: pairs.iter().any(comes_near) })
}
