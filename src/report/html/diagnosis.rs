//! Why a program fails, and its source with that marked.

use maud::{Markup, html};

use super::section;
use crate::diagnose::{Change, Diagnosis, Nearest};
use crate::text::printable;

pub(super) fn sections(diagnosis: &Diagnosis) -> Markup {
    html! {
        @if !diagnosis.locations.is_empty() {
            (section("Where", html! { @for it in &diagnosis.locations { p { code { (diagnosis.place(it)) } } } }))
        }
        @if diagnosis.conditions.is_some() || diagnosis.nearest.is_some() {
            (section("When it fails", html! {
                @if let Some(it) = &diagnosis.conditions { p { "It fails " (it.lines().join(" ")) } }
                @if let Some(it) = &diagnosis.nearest { p { "It passes " (it.heading()) } (marked(it)) }
            }))
        }
        @if let Some(why) = &diagnosis.why {
            (section("A mend", html! {
                @if let Some(mend) = &why.mend {
                    p { "A suggestion for line " (mend.change.line) ". " (mend.account().join(" ")) }
                    pre.diff { (diff(&mend.change)) }
                } @else {
                    p { (diagnosis.lack(why)) }
                }
            }))
        }
    }
}

fn marked(Nearest { input, marks, .. }: &Nearest) -> Markup {
    let starts = [0].into_iter().chain(marks.iter().map(|it| it.end));
    html! { pre {
        @for (start, mark) in starts.zip(marks) {
            (printable(&input[start..mark.start]))
            mark { (if mark.is_empty() { "‸".to_owned() } else { printable(&input[mark.clone()]) }) }
        }
        (printable(input[marks.last().map_or(0, |it| it.end)..].trim_end()))
    } }
}

pub(super) fn diff(Change { before, after, .. }: &Change) -> Markup {
    html! { del { (printable(before)) "\n" } ins { (printable(after)) "\n" } }
}

pub(super) fn source(text: &str, unreached: &[u32], diagnosis: Option<&Diagnosis>) -> Markup {
    let why = diagnosis.and_then(|it| it.why.as_ref());
    let located = || diagnosis.iter().flat_map(|it| &it.locations).map(|it| it.line).collect();
    let ranked: Vec<u32> = why.map_or_else(located, |it| it.shown_lines().collect());
    let change = why.and_then(|it| it.mend.as_ref()).map(|it| &it.change);
    let changed = change.map_or(0..0, |it| it.line..it.line + it.before.split('\n').count() as u32);
    section(
        "Source",
        html! {
            @if !unreached.is_empty() { p.faint { "No small input reached the marked lines." } }
            @if ranked.len() > 1 { p.faint { "The marked lines are numbered from the likeliest to be at fault." } }
            pre.source {
                @for (number, line) in (1..).zip(text.lines()) {
                    @let rank = ranked.iter().position(|&it| it == number).map(|at| at + 1);
                    span.unreached[unreached.contains(&number)].removed[changed.contains(&number)] data-rank=[rank] {
                        (printable(line)) "\n"
                    }
                    @if let Some(change) = change.filter(|_| number + 1 == changed.end) {
                        @for line in change.after.split('\n') { ins { (printable(line)) } }
                    }
                }
            }
        },
    )
}
