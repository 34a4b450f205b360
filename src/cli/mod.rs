//! The command line: arguments in, terminal or JSON output and an exit code out.

mod args;
mod check;
mod contest;
mod generate;
mod likely_cause;
mod list;
mod progress;
mod replay;
mod saved;
mod single;
mod target;
mod verify;

use std::env;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::{CommandFactory, Parser};

use self::args::{Cli, Command};
use crate::base::interrupt;
use crate::report::console::{Console, Status};

/// Runs the `banrye` command.
pub fn main() -> ExitCode {
    crate::run::launch_if_asked();
    let (console, outcome) = match Cli::try_parse() {
        Ok(cli) => {
            let console = Console::new(cli.json);
            let outcome = run(cli.command, &console);
            (console, outcome)
        }
        Err(help) if !help.use_stderr() => {
            let _ = help.print();
            return ExitCode::SUCCESS;
        }
        Err(usage) => {
            let mut own_arguments = env::args_os().take_while(|argument| argument != "--");
            let console = Console::new(own_arguments.any(|argument| argument == "--json"));
            let message = usage.render().to_string();
            let Some(message) = message.strip_prefix("error: ") else {
                let _ = usage.print();
                return Status::Failed.into();
            };
            (console, Err(anyhow!("{}", message.trim_end())))
        }
    };
    if let Err(error) = outcome {
        console.fail(&error);
    }
    console.status().into()
}

fn run(command: Command, console: &Console) -> Result<()> {
    match command {
        Command::List => list::run(console),
        Command::Verify(args) => verify::run(&args, console),
        Command::Check(args) => check::run(&args, console),
        Command::Replay(args) => replay::run(&args, console),
        Command::Encode(args) => single::encode(&args, console),
        Command::Solve(args) => single::solve(&args, console),
        Command::Explain(args) => single::explain(&args, console),
        Command::Validate(args) => single::validate(&args, console),
        Command::Gen(args) => generate::run(&args, console),
        Command::New { dir } => generate::scaffold(&dir, console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "banrye", &mut script);
            console
                .data(&script, || serde_json::json!({ "script": String::from_utf8_lossy(&script) }))
        }
    }
}

/// From here on, Ctrl-C and its kin ask the work to stop, so that it can clean up and report.
fn catch_interrupts() -> Result<()> {
    use signal_hook::consts::signal;
    #[cfg(unix)]
    signal_hook::flag::register(signal::SIGHUP, interrupt::flag())?;
    for signal in [signal::SIGINT, signal::SIGTERM] {
        signal_hook::flag::register(signal, interrupt::flag())?;
    }
    Ok(())
}
