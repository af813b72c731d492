//! The commands about a contest's players and their links.

use std::path::{Path, PathBuf};

use repop_data::contest::{Amendment, Contest, Submission, Token};
use repop_data::store::ContestFile;
use serde_json::json;

use super::{amend, lacks};
use crate::cli::{Failure, output};

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Count two spellings of a name as one player
    Merge {
        /// The contest
        file: PathBuf,
        /// The spelling that goes
        name: String,
        /// The spelling that stays
        into: String,
    },
    /// Make a merged spelling a player of its own again
    Separate {
        /// The contest
        file: PathBuf,
        /// The spelling that went
        name: String,
    },
    /// Print a new link for one player. Any that they had stops working
    Link {
        /// The contest
        file: PathBuf,
        /// The player
        name: String,
        /// Print the name, the token and the link as JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a new link to hand out. The old one stops working, and those who have joined stay
    Invite {
        /// The contest
        file: PathBuf,
    },
}

pub(super) fn run(command: Command) -> Result<(), Failure> {
    let token = Token::random();
    match command {
        Command::Merge { file, name, into } => {
            let mut contest = ContestFile::open(&file)?;
            let (name, into) = (known(&contest, &name, &file)?, known(&contest, &into, &file)?);
            amend(&mut contest, |_| Ok(Amendment::Merge { name, into }))
        }
        Command::Separate { file, name } => amend(&mut ContestFile::open(&file)?, |contest| {
            let is_merged = contest.terms().merged.contains_key(name.trim());
            let unmerge = is_merged.then(|| Amendment::Unmerge(name.trim().to_owned()));
            unmerge.ok_or_else(|| lacks(&file, format!("merged name `{name}`")))
        }),
        Command::Link { file, name, json } => {
            let mut contest = ContestFile::open(&file)?;
            let name = known(&contest, &name, &file)?;
            let name = contest.player(&name).map_or(name, str::to_owned);
            amend(&mut contest, |_| {
                Ok(Amendment::Player { name: name.clone(), token: token.hash() })
            })?;
            if json {
                let url = token.link(contest.address());
                return output::json(&json!({ "name": name, "token": token, "url": url }));
            }
            print_link(&contest, &token)
        }
        Command::Invite { file } => {
            let mut contest = ContestFile::open(&file)?;
            amend(&mut contest, |_| Ok(Amendment::Invite(token.clone())))?;
            print_link(&contest, &token)
        }
    }
}

fn print_link(contest: &Contest, token: &Token) -> Result<(), Failure> {
    if contest.address().is_empty() {
        output::warn("the contest has not been served yet, so put its address before this");
    }
    output::line(token.link(contest.address()))
}

/// The name on an entry that is just as `typed`, or else that of a player who has joined.
fn known(contest: &Contest, typed: &str, file: &Path) -> Result<String, Failure> {
    let added = contest.submissions().iter().filter(|each| each.sender.is_none()).cloned();
    let added = Vec::from_iter(added);
    Submission::verify_all(&added, |_| true);
    let mut names =
        added.iter().filter_map(|each| Some(each.entry().claim.as_ref()?.player.trim()));
    let name =
        names.find(|&name| name == typed.trim() && !name.is_empty()).or(contest.player(typed));
    name.map(str::to_owned).ok_or_else(|| lacks(file, format!("player called `{typed}`")))
}
