//! The command line. Each command is one file, with its `Args` and its `run`.

mod analyse;
mod check;
mod completions;
mod contest;
mod convert;
mod generate;
mod input;
mod output;
mod package_files;
mod page;
mod rank;
mod record;
mod render;
mod report;
mod review;
mod serve;
mod share;
mod show;
mod solve;
mod values;
mod verify;
mod window;

use std::fmt::Display;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use repop_core::replay::{Invalid, Reason};
use repop_core::text::printable;
use repop_data::files::FileError;

const AFTER_HELP: &str = "\
A FILE or LEVEL is a file in any format that Repop reads, a share code, or - for standard input.
Exit status: 0 if all is well, 1 if the answer is no, 2 if the command could not do its job.";

/// Design, play, record and verify SameGame and Bubble Shooter.
#[derive(Parser)]
#[command(name = "repop", version, args_conflicts_with_subcommands = true, after_help = AFTER_HELP)]
struct Cli {
    /// Open the window on this level, pack, replay or contest
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Print a board: the start of a level, or a position of a replay
    Show(show::Args),
    /// Seal a list of moves into a replay
    Record(record::Args),
    /// Play replays again, and say whether each one holds
    Verify(verify::Args),
    /// Rank replays by score, with a table for each level
    Rank(rank::Args),
    /// Keep a contest in a file: its rounds, its entries and its players
    #[command(subcommand)]
    Contest(contest::Command),
    /// Run a contest for players' browsers, from its file
    Serve(serve::Args),
    /// Look for problems in levels, without searching them
    Check(check::Args),
    /// Measure levels: their solutions, fewest moves and difficulty
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Make a random level, or a pack of them
    Generate(generate::Args),
    /// Search for the best line, and seal it as a replay
    Solve(solve::Args),
    /// Say what each move of a game cost
    Review(review::Args),
    /// Print the share code of a level, a pack or a replay
    Share(share::Args),
    /// Write one web page that plays a level or a pack, or shows a replay or a contest's results
    Page(page::Args),
    /// Convert between Repop's files and other formats
    Convert(convert::Args),
    /// Draw a position as a PNG, or a replay as an animated GIF
    Render(render::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
}

/// Runs the command that the process was started with, and gives its exit status.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let result = match cli.command {
        None => package_files::folder().map_or_else(|| window::run(cli.file), package_files::write),
        Some(Command::Show(args)) => show::run(args),
        Some(Command::Record(args)) => record::run(args),
        Some(Command::Verify(args)) => verify::run(args),
        Some(Command::Rank(args)) => rank::run(args),
        Some(Command::Contest(command)) => contest::run(command),
        Some(Command::Serve(args)) => serve::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Analyse(args)) => analyse::run(args),
        Some(Command::Generate(args)) => generate::run(args),
        Some(Command::Solve(args)) => solve::run(args),
        Some(Command::Review(args)) => review::run(args),
        Some(Command::Share(args)) => share::run(args),
        Some(Command::Page(args)) => page::run(args),
        Some(Command::Convert(args)) => convert::run(args),
        Some(Command::Render(args)) => render::run(args),
        Some(Command::Completions(args)) => completions::run(args),
    };
    let Err(failure) = result else {
        return ExitCode::SUCCESS;
    };
    if let Some(message) = failure.message {
        output::note(format!("{} {}", output::bad("error:"), printable(&message)));
    }
    ExitCode::from(failure.status)
}

/// `repop [FILE]`, for a program with no console to print to.
///
/// # Errors
/// Why the file or the window could not be opened.
pub fn open_window(file: Option<PathBuf>) -> Result<(), String> {
    window::run(file).map_err(|failure| failure.message.unwrap_or_default())
}

/// Why a command does not exit with 0.
#[derive(Debug)]
struct Failure {
    status: u8,
    message: Option<String>,
}

impl Failure {
    /// The answer is no, and the results have already said why.
    const ANSWERED_NO: Self = Self { status: 1, message: None };

    /// The answer is no.
    fn no(message: impl Display) -> Self {
        Self { status: 1, message: Some(message.to_string()) }
    }

    /// The command could not do its job.
    fn unable(message: impl Display) -> Self {
        Self { status: 2, message: Some(message.to_string()) }
    }

    /// What `source` holds could not be read, or is an invalid replay.
    fn invalid(source: impl Display, invalid: &Invalid) -> Self {
        match invalid.reason() {
            Reason::Unreadable => Self::unable(format!("cannot read {source}: {invalid}")),
            reason => Self::no(format!("{source} is invalid ({reason}): {invalid}")),
        }
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::unable(error)
    }
}
