//! The commands about a contest's entries.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use repop_core::Digest;
use repop_data::contest::{Addition, Amendment, Contest, entries};
use repop_data::store::ContestFile;

use super::{amend, lacks};
use crate::cli::{Failure, input, output, rank};

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Add entries from files, folders or a chat. They count as sent now
    Add {
        /// The contest
        file: PathBuf,
        /// Replays, texts with share codes, or folders of *.replay.json
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Count them even if their round has closed
        #[arg(long)]
        admit: bool,
    },
    /// Count late entries
    Admit {
        /// The contest
        file: PathBuf,
        /// The start of each one's id, as `rank` prints it
        #[arg(required = true, value_name = "ENTRY")]
        entries: Vec<String>,
    },
    /// Strike an entry out
    Strike {
        /// The contest
        file: PathBuf,
        /// The start of its id, as `rank` prints it
        entry: String,
        /// Its player is told this
        #[arg(long, value_name = "TEXT", default_value = "")]
        reason: String,
    },
    /// Bring back an entry that was struck out
    Restore {
        /// The contest
        file: PathBuf,
        /// The start of its id, as `rank` prints it
        entry: String,
    },
}

pub(super) fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Add { file, paths, admit } => add(&file, &paths, admit),
        Command::Admit { file, entries } => amend(&mut ContestFile::open(&file)?, |contest| {
            let ids = entries.iter().map(|start| find(contest, start, &file));
            Ok(Amendment::Admit(ids.collect::<Result<_, _>>()?))
        }),
        Command::Strike { file, entry, reason } => {
            amend(&mut ContestFile::open(&file)?, |contest| {
                Ok(Amendment::Strike { entry: find(contest, &entry, &file)?, reason })
            })
        }
        Command::Restore { file, entry } => amend(&mut ContestFile::open(&file)?, |contest| {
            find(contest, &entry, &file).map(Amendment::Restore)
        }),
    }
}

/// The id of the one entry that starts so.
fn find(contest: &Contest, start: &str, file: &Path) -> Result<Digest, Failure> {
    let (ids, wanted) = (contest.submissions().iter().map(|each| each.id), start.to_lowercase());
    let mut found = ids.filter(|id| !wanted.is_empty() && id.to_string().starts_with(&wanted));
    match (found.next(), found.next()) {
        (Some(id), None) => Ok(id),
        (None, _) => Err(lacks(file, format!("entry whose id starts with `{start}`"))),
        _ => Err(Failure::unable(format!(
            "several entries start with `{start}`: give more of the id"
        ))),
    }
}

fn add(file: &Path, paths: &[PathBuf], admit: bool) -> Result<(), Failure> {
    let (mut contest, now) = (ContestFile::open(file)?, Timestamp::now());
    let inputs = paths.iter().map(|path| input::named(path)).collect::<Result<Vec<_>, _>>()?;
    let (mut all, mut known) = (Vec::new(), 0);
    for input in inputs {
        // Entries that are here already must be read too, if they are to be admitted.
        let skipped = if admit { &[] } else { contest.submissions() };
        match Addition::read(input.clone(), skipped, now, |_| true)? {
            Some(Addition::Entries { sent, repeated }) => {
                all.extend(sent);
                known += repeated;
            }
            _ => output::warn(format!(
                "{input} has levels and no game: `repop contest round` adds those"
            )),
        }
    }
    let intake = contest.intake(all.clone(), known);
    if !intake.fresh.is_empty() {
        amend(&mut contest, |_| Ok(Amendment::Enter(intake.fresh.clone())))?;
    }
    let stored = Vec::from_iter(all.iter().filter_map(|each| contest.submission(each.id).cloned()));
    let late = if admit { contest.late(&stored, now) } else { Vec::new() };
    if !late.is_empty() {
        output::note(format!("Admitting {} that came late.", entries(late.len())));
        amend(&mut contest, |_| Ok(Amendment::Admit(late)))?;
    }
    let referee = contest.terms().referee(now);
    for entry in intake.fresh.iter().map(|each| each.entry()) {
        referee
            .objection(entry)
            .inspect(|why| rank::explain(entry, why, entry.summary().as_deref(), true));
    }
    output::line(intake.summary(&contest, now))
}
