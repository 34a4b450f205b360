//! A draft as the text of a `problem.toml`.

use std::fmt::Write;

use super::{CHECKER_FILE, INTERACTOR_FILE};
use crate::base::units::MEGABYTE;
use crate::describe::statement::{Draft, Order, Page};
use crate::text::{excerpt, printable};

/// Characters of a sentence that a comment quotes.
const QUOTED: usize = 400;

pub(super) fn of(page: &Page, draft: &Draft) -> String {
    let mut text = String::new();
    if let Some(obstacle) = &draft.obstacle {
        text += &comment(&format!("GAP: no inputs can be made from this yet, because {obstacle}"));
        text.push('\n');
    }
    text += &match draft.input.as_str() {
        "" if page.is_function() => {
            "# GAP: give the signature here.\n# signature = 'solution(nums: int[]) -> int'\n"
                .to_owned()
        }
        "" if page.is_interactive => format!(
            "# GAP: describe the secret, which is all that {INTERACTOR_FILE} must know for one dialogue.\n\
             # input = 'N X'\n# constraints = '1 <= X <= N <= 1000'\ninteractor = \"{INTERACTOR_FILE}\"\n"
        ),
        "" => "# GAP: give the input format here.\n# input = '''\n# N\n# A_1 ... A_N\n# '''\n"
            .to_owned(),
        input => {
            let passage = |it: &crate::describe::statement::Passage| {
                let is_itself = it
                    .lines
                    .iter()
                    .map(|line| line.replace(' ', ""))
                    .eq([it.source.replace(' ', "")]);
                let quote =
                    if is_itself { String::new() } else { comment(&excerpt(&it.source, QUOTED)) };
                quote + &it.lines.join("\n") + "\n"
            };
            let constraints: String = draft.rules.iter().map(passage).collect();
            let key = if draft.is_function { "signature" } else { "input" };
            format!("{key} = {}\nconstraints = {}\n", lines(input), lines(constraints.trim_end()))
        }
    };
    text.extend(page.site.map(|site| format!("judge = \"{}\"\n", site.name)));
    text.extend(page.time_limit.map(|time| format!("time-limit = \"{}s\"\n", time.as_secs_f64())));
    text.extend(
        page.memory_limit.map(|bytes| format!("memory-limit = \"{}MB\"\n", bytes / MEGABYTE)),
    );
    let answering = &draft.answering;
    text.extend(answering.tolerance.map(|error| format!("tolerance = {error:e}\n")));
    text.extend(answering.ignores_case.then_some("ignore-case = true\n"));
    text += match answering.order {
        Order::Fixed => "",
        Order::Any => "any-order = true\n",
        Order::AnyAtEachLevel => "any-order = \"nested\"\n",
    };
    if answering.has_several && !page.is_interactive {
        let _ = writeln!(
            text,
            "several-answers = true\n# Once it is filled in: checker = \"{CHECKER_FILE}\""
        );
    }
    text += "# A correct program, unless --oracle names one: oracle = \"brute.py\"\n";
    if !draft.unread.is_empty() {
        text += "\n# Nothing enforces these. State each in `constraints`, or see that it rules nothing out,\n";
        text += "# and then delete it here.\nunread = [\n";
        draft.unread.iter().for_each(|it| _ = writeln!(text, "    {},", string(it)));
        text += "]\n";
    }
    text.extend((!draft.blocks.is_empty()).then_some("\n[blocks]\n"));
    for (name, forms) in &draft.blocks {
        let forms = match &forms[..] {
            [only] => lines(only),
            several => {
                format!("[{}]", several.iter().map(|it| string(it)).collect::<Vec<_>>().join(", "))
            }
        };
        let _ = writeln!(text, "{name} = {forms}");
    }
    text
}

fn comment(text: &str) -> String {
    printable(text).replace("'''", "' ' '").lines().map(|line| format!("# {line}\n")).collect()
}

fn string(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// Between triple quotes wherever it can be, which keeps backslashes as they are.
fn lines(text: &str) -> String {
    let is_awkward =
        text.contains("'''") || text.contains(|it: char| it.is_control() && it != '\n');
    if is_awkward { string(text) } else { format!("'''\n{text}\n'''") }
}
