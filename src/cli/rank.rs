//! `repop rank`: a table of scores for each level, or one of totals.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use repop_core::replay::Reason;
use repop_core::scoreboard::Scoreboard;
use repop_core::{Digest, json};
use repop_data::contest::{
    Entry, Exclusion, Filter, LeftOut, Ranking, Results, Row, Standing, Terms, Totals,
};
use repop_data::inputs;
use serde::Serialize;

use super::Failure;
use super::input::Replays;
use super::output::{self, dim, doubtful, strong};

#[derive(clap::Args)]
#[command(mut_arg("level", |level| level.help("Rank only replays of this level, or of this pack's levels")))]
pub(super) struct Args {
    #[command(flatten)]
    replays: Replays,
    /// Keep only each player's best entry
    #[arg(long)]
    best_per_player: bool,
    /// Leave out games that declare hints or the solver
    #[arg(long)]
    unassisted: bool,
    /// Print one table of players, adding up what each level gives them
    #[arg(long, value_name = "BY", value_parser = totals())]
    totals: Option<Totals>,
    /// Print one JSON object a row
    #[arg(long, group = "format")]
    json: bool,
    /// Print CSV, for a spreadsheet
    #[arg(long, group = "format")]
    csv: bool,
    /// Print text to paste into a chat
    #[arg(long, group = "format")]
    markdown: bool,
}

#[derive(Serialize)]
struct RowLine<'a> {
    level: Digest,
    #[serde(flatten)]
    row: &'a Row,
    title: &'a str,
}

#[derive(Serialize)]
struct StandingLine<'a> {
    rank: usize,
    player: &'a str,
    total: i64,
    levels: Vec<LevelPoints<'a>>,
}

#[derive(Serialize)]
struct LevelPoints<'a> {
    level: Digest,
    title: &'a str,
    points: i64,
}

fn totals() -> impl TypedValueParser<Value = Totals> {
    let score =
        PossibleValue::new("score").help("The player's best score on it, or 0 if that is lower");
    let relative = PossibleValue::new("relative")
        .help("That score in thousandths of the best on it, so that every level weighs the same");
    PossibleValuesParser::new([score, relative])
        .map(|name| if name == "score" { Totals::Score } else { Totals::Relative })
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let (inputs, levels) = args.replays.find()?;
    let bar = output::progress(inputs.len(), "files");
    let entries = inputs::gather(&inputs, Entry::judge, |read| {
        bar.set_position(read.done as u64);
        true
    });
    bar.finish_and_clear();
    let entries = entries.expect("nothing cancels it");

    let filter = Filter { best_per_player: args.best_per_player, unassisted: args.unassisted };
    let terms = Terms { levels, filter, ..Terms::default() };
    let results = Results::of(&entries.iter().collect::<Vec<_>>(), &terms);
    match args.totals {
        Some(totals) => print_standings(&args, &results, totals)?,
        None => print_rankings(&args, &results)?,
    }
    results.left_out.iter().for_each(|left_out| explain(left_out, &entries[left_out.index]));
    results.rows().next().map(drop).ok_or_else(|| Failure::no("no entry could be ranked"))
}

fn print_rankings(args: &Args, results: &Results) -> Result<(), Failure> {
    if args.csv {
        return output::data(&results.to_csv());
    } else if args.json {
        let line = |(ranking, row): (&Ranking, &Row)| {
            json::line(&RowLine { level: ranking.level, row, title: &ranking.title })
        };
        return output::data(results.rows().map(line).collect::<String>().as_bytes());
    }
    let board = |(place, ranking): (usize, &Ranking)| match args.markdown {
        true => results.level_table(place, false),
        false => Scoreboard {
            title: output::level(&ranking.title, ranking.level),
            ..results.level_table(place, true)
        },
    };
    print_boards(args, &results.rankings.iter().enumerate().map(board).collect::<Vec<_>>())
}

fn print_standings(args: &Args, results: &Results, totals: Totals) -> Result<(), Failure> {
    let standings = results.standings(totals);
    if args.csv {
        return output::data(&results.standings_to_csv(&standings));
    } else if !args.json {
        return print_boards(args, &[results.standings_table(&standings, totals)]);
    }
    standings.iter().try_for_each(|standing @ &Standing { rank, ref player, total, .. }| {
        let levels = results.rankings.iter().enumerate().map(|(place, ranking)| LevelPoints {
            level: ranking.level,
            title: &ranking.title,
            points: standing.points(place).unwrap_or(0),
        });
        output::json(&StandingLine { rank, player, total, levels: levels.collect() })
    })
}

fn print_boards(args: &Args, boards: &[Scoreboard]) -> Result<(), Failure> {
    if boards.iter().all(|board| board.rows.is_empty()) {
        return Ok(());
    } else if args.markdown {
        return output::data(repop_core::scoreboard::markdown(boards).as_bytes());
    }
    let text = |board: &Scoreboard| {
        let mut lines = board.lines(|remarks| doubtful(remarks));
        lines[0] = dim(&lines[0]);
        format!("{}\n{}", strong(&board.title), lines.join("\n"))
    };
    output::line(boards.iter().map(text).collect::<Vec<_>>().join("\n\n"))
}

fn explain(LeftOut { summary, why, .. }: &LeftOut, entry: &Entry) {
    let (label, why) = match why {
        Exclusion::Levels(_) => (dim("skipped:"), why.to_string()),
        Exclusion::Invalid(invalid) => {
            (doubtful("left out:"), format!("{}: {why}", invalid.reason()))
        }
        Exclusion::OtherLevel => (doubtful("left out:"), format!("{}: {why}", Reason::WrongLevel)),
        _ => (doubtful("left out:"), why.to_string()),
    };
    let whose = summary.as_ref().map(|summary| format!(" ({summary})")).unwrap_or_default();
    output::note(format!("{label} {}: {why}{whose}", entry.location));
}
