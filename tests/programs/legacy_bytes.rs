//! Sources saved in CP949, with Korean outside their comments.

use crate::harness::{Desk, Ran, Trial};

const BALLOON: &[u8] = b"\xC7\xB3\xBC\xB1";

pub fn trials() -> Vec<Trial> {
    trials![
        "py":
            a_string_that_does_not_matter_is_harmless,
            a_string_that_matters_accuses_nobody,
            a_name_is_explained;
    ]
}

/// Checks `text`, with a Korean word in CP949 for each `§`, against a program that prints `answer`.
fn check(desk: &Desk, text: &str, answer: &str) -> Ran {
    desk.write("legacy.py", text.split('§').map(str::as_bytes).collect::<Vec<_>>().join(BALLOON));
    desk.write("generator.py", "import sys; print(sys.argv[1])")
        .write("unicode.py", format!("print('{answer}')"));
    desk.search("check --generator generator.py --oracle unicode.py legacy.py --cases 3")
}

fn a_string_that_does_not_matter_is_harmless(desk: &Desk) {
    check(desk, "unused = '§'\nprint(1)", "1").passed();
    assert_eq!(check(desk, "'''§'''\nprint(0) # §", "1").refutation()["actual"], "0");
}

fn a_string_that_matters_accuses_nobody(desk: &Desk) {
    let place = "legacy.py: line 2, column 8: the text here is not UTF-8";
    check(desk, "# §\nprint('§')", "풍선").refused(place);
    desk.search("check --generator generator.py --oracle legacy.py unicode.py").refused(place);
}

fn a_name_is_explained(desk: &Desk) {
    check(desk, "a§ = 1", "1").refused("legacy.py: line 1, column 2: the text here");
}
