//! Our side of the conversation with a warm host.
//!
//! `BANRYE_HOST` holds the numbers of two pipes, for requests and for replies. A request is a
//! length and then the arguments, each ended by a zero byte. A reply is an exit code, or a signal
//! negated, and in the same write the case's CPU time in microseconds if the host can tell; it
//! sends one first to say that it is ready. Numbers are 32-bit and big-endian. The case itself
//! travels through the host's real standard streams.

use std::ffi::OsString;
use std::io::{PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use anyhow::Result;

use super::streams::Streams;
use crate::run::request::Served;
use crate::run::{Ending, Run};
use crate::search::Rigor;

const START_UP_PATIENCE: Duration = Duration::from_secs(30);

pub(in crate::run) struct Host {
    pub(super) streams: Streams,
    /// With the reading end too, so that writing to a dead host is harmless.
    requests: (PipeReader, PipeWriter),
    pub(super) replies: PipeReader,
    output_limit: u64,
}

impl Host {
    pub(super) fn greet(
        streams: Streams,
        requests: (PipeReader, PipeWriter),
        replies: PipeReader,
        output_limit: u64,
    ) -> Result<Option<Self>> {
        let mut host = Self { streams, requests, replies, output_limit };
        Ok(matches!(host.await_reply(START_UP_PATIENCE)?, Served::Finished(_)).then_some(host))
    }

    /// Runs one case. Unless it finishes, the host is of no further use.
    pub(in crate::run) fn serve(
        &mut self,
        input: &[u8],
        args: &[OsString],
        patience: Duration,
    ) -> Result<Served> {
        self.begin(input, args)?;
        self.await_reply(patience)
    }

    pub(super) fn begin(&mut self, input: &[u8], args: &[OsString]) -> Result<()> {
        self.streams.reset(input)?;
        let length: usize = args.iter().map(|arg| arg.len() + 1).sum();
        let mut request = (length as u32).to_be_bytes().to_vec();
        for arg in args {
            request.extend(arg.as_encoded_bytes());
            request.push(0);
        }
        Ok(self.requests.1.write_all(&request)?)
    }

    fn await_reply(&mut self, patience: Duration) -> Result<Served> {
        let answered = self.streams.wait(self.replies.as_fd(), patience)?;
        if self.streams.output_len()? > self.output_limit {
            return Ok(Served::GaveUp(Ending::OutputLimit));
        }
        if !answered {
            return Ok(Served::GaveUp(Ending::TimeLimit));
        }
        self.reply()
    }

    /// Only once there is one to read.
    pub(super) fn reply(&mut self) -> Result<Served> {
        let mut reply = [0; 8];
        let length = self.replies.read(&mut reply).unwrap_or(0);
        let Some((status, time)) = reply[..length].split_first_chunk() else {
            return Ok(Served::Died);
        };
        let cost =
            time.first_chunk().map(|it| Duration::from_micros(u32::from_be_bytes(*it).into()));
        let ending = match i32::from_be_bytes(*status) {
            code @ 0.. => Ending::Exited(code),
            negated => Ending::Signalled(negated.saturating_neg()),
        };
        Ok(Served::Finished(Run { cost, ..self.streams.collect(ending, Rigor::Quick)? }))
    }
}
