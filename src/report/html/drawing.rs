//! Figures on the page: grids and arrays as tables, and graphs as pictures.

use maud::{Markup, html};

use super::svg;
use crate::report::figure::Figure;
use crate::text::{excerpt, printable};

const LONGEST_CELL: usize = 24;
/// The style sheet's, with none as the first.
const TINTS: usize = 5;

pub(super) fn of(figure: &Figure) -> Markup {
    let (kind, name, body) = match figure {
        Figure::Graph(graph) => {
            let (is_tree, picture) = svg::graph(graph);
            (if is_tree { "tree" } else { "graph" }, &graph.name, picture)
        }
        Figure::Grid { name, first, rows } => ("grid", name, grid(*first, rows)),
        Figure::Array { name, first, values } => ("array", name, array(*first, values)),
    };
    html! { figure.(kind) { figcaption { (printable(name)) } (body) } }
}

fn grid(first: i64, rows: &[Vec<String>]) -> Markup {
    // Where there are few kinds of cell, each gets a colour, and the floor none.
    let mut kinds =
        Vec::from_iter(rows.iter().flatten().map(String::as_str).filter(|&it| it != "#"));
    kinds.extend(["."].into_iter().filter(|_| !rows.iter().flatten().any(|it| it == "0")));
    kinds.sort_unstable();
    kinds.dedup();
    let class = |cell: &str| match kinds.binary_search(&cell) {
        Err(_) => Some("wall".to_owned()),
        Ok(kind) => (kinds.len() <= TINTS).then(|| format!("tint-{kind}")),
    };
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    html! {
        table.cells {
            tr { th {} @for column in (first..).take(width) { th { (column) } } }
            @for (number, row) in (first..).zip(rows) {
                tr { th { (number) } @for cell in row { td class=[class(cell)] { (excerpt(cell, LONGEST_CELL)) } } }
            }
        }
    }
}

/// Numbers get a bar each.
fn array(first: i64, values: &[String]) -> Markup {
    let numbers: Option<Vec<f64>> =
        values.iter().map(|it| it.parse().ok().filter(|it: &f64| it.is_finite())).collect();
    let tallest = numbers.iter().flatten().fold(0.0, |tallest, number| number.abs().max(tallest));
    html! {
        table.cells {
            @if let Some(numbers) = numbers.as_ref().filter(|it| tallest > 0.0 && it.len() > 1) {
                tr { @for number in numbers {
                    td.bar { .negative[*number < 0.0] style=(format!("height: {:.2}rem", 3.0 * number.abs() / tallest)) {} }
                } }
            }
            tr { @for value in values { td { (excerpt(value, LONGEST_CELL)) } } }
            tr { @for index in (first..).take(values.len()) { th { (index) } } }
        }
    }
}
