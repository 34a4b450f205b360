//! The two outputs, with their first difference marked.

use maud::{Markup, html};

use crate::report::Refutation;
use crate::report::difference::{place, shared_tokens};
use crate::text::{excerpt, printable};

/// What is shown before the difference and after it, in characters and in lines.
const AROUND: usize = 600;
const LINES_AROUND: usize = 12;

pub(super) fn compare(labels: [String; 2], refutation: &Refutation) -> Markup {
    let (expected, actual) = (refutation.expected(), &refutation.found.actual);
    // Where a reason is given, outputs may differ and still be right.
    let is_marked = refutation.found.reason.is_empty();
    let same = is_marked.then(|| shared_tokens(expected, actual));
    html! {
        section.expected {
            h2 { (labels[0]) }
            (output(expected, same))
            @if let Some(giver) = refutation.giver() { p.faint { "From " (printable(giver)) "." } }
        }
        section {
            h2 { (labels[1]) }
            (output(actual, same))
            @if let Some(same) = same { p.faint { "The first difference is at " (place(expected, same)) "." } }
        }
    }
}

/// With the token marked that has `same` others before it.
fn output(text: &str, same: Option<usize>) -> Markup {
    let text = text.trim_end();
    let Some(same) = same else {
        return html! { pre { (start(text)) @if text.is_empty() { span.faint { "(nothing)" } } } };
    };
    let Some(token) = text.split_ascii_whitespace().nth(same) else {
        return html! { pre { (end(text)) " " mark { "(the end)" } } };
    };
    let at = token.as_ptr().addr() - text.as_ptr().addr();
    html! { pre { (end(&text[..at])) mark { (excerpt(token, AROUND)) } (start(&text[at + token.len()..])) } }
}

fn start(text: &str) -> String {
    let lines = text.split_inclusive('\n').take(LINES_AROUND);
    excerpt(text, lines.flat_map(str::chars).take(AROUND).count())
}

fn end(text: &str) -> String {
    let lines = text.split_inclusive('\n').rev().take(LINES_AROUND);
    let kept: usize =
        lines.flat_map(|line| line.chars().rev()).take(AROUND).map(char::len_utf8).sum();
    let cut = text.len() - kept;
    format!("{}{}", if cut > 0 { "…" } else { "" }, printable(&text[cut..]))
}
