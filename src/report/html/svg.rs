//! Pictures: a graph, and time against size.

use std::f64::consts::TAU;

use maud::{Markup, html};

use crate::base::units::{grouped, show_time};
use crate::report::figure::Graph;
use crate::search::Growth;
use crate::text::excerpt;

const RADIUS: f64 = 16.0;
/// Between neighbouring vertices, and around them all.
const SPACING: f64 = 72.0;
const MARGIN: f64 = 48.0;
/// Between the edges that join the same two vertices.
const BEND: f64 = 26.0;
const ARROW: f64 = 9.0;

#[derive(Clone, Copy, Default)]
struct Point(f64, f64);

impl Point {
    /// `along` towards `other`, and `across` to the side of that way.
    fn moved(self, other: Self, along: f64, across: f64) -> Self {
        let length = (other.0 - self.0).hypot(other.1 - self.1).max(f64::EPSILON);
        let (x, y) = ((other.0 - self.0) / length, (other.1 - self.1) / length);
        Self(self.0 + x * along - y * across, self.1 + y * along + x * across)
    }

    fn between(self, other: Self, share: f64) -> Self {
        Self(self.0 + (other.0 - self.0) * share, self.1 + (other.1 - self.1) * share)
    }
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.1},{:.1}", self.0, self.1)
    }
}

fn text(at: Point, class: Option<&str>, words: &str) -> Markup {
    html! { text class=[class] x=(at.0.round()) y=(at.1.round()) { (words) } }
}

fn picture(Point(width, height): Point, about: &str, body: Markup) -> Markup {
    html! {
        svg role="img" aria-label=(about) width=(width.round()) viewBox=(format!("0 0 {width:.0} {height:.0}")) { (body) }
    }
}

/// Whether it is a tree, and its picture: in layers if so, and else in a ring.
pub(super) fn graph(graph: &Graph) -> (bool, Markup) {
    let layers = layers(graph);
    let is_tree = layers.is_some();
    let places = layers.unwrap_or_else(|| ring(graph.vertices.len()));
    let least =
        |part: fn(&Point) -> f64| places.iter().map(part).fold(f64::INFINITY, f64::min) - MARGIN;
    let corner = Point(least(|it| it.0), least(|it| it.1));
    let places = Vec::from_iter(places.iter().map(|it| Point(it.0 - corner.0, it.1 - corner.1)));
    let size = places.iter().fold(Point::default(), |size, it| {
        Point(size.0.max(it.0 + MARGIN), size.1.max(it.1 + MARGIN))
    });
    let edges = Vec::from_iter((0..graph.edges.len()).map(|at| edge(graph, at, &places)));
    let body = html! {
        @for (line, _) in &edges { (line) }
        @for (label, place) in graph.vertices.iter().zip(&places) {
            circle.vertex cx=(place.0.round()) cy=(place.1.round()) r=(RADIUS) {}
            (text(*place, None, &excerpt(label, 10)))
        }
        @for (_, label) in &edges { (label) }
    };
    let about = format!("{} vertices and {} edges", graph.vertices.len(), graph.edges.len());
    (is_tree, picture(size, &about, body))
}

/// Its line, and its label.
fn edge(graph: &Graph, at: usize, places: &[Point]) -> (Markup, Markup) {
    let (from, to, ref label) = graph.edges[at];
    let is_beside =
        |edge: &&(usize, usize, String)| [(from, to), (to, from)].contains(&(edge.0, edge.1));
    let (before, all) = (
        graph.edges[..at].iter().filter(is_beside).count() as f64,
        graph.edges.iter().filter(is_beside).count() as f64,
    );
    let (start, end) = (places[from], places[to]);
    let controls = if from == to {
        let reach = 2.6 * RADIUS + before * BEND / 2.0;
        [
            Point(start.0 - reach / 1.5, start.1 - reach),
            Point(start.0 + reach / 1.5, start.1 - reach),
        ]
    } else {
        let across = (before - (all - 1.0) / 2.0) * BEND * if from < to { 1.0 } else { -1.0 };
        [1.0, 2.0].map(|third| start.between(end, third / 3.0).moved(end, 0.0, across))
    };
    let (start, end) = (start.moved(controls[0], RADIUS, 0.0), end.moved(controls[1], RADIUS, 0.0));
    let line = html! {
        path.edge d=(format!("M{start} C{} {} {end}", controls[0], controls[1])) {}
        @if graph.is_directed {
            @let [left, right] = [0.45, -0.45].map(|side| end.moved(controls[1], ARROW, side * ARROW));
            path.arrow d=(format!("M{end} L{left} L{right}Z")) {}
        }
    };
    // The diagonals of a ring cross at their middles, where labels would hide each other.
    let share = if from == to || all > 1.0 { 0.5 } else { 0.4 };
    let middle = start
        .between(end, share)
        .between(controls[0].between(controls[1], 3.0 * share - 1.0), 0.75);
    (line, html! { @if !label.is_empty() { (text(middle, Some("label"), &excerpt(label, 24))) } })
}

fn ring(count: usize) -> Vec<Point> {
    let radius = (count as f64 * SPACING / TAU).max(SPACING * 1.1);
    let angle = |at: usize| {
        TAU * (at as f64 - if count.is_multiple_of(2) { 0.5 } else { 0.0 }) / count as f64
    };
    (0..count).map(|at| Point(radius * angle(at).sin(), -radius * angle(at).cos())).collect()
}

/// Each leaf has a column of its own, and a parent stands over the middle of its children.
fn layers(graph: &Graph) -> Option<Vec<Point>> {
    fn hang(
        graph: &Graph,
        vertex: usize,
        depth: f64,
        leaves: &mut f64,
        places: &mut [Option<Point>],
    ) -> f64 {
        places[vertex] = Some(Point::default());
        let mut columns = Vec::new();
        for &(from, to, _) in graph.edges.iter().filter(|it| it.0 == vertex || it.1 == vertex) {
            let child = from + to - vertex;
            if places[child].is_none() {
                columns.push(hang(graph, child, depth + 1.0, leaves, places));
            }
        }
        *leaves += f64::from(columns.is_empty());
        let column = columns
            .first()
            .zip(columns.last())
            .map_or(*leaves, |(first, last)| (first + last) / 2.0);
        places[vertex] = Some(Point(column * SPACING * 0.8, depth * SPACING));
        column
    }
    let mut places = vec![None; graph.vertices.len()];
    hang(graph, 0, 0.0, &mut 0.0, &mut places);
    places
        .into_iter()
        .collect::<Option<_>>()
        .filter(|_| graph.edges.len() + 1 == graph.vertices.len())
}

/// Sizes are spaced by their logarithms, and each point says what it is.
pub(super) fn growth(Growth { points }: &Growth) -> Markup {
    let (size, origin) = (Point(420.0, 200.0), Point(20.0, 170.0));
    let across = |size: usize| (size.max(1) as f64).ln();
    let (least, most) =
        points.first().zip(points.last()).map_or((0.0, 0.0), |(a, b)| (across(a.0), across(b.0)));
    let longest = points.iter().map(|it| it.1).max().unwrap_or_default().as_secs_f64().max(1e-3);
    let places = Vec::from_iter(points.iter().map(|&(input, time)| {
        let x =
            origin.0 + 25.0 + (across(input) - least) / (most - least).max(0.1) * (size.0 - 90.0);
        Point(x, origin.1 - 6.0 - time.as_secs_f64() / longest * (origin.1 - 36.0))
    }));
    picture(
        size,
        "time against size",
        html! {
            path.axis d=(format!("M{origin} H{}", size.0 - origin.0)) {}
            polyline.curve points=(Vec::from_iter(places.iter().map(Point::to_string)).join(" ")) {}
            @for (&(input, time), &Point(x, y)) in points.iter().zip(&places) {
                circle.vertex cx=(x.round()) cy=(y.round()) r="4" {}
                (text(Point(x, y - 16.0), Some("label"), &show_time(time)))
                (text(Point(x, origin.1 + 16.0), None, &grouped(input as u64)))
            }
        },
    )
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn growth_puts_size_on_a_logarithmic_axis_and_time_on_a_linear_one() {
        let chart = |points: &[(usize, u64)]| {
            let points = points.iter().map(|it| (it.0, Duration::from_millis(it.1))).collect();
            growth(&Growth { points }).into_string()
        };
        let rising = chart(&[(10, 0), (100, 500), (1000, 1000)]);
        for part in
            [r#"cx="45" cy="164""#, r#"cx="210" cy="97""#, r#"cx="375" cy="30""#, ">500 ms<"]
        {
            assert!(rising.contains(part), "{part} in {rising}");
        }
        assert!(chart(&[(0, 0)]).contains(r#"cx="45" cy="164""#));
    }
}
