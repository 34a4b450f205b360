//! Standard error, without the frames of libraries and harnesses.

use crate::text::pattern;

const REPORT_START: &str = r"^(Traceback |Exception in thread |thread '.* panicked|panic: |fatal error: |Unhandled Exception|={20}|==\d+==|terminate called|\S+\.[cm]?[jt]s:\d+$)|: runtime error: ";
const FRAME: &str = r#"^\s+(File ".*", line \d+|at \S|#\d+ 0x|\S*\.go:\d+)"#;
const FOREIGN: &str = r#"/lib/(python|pypy)|-packages/|"<frozen|[/"]_(host|named|call|harness|probing)\.|at (java|jdk|sun|kotlin|System|Banrye)\.|at \(wrapper|/usr/|libc|sanitizer|in _start|judge's call|banrye_|/src/(runtime|reflect)/|banrye\.go"#;
const NOISE: &str = r"^(note: run with `RUST_BACKTRACE|Node\.js v\d|goroutine \d+ \[|\s*$)";

pub(super) struct Trace<'a> {
    /// What the program printed, and then what its runtime says of the crash.
    lines: Vec<&'a str>,
    report_start: usize,
    frames: usize,
}

impl<'a> Trace<'a> {
    pub(super) fn of(stderr: &'a str) -> Self {
        let [start, frame, foreign, noise] = [REPORT_START, FRAME, FOREIGN, NOISE].map(pattern);
        let all = Vec::from_iter(stderr.trim_end().lines());
        let report_start = all.iter().position(|it| start.is_match(it)).unwrap_or(all.len());
        let (mut lines, mut frames) = (all[..report_start].to_vec(), 0);
        // Python quotes a frame's line below it, and Go names its function above it.
        let is_one = |last: &&str, next: &&str| {
            next.starts_with('\t') && next.contains(".go:")
                || last.starts_with("  ") && next.starts_with("    ") && !frame.is_match(next)
        };
        for part in all[report_start..].chunk_by(is_one).filter(|it| !noise.is_match(it[0])) {
            let place = part.iter().find(|it| frame.is_match(it));
            if place.is_none_or(|it| !foreign.is_match(it)) {
                frames += usize::from(place.is_some());
                lines.extend(part);
            }
        }
        Self { lines, report_start, frames }
    }

    /// A report with a single frame adds nothing to a location that is shown.
    pub(super) fn lines(&self, is_located: bool) -> &[&'a str] {
        if is_located && self.frames <= 1 { &self.lines[..self.report_start] } else { &self.lines }
    }
}

#[cfg(test)]
mod tests {
    use super::Trace;

    #[test]
    fn only_the_programs_own_frames_stay() {
        let own = "debug\nTraceback (most recent call last):\n  File \"a.py\", line 9, in <module>\n    f()\n  \
                   File \"a.py\", line 4, in f\n    choice([])\n";
        let library =
            "  File \"/opt/lib/python3.11/random.py\", line 373, in choice\n    raise E\n    ^^^\n";
        let whole = format!("{own}{library}IndexError\n");
        assert_eq!(Trace::of(&whole).lines(true).join("\n"), format!("{own}IndexError"));
        let java = "x = 1\nException in thread \"main\" E\n\tat java.base/java.util.A.f(A.java:1)\n\tat M.main(M.java:3)";
        assert_eq!(Trace::of(java).lines(true), ["x = 1"]);
        assert_eq!(Trace::of(java).lines(false).last(), Some(&"\tat M.main(M.java:3)"));
        assert_eq!(Trace::of(java).lines(false).len(), 3);
    }
}
