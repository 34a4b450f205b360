//! `--html`: what the page holds, and how a browser shows it.

use std::process::Command;

use serde_json::Value;

use super::largest::{RIGHT, WRONG};
use crate::harness::{Desk, Trial};

pub fn trials() -> Vec<Trial> {
    trials![
        "py":
            only_an_earlier_report_is_overwritten;
        "py html": a_phone_shows_all_of_it_as_text_in_both_schemes;
        "py slow":
            a_counterexample_is_drawn_as_what_it_is,
            a_pass_marks_the_lines_that_nothing_reached,
            verify_and_tests_have_pages_too;
    ]
}

/// The page of a command, whatever it found.
fn page(desk: &Desk, line: &str) -> String {
    let ran = desk.search(&format!("{line} --html page.html"));
    assert!(ran.json()["error"].is_null(), "{ran}");
    desk.read("page.html")
}

fn a_counterexample_is_drawn_as_what_it_is(desk: &Desk) {
    for (example, parts) in [
        ("problems/tree-diameter", ["<figure class=\"tree\"", "<circle class=\"vertex\""]),
        ("problems/islands", ["<figure class=\"grid\"", "<td class=\"wall\">#"]),
        ("problems/nearest-well", ["<figure class=\"array\"", "0 1 <mark>2</mark> 0"]),
    ] {
        desk.copy(format!("examples/{example}"), example);
        let page = page(desk, &format!("check {example} {example}/wrong.py --cases 1000"));
        assert!(parts.iter().all(|part| page.contains(part)), "{example}: {page}");
    }
    let ring = "input = \"N M\\nu_1 v_1 w_1\\n:\\nu_M v_M w_M\"\noracle = 'm.py'\n\
        constraints = \"3 <= N <= M <= 5\\n1 <= u_i, v_i <= N\\n7 <= w_i <= 9\\nsimple(u, v)\"";
    desk.write("g.toml", ring).write("m.py", "print(1)").write("a.py", "print(2)");
    let page = page(desk, "check g.toml a.py");
    assert!(
        page.contains("<figure class=\"graph\"") && page.matches("class=\"edge\"").count() == 3,
        "{page}"
    );
}

fn a_pass_marks_the_lines_that_nothing_reached(desk: &Desk) {
    desk.described("").write("a.py", format!("{RIGHT}if len(dir()) > 1000:\n    print('never')\n"));
    let page = page(desk, "check p a.py --cases 3000");
    assert_eq!(page.matches("<span class=\"unreached\">").count(), 1);
    assert!(page.contains("<span class=\"unreached\">    print('never')"));
}

fn verify_and_tests_have_pages_too(desk: &Desk) {
    desk.described("").write("p/rejected.py", WRONG);
    assert!(
        page(desk, "tests p --out t --count 4")
            .contains("<td class=\"killed\" title=\"wrong-answer\">WA")
    );
    desk.search("verify p 2346 --max-size 9 --html page.html").exits(0);
    let page = desk.read("page.html");
    assert!(page.matches("<article>").count() == 2 && page.contains("p/rejected.py is refuted"));
}

fn only_an_earlier_report_is_overwritten(desk: &Desk) {
    desk.described("").write("statement.html", "<p>mine");
    desk.search("check p wrong.py --html statement.html").refused("is no report");
    assert_eq!(desk.read("statement.html"), "<p>mine");
}

/// Shows the page as wide as a phone, and writes what it finds there in place of itself.
const PROBE: &str = r#"<iframe src="page.html" style="width: 360px; height: 640px; border: 0" onload="
    const page = this.contentDocument, colours = getComputedStyle(page.body);
    document.body.textContent = 'FOUND' + JSON.stringify({
        overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
        active: page.querySelectorAll('script, img, iframe, link, a, [onerror]').length,
        fetched: this.contentWindow.performance.getEntriesByType('resource').length,
        mentions: page.body.innerText.split('img src=x onerror').length - 1,
        paper: +colours.backgroundColor.match(/\d+/)[0],
        ink: +colours.color.match(/\d+/)[0],
    }) + 'FOUND'"></iframe>"#;

fn in_chromium(desk: &Desk, is_dark: bool) -> Value {
    let mut chromium = Command::new("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--dump-dom",
    ]);
    chromium.args([
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]);
    chromium.args(["--allow-file-access-from-files", "--virtual-time-budget=5000"]);
    chromium.arg(format!("--blink-settings=preferredColorScheme={}", u8::from(!is_dark)));
    chromium.arg(format!("--user-data-dir={}", desk.path("profile").display()));
    // It does not start as root otherwise.
    let is_root = Command::new("id").arg("-u").output().unwrap().stdout == b"0\n";
    chromium.args(is_root.then_some("--no-sandbox"));
    let dom = String::from_utf8(
        chromium.arg(desk.write("probe.html", PROBE).path("probe.html")).output().unwrap().stdout,
    )
    .unwrap();
    serde_json::from_str(dom.split("FOUND").nth(1).unwrap_or_default())
        .unwrap_or_else(|_| panic!("{dom}"))
}

fn a_phone_shows_all_of_it_as_text_in_both_schemes(desk: &Desk) {
    let hostile = format!("</pre></style><img src=x onerror=alert(1)>{}", "w".repeat(300));
    let program =
        format!("import sys\nprint('{hostile}', flush=True)\nprint('{hostile}', file=sys.stderr)");
    desk.described("").copy("examples/interactive/first-fault", "q").write("<b>.py", program);
    for (line, mentions, is_dark) in [
        ("check p <b>.py", 4, false),
        ("check q <b>.py --cases 5", 3, true),
        ("tests p --out t --wrong <b>.py", 0, true),
    ] {
        page(desk, line);
        let found = in_chromium(desk, is_dark);
        assert!(
            ["overflow", "active", "fetched"].iter().all(|key| found[key] == 0),
            "{line}: {found}"
        );
        assert!(found["mentions"].as_u64().unwrap() >= mentions, "{line}: {found}");
        let [paper, ink] = ["paper", "ink"].map(|key| found[key].as_i64().unwrap());
        assert!((if is_dark { ink - paper } else { paper - ink }) > 150, "{line}: {found}");
    }
}
