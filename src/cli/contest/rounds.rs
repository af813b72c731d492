//! The commands about a contest's rounds.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use repop_core::text::counted;
use repop_data::contest::{Amendment, Contest, Plan, Round, entries, parse_time};
use repop_data::store::ContestFile;

use super::{amend, lacks};
use crate::cli::{Failure, input, output};

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Add a round
    Round {
        /// The contest
        file: PathBuf,
        /// A level, a pack, or a folder of them. Their solutions are left out
        levels: PathBuf,
        #[command(flatten)]
        plan: Changes,
    },
    /// Move a round's deadline or its opening, or change its words
    Edit {
        /// The contest
        file: PathBuf,
        /// The round's number, from 1
        round: NonZeroUsize,
        #[command(flatten)]
        plan: Changes,
        /// Take the deadline away
        #[arg(long, conflicts_with = "closes")]
        no_deadline: bool,
        /// Stop allowing help
        #[arg(long, conflicts_with = "allow_help")]
        no_help: bool,
    },
    /// Take a round out. Its entries are kept, and count again if its levels come back
    Remove {
        /// The contest
        file: PathBuf,
        /// The round's number, from 1
        round: NonZeroUsize,
    },
    /// Print the rounds, and the link to hand out
    Show {
        /// The contest
        file: PathBuf,
    },
}

#[derive(clap::Args)]
pub(in crate::cli) struct Changes {
    /// What the round is called
    #[arg(long)]
    name: Option<String>,
    /// Keep its levels secret until then: RFC 3339, a local date and time, or `now`
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    opens: Option<Timestamp>,
    /// The deadline
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    closes: Option<Timestamp>,
    /// Words for the players
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
    /// Offer hints, and rank games that declare hints or the solver
    #[arg(long)]
    allow_help: bool,
}

impl Changes {
    fn made_to(self, old: Plan) -> Plan {
        Plan {
            name: self.name.unwrap_or(old.name),
            note: self.note.unwrap_or(old.note),
            opens: self.opens.or(old.opens),
            closes: self.closes.or(old.closes),
            allow_help: self.allow_help || old.allow_help,
        }
    }
}

pub(super) fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Round { file, levels, plan } => {
            let round = Round::new(plan.made_to(Plan::default()), &input::levels(&levels)?);
            change(&file, |contest| {
                Ok(Amendment::AddRound { place: contest.terms().rounds.len(), round })
            })
        }
        Command::Edit { file, round, plan, no_deadline, no_help } => change(&file, |contest| {
            let old = contest.terms().rounds.get(round.get() - 1);
            let old = &old.ok_or_else(|| lacks(&file, format!("round {round}")))?.plan;
            let mut plan = plan.made_to(old.clone());
            plan.closes.take_if(|_| no_deadline);
            plan.allow_help &= !no_help;
            if let Some(warning) = plan.warning(old, Timestamp::now()) {
                output::warn(warning);
            }
            Ok(Amendment::Plan { round: round.get() - 1, plan })
        }),
        Command::Remove { file, round } => {
            change(&file, |_| Ok(Amendment::RemoveRound(round.get() - 1)))
        }
        Command::Show { file } => {
            let contest = ContestFile::open(&file)?;
            let (players, sent) = (contest.players().len(), contest.submissions().len());
            let name = output::strong(output::name(contest.name(), "Untitled contest"));
            output::line(format!(
                "{name}: {} with a link, {}",
                counted(players, "player"),
                entries(sent)
            ))?;
            rounds(&contest).try_for_each(output::line)?;
            contest.invitation().map_or(Ok(()), |token| output::line(token.link(contest.address())))
        }
    }
}

/// Amends the contest, and says how its rounds now stand.
fn change(
    file: &Path,
    decide: impl FnOnce(&Contest) -> Result<Amendment, Failure>,
) -> Result<(), Failure> {
    let mut contest = ContestFile::open(file)?;
    amend(&mut contest, decide)?;
    rounds(&contest).for_each(output::note);
    Ok(())
}

fn rounds(contest: &Contest) -> impl Iterator<Item = String> {
    contest.terms().rounds.iter().enumerate().map(|(place, Round { plan, levels })| {
        let (title, status) = (plan.title(place), plan.status(Timestamp::now()));
        let help = if plan.allow_help { ", help allowed" } else { "" };
        format!("{:>3}  {title}: {}{help}. {status}", place + 1, counted(levels.len(), "level"))
    })
}
