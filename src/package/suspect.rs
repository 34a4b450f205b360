//! One of a problem's own solutions, put under test.

use std::sync::Arc;

use anyhow::Result;

use crate::diagnose::Subject;
use crate::judge::helper::Helper;
use crate::run::{Contestant, Referee, Submission, Terms};
use crate::search::{Candidate, Input, Progress, Report, Rigor, Ruling, Search, Settings, Verdict};
use crate::task::{Output, Task};

pub(super) struct Suspect<'a> {
    task: &'a dyn Task,
    contestant: Contestant,
}

impl<'a> Suspect<'a> {
    pub(super) fn new(
        task: &'a dyn Task,
        referee: Option<Arc<dyn Referee>>,
        program: &Helper,
    ) -> Result<Self> {
        let terms =
            Terms { time_limit: None, memory_limit: None, samples: &|| Ok(Vec::new()), referee };
        let mut program = program.clone();
        program.follow(&task.rules());
        let contestant =
            Contestant::prepare(&Submission::File(program.path), &program.options, &terms)?;
        Ok(Self { task, contestant })
    }

    pub(super) fn subject(&self) -> Subject<'_> {
        Subject { task: self.task, contestant: &self.contestant }
    }

    pub(super) fn hints(&self) -> Vec<i64> {
        self.contestant.hints()
    }

    pub(super) fn search(&self, saved: Vec<Input>, settings: &Settings) -> Result<Report> {
        let (hints, progress) = (&self.contestant.hints(), &Progress::default());
        let report =
            Search::of(self.task, &self.contestant, settings, hints, progress).run(saved)?;
        self.task.ensure_trustworthy(&report)?;
        Ok(report)
    }

    /// As a judge would give it.
    pub(super) fn verdict(&self, input: &Input, answer: &Output) -> Result<Verdict> {
        self.contestant.make_room_for(Some(answer));
        Ok(match self.contestant.run(input, Rigor::Exact)?.answer {
            Err(fault) => fault.verdict,
            Ok(output) => match self.task.rule(input, answer, &output, Rigor::Exact)? {
                Ruling::Accepted | Ruling::Unjudged => Verdict::Passed,
                Ruling::Rejected(_) => Verdict::WrongAnswer,
            },
        })
    }
}
