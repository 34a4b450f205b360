//! The blocks of a statement that was copied from a browser, and so is only lines.

use super::sections::{Section, headed};
use super::{Block, Kind};
use crate::describe::notation;

pub(super) fn blocks(text: &str) -> Vec<Block> {
    let lines: Vec<&str> =
        text.lines().filter(|line| !matches!(line.trim(), "Copy" | "복사")).collect();
    let (mut blocks, mut has_examples) = (Vec::new(), false);
    for part in lines.chunk_by(|_, next| headed(next).is_none()) {
        let section = headed(part[0]);
        let body = &part[usize::from(section.is_some())..];
        blocks.extend(section.map(|_| Block { kind: Kind::Heading(3), text: part[0].to_owned() }));
        has_examples |= section == Some(Section::Examples);
        match section {
            Some(Section::Input) if has_examples => blocks.extend(listing(body, false)),
            Some(Section::Output) if has_examples => blocks.extend(listing(body, false)),
            Some(Section::SampleInput) => blocks.extend(listing(body, false)),
            Some(Section::SampleOutput) => blocks.extend(listing(body, true)),
            _ => paragraphs(body, section, &mut blocks),
        }
    }
    blocks
}

/// An explanation may follow an output, after an empty line or as a sentence.
fn listing(lines: &[&str], may_be_explained: bool) -> Vec<Block> {
    let lines = &lines[lines.iter().take_while(|line| line.trim().is_empty()).count()..];
    let is_sentence = |line: &str| is_prose(line) && line.trim_end().ends_with(['.', ':', '。']);
    let ends = |at: usize| {
        lines[at].trim().is_empty() && lines[at..].iter().any(|it| is_prose(it))
            || is_sentence(lines[at])
    };
    let end = (1..lines.len()).find(|&at| may_be_explained && ends(at)).unwrap_or(lines.len());
    let [sample, rest] = [&lines[..end], &lines[end..]].map(|lines| lines.join("\n"));
    vec![Block { kind: Kind::Verbatim, text: sample }, Block { kind: Kind::Paragraph, text: rest }]
}

pub(super) fn is_prose(line: &str) -> bool {
    let is_word = |word: &&str| {
        word.len() > 1
            && word.chars().all(char::is_alphabetic)
            && word.chars().any(|it| !it.is_uppercase())
    };
    line.split([' ', ',', '.', ':', '．', '。']).filter(is_word).count() >= 3
        || line.contains(crate::describe::language::is_spaceless)
}

fn paragraphs(lines: &[&str], section: Option<Section>, blocks: &mut Vec<Block>) {
    let is_read = matches!(section, Some(Section::Constraints | Section::Input));
    let text = lines.join("\n");
    let text = if is_read {
        notation::uncopied(&text, section == Some(Section::Constraints))
    } else {
        text
    };
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    blocks.extend(lines.map(|line| Block { kind: Kind::Paragraph, text: line.to_owned() }));
}
