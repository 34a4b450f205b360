//! Statements by URL and from the browser extension, against servers on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

use serde_json::{Value, json};

use super::importing::statement;
use crate::harness::{Desk, Trial};

pub fn trials() -> Vec<Trial> {
    trials![
        "": a_refusal_says_how_to_save_the_page, the_extension_sends_problems;
        "py": a_url_is_downloaded_once;
    ]
}

/// The URL of a server that answers one request, and is then gone.
fn serve(status: &'static str, body: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/tasks/wells", listener.local_addr().unwrap());
    thread::spawn(move || {
        let (mut connection, _) = listener.accept().unwrap();
        BufReader::new(&connection).lines().find(|line| line.as_ref().unwrap().is_empty());
        write!(connection, "HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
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
    desk.feed(&format!("validate {url}"), "1\n0\n").exits(2).says("no built-in problem");
    desk.copy("examples/problems/nearest-well", "e");
    let check = format!("check {url} e/correct.py --oracle e/brute.py --cases 20 --max-size 9");
    for _ in 0..2 {
        desk.finish(&mut without_proxy(desk, &check), "").exits(0);
    }
    desk.feed(&format!("validate {url}"), "1\n0\n").exits(0);
    desk.feed(&format!("validate {url}"), "1\n1\n").exits(1);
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
