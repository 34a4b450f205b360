//! Reading `problem.toml`, and pointing at its mistakes.

use crate::harness::{Desk, Trial, trial};

const SOUND: &str = "oracle = 'o.py'\ninput = 'N'\nconstraints = '1 <= N <= 9'\n";

/// A name, what follows a sound file, and what the error must say.
const BAD_KEYS: &[(&str, &str, &[&str])] = &[
    ("unknown_key", "time_limit = '2s'", &["problem.toml:4:1", "did you mean `time-limit`?"]),
    ("later_format", "format = 2\nfuture = 1", &["problem.toml:4:10", "format = 1"]),
    ("bad_time", "time-limit = 'soon'", &["problem.toml:4:14", "such as 2s"]),
    ("bad_tolerance", "tolerance = nan", &["problem.toml:4:13", "such as 1e-6"]),
    ("missing_helper", "generator = ['o.py', 'g.py']", &["problem.toml:4:22", "no file g.py"]),
    ("wrong_type", "checker = true", &["problem.toml:4:11", "in quotes"]),
    ("tolerance_and_checker", "checker = 'o.py'\ntolerance = 0.1", &["problem.toml:5:13"]),
    (
        "key_below_blocks",
        "[blocks]\nchecker = 'o.py'",
        &["problem.toml:5:1", "above the line [blocks]"],
    ),
    ("repeated_key", "oracle = 'o.py'", &["problem.toml:4:1", "duplicate"]),
    ("tex_in_double_quotes", r#"name = "\ldots""#, &["problem.toml:4:", "'''"]),
];

pub fn trials() -> Vec<Trial> {
    let mut trials = trials!["py":
        mistakes_in_the_notation_point_into_the_file,
        every_encoding_gives_the_same_place,
        markdown_fences_are_skipped,
        required_keys_are_asked_for,
        a_huge_or_deep_file_is_refused,
        name_and_limits_are_used,
        warnings_are_shown_with_their_place;
    ];
    trials.extend(BAD_KEYS.iter().map(|&(name, more, parts)| {
        trial(name!("{name}"), "", move |desk| {
            assert_refused(desk, format!("{SOUND}{more}\n"), parts);
        })
    }));
    trials
}

#[track_caller]
fn assert_refused(desk: &Desk, file: impl AsRef<[u8]>, parts: &[&str]) {
    desk.write("o.py", "")
        .write("problem.toml", file)
        .run("gen problem.toml")
        .exits(2)
        .says_all(parts);
}

fn mistakes_in_the_notation_point_into_the_file(desk: &Desk) {
    for (file, place) in [
        ("input = 'N'\nconstraints = '''\n1 ≤ N ≤ 9\n1 ≤ N ≤ Z\n'''", "problem.toml:5:9"),
        ("input = 'N'\nconstraints = \"1 \\u2264 N\\nN \\\\le Z\"", "problem.toml:3:35"),
        ("input = 'N'\nconstraints = \"\"\"1 <= N <= \\\n   Z\"\"\"", "problem.toml:4:4"),
        (
            "input = '''\nQ\nask_1\n:\nask_Q'''\nconstraints = '1 <= Q, x <= 9'\n[blocks]\nask = ['1 x', '2 y']",
            "problem.toml:9:18",
        ),
    ] {
        assert_refused(desk, format!("oracle = 'o.py'\n{file}"), &[place]);
    }
    let swallowed = "oracle = 'o.py'\ninput = 'N'\nconstraints = \"1 <= N <= 2\\times10^5\"";
    assert_refused(desk, swallowed, &["put TeX between '''"]);
}

fn every_encoding_gives_the_same_place(desk: &Desk) {
    let file = "\u{FEFF}# 풍선\r\noracle\u{A0}= 'o.py'\r\ninput = 'N'\r\nconstraints = '''\r\n1 ≤ N ≤ Z\r\n'''\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| file.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [file.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_refused(desk, bytes, &["problem.toml:5:9"]);
    }
    assert_refused(desk, b"# \xC7\xB3\xBC\xB1\n", &["problem.toml: line 1", "UTF-8"]);
}

fn markdown_fences_are_skipped(desk: &Desk) {
    desk.write("o.py", "").write("problem.toml", format!("```toml\n{SOUND}```\n"));
    desk.write("a.in", "9\n").run("validate problem.toml a.in").exits(0);
}

fn required_keys_are_asked_for(desk: &Desk) {
    assert_refused(desk, "oracle = 'o.py'", &["`input` is missing"]);
}

fn a_huge_or_deep_file_is_refused(desk: &Desk) {
    assert_refused(desk, "#".repeat(2 << 20), &["problem.toml: it may be 1 MB at most"]);
    assert_refused(desk, format!("name = {}", "[".repeat(100_000)), &["problem.toml:1:"]);
}

fn name_and_limits_are_used(desk: &Desk) {
    desk.described("name = '../A/B'\ntime-limit = 1.5\nmemory-limit = '1024 MiB'\nformat = 1");
    let ran = desk.run("check p right.py --cases 40");
    ran.exits(0).says_all(&["the judge allows 1.5 s", "the judge allows 1024 MB"]);
    let found = desk.search("check p wrong.py").refutation();
    assert!(found["saved"].as_str().unwrap().starts_with(".banrye/-A-B/"), "{found}");
}

fn warnings_are_shown_with_their_place(desk: &Desk) {
    let flattened = desk.described("").read("p/problem.toml").replace("1000", "109");
    let ran = desk.write("p/problem.toml", flattened).search("check p right.py");
    ran.exits(0).says("p/problem.toml, line 7, column 13");
}
