//! `repop verify`: one verdict for each replay.

use repop_core::game::Outcome;
use repop_core::level::Level;
use repop_core::replay::{Assists, Reason};
use repop_core::text::counted;
use repop_core::{Digest, json};
use repop_data::inputs::{Input, Location, Verdict};
use serde::Serialize;

use super::input::Replays;
use super::output::{self, bad, dim, good};
use super::{Failure, report};

const WHAT_IT_PROVES: &str = "\
A valid replay proves that these moves give this score on this level.
It does not prove who played, how long they took, or that they had no help.";

#[derive(clap::Args)]
#[command(after_help = WHAT_IT_PROVES)]
pub(super) struct Args {
    #[command(flatten)]
    replays: Replays,
    /// Print one JSON object a replay
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let (inputs, expected) = args.replays.find()?;
    let expected = Vec::from_iter(expected.iter().map(Level::id));
    let describe = if args.json { for_scripts } else { for_people };
    let judge = |input: &Input| {
        let verdicts = input.verdicts(&expected);
        verdicts.map(|(source, verdict)| (verdict.is_ok(), describe(&source, &verdict))).collect()
    };

    let tally = report::each(&inputs, args.json, ["valid", "invalid"], judge)?;
    if !args.json && tally.passed > 0 {
        output::note(dim(WHAT_IT_PROVES));
    }
    tally.answer()
}

fn for_people(source: &Location, verdict: &Verdict) -> String {
    let (replay, verified) = match verdict {
        Ok(valid) => valid,
        Err(invalid) => {
            let (label, reason) = (bad("invalid"), invalid.reason());
            return format!("{label}  {source}\n         {reason}: {invalid}\n");
        }
    };
    let level = replay.level();
    let moves = replay.moves();
    let mut facts = vec![output::standing(level, verified.state(), moves)];
    let is_told = repop_core::words::leads_with_moves(level, verified.scores().len());
    facts.extend((!is_told).then(|| counted(moves, "move")));
    let assists = replay.assists().unwrap_or_default();
    for (count, noun) in [(assists.undos(), "undo"), (assists.hints(), "hint")] {
        facts.extend((count > 0).then(|| counted(count as usize, noun)));
    }
    facts.extend(assists.solver().then(|| "solver used".to_owned()));
    format!(
        "{}    {source}\n         {} on {}: {}\n",
        good("valid"),
        output::players(replay.players()),
        output::level(level.title(), level.id()),
        facts.join(", "),
    )
}

#[derive(Serialize)]
struct VerdictLine<'a> {
    #[serde(flatten)]
    source: &'a Location,
    valid: bool,
    #[serde(flatten)]
    details: Details<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details<'a> {
    Valid {
        level: Digest,
        line: Digest,
        players: &'a [String],
        scores: &'a [i64],
        outcome: Outcome,
        events: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        assists: Option<Assists>,
    },
    Invalid {
        reason: Reason,
        message: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        event: Option<usize>,
    },
}

fn for_scripts(source: &Location, verdict: &Verdict) -> String {
    let details = match verdict {
        Ok((replay, verified)) => Details::Valid {
            level: replay.level().id(),
            line: verified.line(),
            players: replay.players(),
            scores: verified.scores(),
            outcome: verified.outcome(),
            events: replay.events().len(),
            assists: replay.assists(),
        },
        Err(invalid) => Details::Invalid {
            reason: invalid.reason(),
            message: invalid.to_string(),
            event: invalid.event(),
        },
    };
    json::line(&VerdictLine { source, valid: verdict.is_ok(), details })
}
