//! Statements by URL and from the browser extension, against servers on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

use serde_json::{Value, json};

use super::importing::statement;
use super::lasting::{add_rule, imported};
use crate::harness::{Desk, Trial};

pub fn trials() -> Vec<Trial> {
    trials![
        "": a_refusal_says_how_to_save_the_page, the_extension_sends_problems, a_page_is_fetched_again_only_when_asked, the_server_names_the_charset;
        "py": a_url_is_downloaded_once;
        "py slow": a_password_and_a_query_are_never_shown;
    ]
}

/// The URL of a server that answers one request, and is then gone.
fn serve(status: &'static str, body: String) -> String {
    serve_each(vec![(status, body.into())])
}

/// The same for several. A status may be followed by headers.
fn serve_each(responses: Vec<(&'static str, Vec<u8>)>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/tasks/wells", listener.local_addr().unwrap());
    thread::spawn(move || {
        for (status, body) in responses {
            let (mut connection, _) = listener.accept().unwrap();
            BufReader::new(&connection).lines().find(|line| line.as_ref().unwrap().is_empty());
            write!(connection, "HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n", body.len())
                .unwrap();
            connection.write_all(&body).unwrap();
        }
    });
    url
}

fn without_proxy(desk: &Desk, line: &str) -> std::process::Command {
    let mut command = desk.command(line);
    command.env("NO_PROXY", "127.0.0.1").env("no_proxy", "127.0.0.1");
    command
}

fn a_url_is_downloaded_once(desk: &Desk) {
    let url = serve("200 OK", statement());
    desk.copy("examples/problems/nearest-well", "e");
    let check = format!("check {url} e/correct.py --oracle e/brute.py --cases 20 --max-size 9");
    for _ in 0..2 {
        desk.finish(&mut without_proxy(desk, &check), "").exits(0);
    }
    desk.feed(&format!("validate {url}"), "1\n0\n").exits(0);
    desk.feed(&format!("validate {url}"), "1\n1\n").exits(1);
}

fn a_page_is_fetched_again_only_when_asked(desk: &Desk) {
    let mended = statement().replace("There exists $i$ such that $H_i = 0$", "$N$ is even");
    let url = serve_each(vec![("200 OK", statement().into()), ("200 OK", mended.into())]);
    let validate = |flag: &str, input: &str| {
        desk.finish(&mut without_proxy(desk, &format!("validate {url} {flag}")), input)
    };
    validate("", "2\n1 1\n").exits(1).never_says("ago");
    add_rule(desk, &imported(desk)[0], "N <= 8");
    validate("", "2\n1 1\n").exits(1).never_says("ago");
    let earlier = std::time::SystemTime::now() - std::time::Duration::from_secs(49 * 3600);
    std::fs::File::open(imported(desk)[0].join(".original"))
        .unwrap()
        .set_modified(earlier)
        .unwrap();
    validate("", "2\n1 1\n").exits(1).says_all(&["2 days ago", "--refetch"]);
    validate("--refetch", "2\n1 1\n").exits(0);
    // The server is gone now, and the copy stays.
    validate("--refetch", "2\n1 1\n").exits(2).says("cannot download");
    validate("", "10\n0 0 0 0 0 0 0 0 0 0\n").exits(1).says("N <= 8");
}

fn the_server_names_the_charset(desk: &Desk) {
    let text = statement().replace("There exists $i$ such that $H_i = 0$", "Some plot has a café");
    let latin = text.chars().map(|it| u8::try_from(it).unwrap_or(b'?')).collect();
    let url = serve_each(vec![("200 OK\r\nContent-Type: text/plain; charset=iso-8859-1", latin)]);
    desk.finish(&mut without_proxy(desk, &format!("import {url} p")), "").exits(0).says("café");
}

fn a_password_and_a_query_are_never_shown(desk: &Desk) {
    let secret = |url: String| url.replace("://", "://me:hush@") + "?token=hush";
    let url = secret(serve("200 OK", statement()));
    desk.copy("examples/problems/nearest-well", "e");
    let check = format!(
        "check {url} e/wrong.py --oracle e/brute.py --cases 2000 --seed 1 --json --html r.html"
    );
    let found =
        desk.finish(&mut without_proxy(desk, &check), "").exits(1).never_says("hush").refutation();
    assert!(
        !desk.read("r.html").contains("hush")
            && !imported(desk)[0].to_string_lossy().contains("hush")
    );
    desk.run(found["repeat"].as_str().unwrap().strip_prefix("banrye ").unwrap()).exits(1);
    for (status, body) in [("403 Forbidden", ""), ("200 OK", "no statement")] {
        let import = format!("import {} p", secret(serve(status, body.to_owned())));
        desk.finish(&mut without_proxy(desk, &import), "").exits(2).never_says("hush");
    }
}

fn a_refusal_says_how_to_save_the_page(desk: &Desk) {
    let import = format!("import {} p", serve("403 Forbidden", String::new()));
    desk.finish(&mut without_proxy(desk, &import), "").exits(2).says_all(&["403", "Ctrl-S"]);
    assert!(!desk.path("p").exists());
}

fn the_extension_sends_problems(desk: &Desk) {
    let mut child = without_proxy(desk, "listen d --port 0 --json").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut next = || serde_json::from_str::<Value>(&lines.next().unwrap().unwrap()).unwrap();
    let port = next()["port"].clone();
    let mut post = |origin: &str, body: String| {
        let mut connection = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
        let request = format!(
            "POST / HTTP/1.1\r\nOrigin: {origin}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        connection.write_all(request.as_bytes()).unwrap();
        let _ = connection.read_to_end(&mut Vec::new());
        next()
    };
    let message = |name: &str, url: String| {
        let tests = [json!({ "input": "2\n0 5\n", "output": "0 1\n" })];
        json!({ "name": name, "url": url, "timeLimit": 3000, "memoryLimit": 64, "tests": tests })
            .to_string()
    };
    let extension = "chrome-extension://abc";
    let fetched = post(extension, message("../A. Wells", serve("200 OK", statement())));
    let refused = post(extension, message("B", serve("403 Forbidden", String::new())));
    let [from_a_page, malformed] =
        [post("https://example.invalid", message("C", String::new())), post(extension, "[".into())];
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(fetched["unread"] == json!([]) && refused["samples"] == 1, "{fetched} {refused}");
    assert!(
        desk.read("d/-A. Wells/problem.toml")
            .contains("time-limit = \"3s\"\nmemory-limit = \"64MB\"")
    );
    assert_eq!(desk.read("d/B/samples/1.in"), "2\n0 5\n");
    assert!(
        from_a_page["error"].is_string()
            && malformed["error"].is_string()
            && !desk.path("d/C").exists()
    );
}
