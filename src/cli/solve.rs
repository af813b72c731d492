//! `repop solve`: searches for the best line, and seals it as a replay.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use repop_core::event::count_moves;
use repop_core::game::Outcome;
use repop_core::text::{counted, shorten};
use repop_core::words;
use repop_solve::{Budget, Progress, Solver, Stop, recording};
use serde::Serialize;

use super::input::Pick;
use super::{Failure, output};

/// The steps of the progress bar.
const PERCENT: usize = 100;
/// The most characters of a line of moves that is shown as well as sealed.
const LONGEST_LINE: usize = 400;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A level, or a replay to continue from its end
    file: PathBuf,
    /// How long to search
    #[arg(long, value_name = "S", default_value = "5", value_parser = seconds)]
    seconds: Duration,
    /// Do a fixed amount of work instead, about N tenths of a second on two cores, with the same result everywhere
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
    let level = &item.levels()[0];
    let mut recorder = recording(&item).map_err(Failure::unable)?;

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
            bar.set_message(format!("searched, best {}", words::score(level, best)));
            bar.set_position(position);
        }
    });
    bar.finish_and_clear();

    let mut events = solution.events().iter();
    events.try_for_each(|&event| recorder.push(event)).map_err(Failure::unable)?;
    let (end, replay) = (recorder.state().clone(), recorder.finish());
    output::document(args.out.as_deref(), &replay.to_json())?;
    let (score, outcome, optimal) = (solution.score(), solution.outcome(), solution.is_optimal());
    if args.json {
        return output::json(&Solved { score, outcome, optimal });
    }
    let (found, moves) = (solution.events(), replay.moves());
    let proof = if optimal { "; no line scores more" } else { "" };
    let standing = output::standing(level, &end, moves);
    output::note(if words::leads_with_moves(level, end.scores().len()) {
        // Gems beyond the goal, or a small bonus for clearing, can make a longer line score more.
        let is_fewest = end.outcome() == Outcome::Cleared && level.moves_for(score).is_some();
        let proof = if optimal && is_fewest { "; no line is shorter" } else { proof };
        let line = Vec::from_iter(found.iter().map(ToString::to_string)).join(", ");
        format!("Found {standing}{proof}\n{}", output::dim(shorten(&line, LONGEST_LINE)))
    } else {
        format!("Found {}: {standing}{proof}", counted(count_moves(found.iter().copied()), "move"))
    });
    Ok(())
}
