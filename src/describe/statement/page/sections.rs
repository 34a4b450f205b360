//! Sorts the blocks of a page by the headings above them.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::copied::is_prose;
use super::{Block, Kind, Page, Sample};
use crate::text::pattern;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    Story,
    Constraints,
    Input,
    Output,
    /// After this, "Input" and "Output" head samples.
    Examples,
    SampleInput,
    SampleOutput,
    Notes,
    Interaction,
    Other,
}

const HEADINGS: [(Section, &str); 10] = [
    (Section::Story, "(?:problem )?(?:statement|description)|problem|문제|問題文"),
    (Section::Constraints, "constraints?(?: and scoring)?|limits|제한(?: ?사항| 조건)?|制約"),
    (Section::Input, "input(?: format| specification| data)?|입력(?: 형식)?|入力"),
    (Section::Output, "output(?: format| specification| data)?|출력(?: 형식)?|出力"),
    (Section::Examples, "(?:examples?|samples?|sample tests?|예제)"),
    (
        Section::SampleInput,
        r"(?:(?:sample|example) input|예제 입력|입력 예시|入力例) ?#?\d*|input ?#?\d+",
    ),
    (
        Section::SampleOutput,
        r"(?:(?:sample|example) output|예제 출력|출력 예시|出力例) ?#?\d*|output ?#?\d+",
    ),
    (Section::Notes, "notes?|hints?|explanation|노트|힌트|입출력 예|注記"),
    (Section::Interaction, "interaction(?: protocol)?|input (?:and|/) output|인터랙션|入出力"),
    (
        Section::Other,
        r"출처|알고리즘 분류|메모|채점 및 기타 정보|서브태스크.*|scoring|subtasks?|partial scores?",
    ),
];

static PATTERNS: LazyLock<[Regex; HEADINGS.len()]> = LazyLock::new(|| {
    HEADINGS.map(|(_, names)| pattern(&format!(r"(?i)^(?:{names}) ?:? ?(?:copy|복사)?$")))
});
static INTERACTIVE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)interactive (?:problem|task)|(?:problem|task) is interactive|인터랙티브|インタラクティブ",
    )
});

/// Of the text above the first section, so much is looked through for the limits.
const PREAMBLE: usize = 64 * 1024;

pub(super) fn headed(text: &str) -> Option<Section> {
    let text = Some(text.trim()).filter(|text| text.len() < 60)?;
    PATTERNS.iter().position(|it| it.is_match(text)).map(|at| HEADINGS[at].0)
}

/// The page, and the text that is in none of its sections.
pub(super) fn divide(blocks: Vec<Block>) -> (Page, String) {
    let (mut page, mut preamble) = (Page::default(), String::new());
    let (mut section, mut level, mut has_examples) = (None, 0, false);
    let (mut inputs, mut outputs, mut earlier) = (Vec::new(), Vec::new(), None);
    for block in blocks {
        if let Kind::Heading(own) = block.kind {
            let next = match headed(&block.text) {
                Some(Section::Input) if has_examples => Section::SampleInput,
                Some(Section::Output) if has_examples => Section::SampleOutput,
                Some(known) => known,
                None if section.is_some() && own <= level => Section::Other,
                None => {
                    preamble.extend([&*block.text, "\n"].into_iter().filter(|_| section.is_none()));
                    continue;
                }
            };
            // The same section again, or in a second language, takes the place of the first.
            match next {
                Section::Story if !inputs.is_empty() => {
                    earlier = Some(finished(page, &inputs, &outputs));
                    (page, inputs, outputs, has_examples) = Default::default();
                }
                Section::Story => page.story.clear(),
                Section::Input => page.input.clear(),
                Section::Output => page.output.clear(),
                // An empty output leaves no listing, and the next one is not this sample's.
                Section::SampleInput if section == Some(Section::SampleOutput) => {
                    outputs.resize(inputs.len(), None);
                }
                _ => {}
            }
            has_examples |= next == Section::Examples;
            page.is_interactive |= next == Section::Interaction;
            (section, level) = (Some(next), own);
            continue;
        }
        match section {
            Some(own @ (Section::SampleInput | Section::SampleOutput))
                if block.kind == Kind::Verbatim =>
            {
                // Further listings under a sample explain it, even those marked as its output.
                if own == Section::SampleInput {
                    inputs.push(block.text);
                } else if outputs.len() < inputs.len() {
                    outputs.push(Some(block.text));
                }
                section = Some(Section::Notes);
            }
            Some(Section::Constraints) => page.constraints.push(block),
            Some(Section::Input) => page.input.push(block),
            Some(Section::Output) => page.output.push(block),
            Some(Section::Story) => page.story.push(block),
            Some(Section::Other) => {}
            Some(_) => page.notes.push(block),
            None if preamble.len() < PREAMBLE => {
                preamble.extend([&*block.text, "\n"]);
                // A story may have no heading. It is what follows the limits.
                if block.text.len() > 40 {
                    page.story.push(block)
                }
            }
            None => {}
        }
    }
    // A heading such as "Problems" in a page's footer starts nothing.
    let page =
        earlier.filter(|_| inputs.is_empty()).unwrap_or_else(|| finished(page, &inputs, &outputs));
    (page, preamble)
}

fn finished(mut page: Page, inputs: &[String], outputs: &[Option<String>]) -> Page {
    page.is_interactive |=
        page.story.iter().chain(&page.input).any(|it| INTERACTIVE.is_match(&it.text));
    // A format is not always marked as a listing.
    let mut is_in_format = false;
    for block in page.input.iter_mut().filter(|it| it.kind == Kind::Paragraph) {
        if is_in_format && !is_prose(&block.text) && !block.text.contains(['<', '≤', '≦']) {
            block.kind = Kind::Verbatim;
        } else {
            is_in_format = ["format", "形式", "형식"].iter().any(|it| block.text.contains(it))
                && !block.text.contains('`');
        }
    }
    page.input.dedup_by(|next, last| {
        let is_one = [next.kind, last.kind] == [Kind::Verbatim; 2]
            && !next.text.contains('\n')
            && !next.text.trim_start_matches('$').starts_with(|it: char| it.is_ascii_digit())
                | !last.text.trim_start_matches('$').starts_with(|it: char| it.is_ascii_digit());
        last.text.extend(["\n", &next.text].into_iter().filter(|_| is_one));
        is_one
    });
    let sample = |(at, input): (usize, &String)| {
        Sample::new(input, outputs.get(at).and_then(Option::as_deref))
    };
    Page { samples: inputs.iter().enumerate().map(sample).collect(), ..page }
}
