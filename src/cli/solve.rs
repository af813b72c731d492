//! `repop solve`: searches for the best line, and seals it as a replay.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use repop_core::Item;
use repop_core::game::Outcome;
use repop_core::replay::{Assists, RecordError, Recorder};
use repop_core::text::{counted, grouped};
use repop_solve::{Budget, Progress, Solver, Stop};
use serde::Serialize;

use super::input::Pick;
use super::{Failure, output};

const PLAYER: &str = "Repop solver";
/// The steps of the progress bar.
const PERCENT: usize = 100;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A level, or a replay to continue from its end
    file: PathBuf,
    /// How long to search
    #[arg(long, value_name = "S", default_value = "5", value_parser = seconds)]
    seconds: Duration,
    /// Do a fixed amount of work instead, about N tenths of a second, with the same result everywhere
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    effort: Option<u32>,
    /// Use at most N threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pick: Pick,
    /// Write the replay here [default: standard output]
    #[arg(short, long)]
    out: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long, requires = "out")]
    json: bool,
}

#[derive(Serialize)]
struct Solved {
    score: i64,
    outcome: Outcome,
    optimal: bool,
}

/// Reads a length of time, such as `5` or `0.2`.
pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, such as 5 or 0.2")
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    if args.json && args.out.as_deref().is_some_and(|out| out == "-") {
        return Err(Failure::unable("standard output can take the replay or --json, not both"));
    }
    let item = args.pick.one(&args.file)?;
    let mut recorder = resume(&item).map_err(Failure::unable)?;

    let stop = Stop::default();
    let interrupted = stop.clone();
    if let Err(error) = ctrlc::set_handler(move || interrupted.stop()) {
        output::warn(format!("Ctrl+C will not save the best line: {error}"));
    }
    let solver = Solver::new(args.effort.map_or(Budget::Time(args.seconds), Budget::Effort))
        .threads(args.threads.map_or(usize::MAX, NonZeroUsize::get))
        .stop_on(&stop);
    let bar = output::progress(PERCENT, "");
    let solution = solver.run_reporting(recorder.state(), &mut |Progress { used, best }| {
        let position = (used * PERCENT as f64) as u64;
        if position != bar.position() {
            bar.set_message(format!("searched, best {}", grouped(best)));
            bar.set_position(position);
        }
    });
    bar.finish_and_clear();

    let mut events = solution.events().iter();
    events.try_for_each(|&event| recorder.push(event)).map_err(Failure::unable)?;
    let standing = output::standing(recorder.state().scores(), solution.outcome());
    output::document(args.out.as_deref(), &recorder.finish().to_json())?;
    let (score, outcome, optimal) = (solution.score(), solution.outcome(), solution.is_optimal());
    if args.json {
        return output::json(&Solved { score, outcome, optimal });
    }
    let proof = if optimal { "; no line scores more" } else { "" };
    output::note(format!("Found {}: {standing}{proof}", counted(solution.events().len(), "move")));
    Ok(())
}

/// A recording of what has been played so far, which declares the solver's help.
fn resume(item: &Item) -> Result<Recorder, RecordError> {
    let (players, events, before) = match item {
        Item::Replay(replay) => {
            (replay.players().to_vec(), replay.events().collect(), replay.assists())
        }
        _ => (vec![PLAYER.to_owned()], Vec::new(), None),
    };
    let mut recorder = Recorder::new(&item.levels()[0], &players)?;
    events.into_iter().try_for_each(|event| recorder.push(event))?;
    let before = before.unwrap_or_default();
    recorder.declare(Assists::new(before.undos(), before.hints(), true));
    Ok(recorder)
}
