//! `repop analyse`: measures each level of a file.

use std::path::PathBuf;
use std::time::Duration;

use repop_core::Digest;
use repop_core::level::Level;
use repop_data::inputs::Location;
use repop_solve::Stop;
use repop_solve::analyse::{Analysis, Difficulty, analyse, figures};
use serde::Serialize;

use super::input::Pick;
use super::output::{self, dim, strong};
use super::{Failure, input, solve};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A level or a pack
    file: PathBuf,
    /// How long to search each level
    #[arg(long, value_name = "S", default_value = "2", value_parser = solve::seconds)]
    seconds: Duration,
    #[command(flatten)]
    pick: Pick,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Analysed {
    #[serde(flatten)]
    source: Location,
    level: Digest,
    complete: bool,
    clearable: bool,
    solutions: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    fewest: Option<usize>,
    openings: usize,
    winning_openings: usize,
    best: i64,
    random: f64,
    greedy: f64,
    careful: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<Difficulty>,
    by_limit: Vec<UnderLimit>,
}

/// How careful play does with this many moves or shots.
#[derive(Serialize)]
struct UnderLimit {
    limit: u32,
    cleared: f64,
    difficulty: Difficulty,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let levels = args.pick.each(&input::named(&args.file)?)?;
    let bar = output::progress(levels.len(), "levels");
    for (source, level) in levels {
        let found = analyse(&level, args.seconds, &Stop::default(), |_| {});
        bar.suspend(|| match args.json {
            true => output::json(&for_scripts(source, &level, &found)),
            false => output::line(for_people(&source, &level, &found)),
        })?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(())
}

fn for_scripts(source: Location, level: &Level, found: &Analysis) -> Analysed {
    let percent = |share: Option<f64>| (1e6 * share.unwrap_or_default()).round() / 1e4;
    let by_limit = found.clears.iter().flat_map(|clears| {
        clears.steps().map(|limit| UnderLimit {
            limit,
            cleared: percent(Some(clears.share(Some(limit)))),
            difficulty: clears.difficulty(Some(limit)),
        })
    });
    Analysed {
        source,
        level: level.id(),
        complete: found.complete,
        clearable: found.shortest.is_some(),
        solutions: found.solutions,
        fewest: found.shortest.as_ref().map(|line| line.moves.len()),
        openings: found.openings.len(),
        winning_openings: found.winning_openings().count(),
        best: found.best.as_ref().map_or(0, |line| line.ending.score),
        random: percent(found.random),
        greedy: percent(found.greedy),
        careful: percent(found.careful),
        difficulty: found.difficulty,
        by_limit: by_limit.collect(),
    }
}

fn for_people(source: &Location, level: &Level, found: &Analysis) -> String {
    let verdict = match (&found.shortest, &found.impossible) {
        _ if found.endless => "It has no goal, and is played for points.".to_owned(),
        (Some(_), _) => "It can be cleared.".to_owned(),
        (None, Some(reason)) => format!("It cannot be cleared. {reason}"),
        (None, None) => "No clearing line was found.".to_owned(),
    };
    let name = strong(output::level(level.title(), level.id()));
    let mut text = format!("{source}: {name}\n  {verdict}");
    for (figure, value) in figures(level, found) {
        let label = format!("{:<20}", figure.label(level.game()));
        text.extend(value.map(|value| format!("\n  {} {value}", dim(label))));
    }
    text
}
