//! A built-in problem with an oracle or a checker of the user's in place of its own.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::Result;

use crate::base::units::Limits;
use crate::judge::comparison::Comparison;
use crate::judge::helper::Helper;
use crate::judge::solvers::ask;
use crate::search::{
    Enumeration, Halt, Input, Judge, Reducer, Rigor, Ruling, Shrinker, Source, Wish,
};
use crate::task::{Invalid, Output, Signature, Task};

/// Beyond this the problem's own oracle answers, since a brute force may never end.
const WAIT: Duration = Duration::from_secs(2);
const LARGEST_ASKED: usize = 1000;

pub(super) struct Overridden {
    pub(super) task: Box<dyn Task>,
    pub(super) oracle: Option<Helper>,
    pub(super) checker: Option<Comparison>,
}

impl Source<Input> for Overridden {
    fn sizes(&self) -> Option<RangeInclusive<usize>> {
        self.task.sizes()
    }

    fn samples(&self) -> Result<Vec<Input>> {
        self.task.samples()
    }

    fn enumerate(&self, size: usize, limit: u64) -> Option<Enumeration<'_, Input>> {
        self.task.enumerate(size, limit)
    }

    fn generate(&self, wish: Wish<'_>) -> Result<Option<Input>> {
        self.task.generate(wish)
    }
}

impl Reducer<Input> for Overridden {
    fn reduce(&self, shrinker: &mut dyn Shrinker<Input>) -> Result<(), Halt> {
        self.task.reduce(shrinker)
    }
}

impl Judge<Input, Output> for Overridden {
    fn expect(&self, case: &Input, rigor: Rigor) -> Result<Option<Output>> {
        let oracle =
            self.oracle.as_ref().filter(|_| crate::search::Case::size(case) <= LARGEST_ASKED);
        match oracle.map(|oracle| ask(oracle, case, WAIT, rigor)).transpose()?.flatten() {
            Some(answer) => Ok(Some(answer)),
            None => self.task.expect(case, rigor),
        }
    }

    fn rule(
        &self,
        case: &Input,
        expected: &Output,
        actual: &Output,
        rigor: Rigor,
    ) -> Result<Ruling> {
        match &self.checker {
            Some(checker) => checker.rule(case, expected, actual, rigor),
            None => self.task.rule(case, expected, actual, rigor),
        }
    }

    fn show(&self, answer: &Output) -> String {
        self.task.show(answer)
    }
}

impl Task for Overridden {
    fn name(&self) -> &str {
        self.task.name()
    }

    fn limits(&self) -> Limits {
        self.task.limits()
    }

    fn validate(&self, bytes: &[u8]) -> Result<Result<Input, Invalid>> {
        self.task.validate(bytes)
    }

    fn solve(&self, bytes: &[u8], solver: Option<&str>) -> Result<Output> {
        self.task.solve(bytes, solver)
    }

    fn describe_size(&self, size: usize) -> String {
        self.task.describe_size(size)
    }

    fn signature(&self) -> Option<Signature> {
        self.task.signature()
    }
}
