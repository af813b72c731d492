//! `repop contest`: changes a contest's file. A server or a window that has it open follows at once.

mod entries;
mod players;
mod rounds;

use std::path::{Path, PathBuf};

use repop_data::contest::{Amendment, Contest};
use repop_data::store::ContestFile;

use super::Failure;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Start a contest in a new file
    New {
        /// The file to make
        file: PathBuf,
        /// What the contest is called
        #[arg(long)]
        name: String,
    },
    #[command(flatten)]
    Rounds(rounds::Command),
    #[command(flatten)]
    Entries(entries::Command),
    #[command(flatten)]
    Players(players::Command),
}

pub(super) fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::New { file, name } => Ok(ContestFile::create(&file, name.trim()).map(drop)?),
        Command::Rounds(command) => rounds::run(command),
        Command::Entries(command) => entries::run(command),
        Command::Players(command) => players::run(command),
    }
}

/// Makes the amendment that `decide` gives for the contest in `file`, while nobody else can change it.
fn amend(
    file: &mut ContestFile,
    decide: impl FnOnce(&Contest) -> Result<Amendment, Failure>,
) -> Result<(), Failure> {
    let mut turn = file.turn()?;
    let amendment = decide(&turn)?;
    Ok(turn.amend(&amendment)?)
}

/// The failure for something that the contest in `file` does not have.
fn lacks(file: &Path, what: impl std::fmt::Display) -> Failure {
    Failure::unable(format!("{} has no {what}", file.display()))
}
