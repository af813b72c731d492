//! `repop review`: says what each move of a game cost.

use std::path::PathBuf;
use std::time::Duration;

use repop_core::event::Event;
use repop_core::game::State;
use repop_core::level::Level;
use repop_core::text::grouped;
use repop_core::{Item, json, words};
use repop_solve::Stop;
use repop_solve::review::{Outlook, review};
use serde::Serialize;

use super::input::{self, Pick};
use super::output::{self, bad, dim, strong};
use super::{Failure, solve};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A replay of a one-player game, or a study
    replay: PathBuf,
    /// How long to search, for all moves together
    #[arg(long, value_name = "S", default_value = "5", value_parser = solve::seconds)]
    seconds: Duration,
    #[command(flatten)]
    pick: Pick,
    /// Print one JSON object a move
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Reviewed {
    event: usize,
    #[serde(rename = "move")]
    played: Event,
    score: i64,
    best: i64,
    lost: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    better: Option<Event>,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let item = args.pick.one(&args.replay)?;
    if !matches!(item, Item::Replay(_) | Item::Study(_)) {
        return Err(Failure::unable(format!("a {} has no moves to review", item.noun())));
    }
    let (start, events) = input::line(&item, None)?;
    if start.scores().len() > 1 {
        return Err(Failure::unable("only a one-player game can be reviewed"));
    }
    let bar = output::progress(events.len() + 1, "positions");
    let outlooks = review(&start, &events, args.seconds, &Stop::default(), |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();

    let moves = reviewed(start, &events, &outlooks);
    if args.json {
        return output::data(moves.iter().map(json::line).collect::<String>().as_bytes());
    }
    let level = &item.levels()[0];
    let score = if level.counts_moves() { "" } else { "Score" };
    let header = format!("{:>5}  {:<10} {score:>9} {:>9} {:>8}", "", "Move", "Best", "Lost");
    let rows: Vec<String> = moves.iter().map(|row| for_people(level, row)).collect();
    let summary = format!(
        "The best found from the start is {}.",
        strong(words::score(level, outlooks[0].best))
    );
    output::line([vec![dim(header)], rows, vec![summary]].concat().join("\n"))
}

fn reviewed(mut state: State, events: &[Event], outlooks: &[Outlook]) -> Vec<Reviewed> {
    let mut moves = Vec::new();
    for (&played, [before, after]) in events.iter().zip(outlooks.array_windows()) {
        state.advance(played).expect("the replay was verified");
        let lost = before.best - after.best;
        let better = before.line.first().copied().filter(|_| lost > 0);
        let (event, score, best) = (moves.len() + 1, state.score(), after.best);
        moves.push(Reviewed { event, played, score, best, lost, better });
    }
    moves
}

fn for_people(level: &Level, row: &Reviewed) -> String {
    let score = if level.counts_moves() { String::new() } else { grouped(row.score) };
    let (best, lost) = (words::score(level, row.best), words::gap(level, row.lost));
    let line = format!("{:>5}  {:<10} {score:>9} {best:>9}", row.event, row.played.to_string());
    match row.better {
        Some(better) => format!("{line} {}  better: {better}", bad(format!("{lost:>8}"))),
        None => line,
    }
}
