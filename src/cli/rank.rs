//! `repop rank`: a table of scores for each level, or one of totals.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use jiff::Timestamp;
use repop_core::level::Level;
use repop_core::scoreboard::Scoreboard;
use repop_core::text::printable;
use repop_core::{Digest, json};
use repop_data::contest::{
    Amendment, Contest, Entry, Exclusion, Filter, Ranking, Results, Row, Submission, Terms, Totals,
    gather,
};
use repop_data::inputs::Input;
use repop_data::store::ContestFile;
use serde::Serialize;

use super::Failure;
use super::input::Replays;
use super::output::{self, dim, doubtful, strong};

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.help("Replays, texts with share codes, folders of *.replay.json, or one contest")))]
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

fn totals() -> impl TypedValueParser<Value = Totals> {
    let score =
        PossibleValue::new("score").help("The player's best score on it, or 0 if that is lower");
    let relative = PossibleValue::new("relative")
        .help("That score in thousandths of the best on it, so that every level weighs the same");
    PossibleValuesParser::new([score, relative])
        .map(|name| if name == "score" { Totals::Score } else { Totals::Relative })
}

/// What is ranked, and how it is printed.
struct Ranked {
    args: Args,
    results: Results,
    /// `None` for loose files.
    contest: Option<Contest>,
    now: Timestamp,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let ((inputs, levels), now) = (args.replays.find()?, Timestamp::now());
    let filter = Filter { best_per_player: args.best_per_player, unassisted: args.unassisted };
    let Some(journal) = inputs.iter().find(|input| ContestFile::recognises(input)) else {
        let entries = judge(&inputs);
        let entries = Vec::from_iter(&entries);
        let results = Results::of(&entries, &Terms::of(levels, filter), now);
        return Ranked { args, results, contest: None, now }.print(|index| entries[index]);
    };
    if inputs.len() > 1 {
        let advice = "rank it alone, after `repop contest add` for the other files";
        return Err(Failure::unable(format!("{journal} is a contest: {advice}")));
    }
    let (contest, results) = rank_contest(journal, &levels, filter, now)?;
    let submissions = contest.submissions().to_vec();
    Ranked { args, results, contest: Some(contest), now }.print(|index| submissions[index].entry())
}

fn judge(inputs: &[Input]) -> Vec<Entry> {
    let bar = output::progress(inputs.len(), "files");
    let entries = gather(
        inputs,
        |_| false,
        Entry::of,
        |read| {
            bar.set_position(read.done as u64);
            true
        },
    );
    bar.finish_and_clear();
    entries.expect("nothing cancels it")
}

/// The `asked` filter adds to the contest's own, and any `levels` choose among its tables.
fn rank_contest(
    journal: &Input,
    levels: &[Level],
    asked: Filter,
    now: Timestamp,
) -> Result<(Contest, Results), Failure> {
    let mut contest = ContestFile::read(journal)?;
    let Filter { best_per_player, unassisted } = contest.terms().filter;
    let filter = Filter {
        best_per_player: best_per_player || asked.best_per_player,
        unassisted: unassisted || asked.unassisted,
    };
    contest.apply(&Amendment::Filter(filter)).map_err(Failure::unable)?;
    let bar = output::progress(contest.submissions().len(), "entries");
    Submission::verify_all(contest.submissions(), |played| {
        bar.set_position(played.done as u64);
        true
    });
    bar.finish_and_clear();
    let results = contest.results(now);
    Ok((contest, if levels.is_empty() { results } else { results.only(levels) }))
}

impl Ranked {
    fn print<'a>(&self, entry: impl Fn(usize) -> &'a Entry) -> Result<(), Failure> {
        match self.args.totals {
            Some(totals) => self.print_standings(totals)?,
            None => self.print_rankings()?,
        }
        // In a contest, most players send many games and better their own.
        let is_kept = self.contest.is_some();
        for out in
            self.results.left_out.iter().filter(|out| !is_kept || out.why != Exclusion::Bettered)
        {
            explain(entry(out.index), &out.why, out.summary.as_deref(), is_kept);
        }
        self.results.rows().next().map(drop).ok_or_else(|| Failure::no("no entry could be ranked"))
    }

    fn print_rankings(&self) -> Result<(), Failure> {
        let Self { args, results, contest, .. } = self;
        if args.csv {
            return output::data(&results.to_csv());
        } else if args.json {
            let line = |(ranking, row): (&Ranking, &Row)| {
                json::line(&RowLine { level: ranking.level, row, title: &ranking.title })
            };
            return output::data(results.rows().map(line).collect::<String>().as_bytes());
        }
        let entry = |row: &Row| match contest {
            Some(_) => format!("{}  {}", row.id.prefix(), row.source()),
            None => row.source(),
        };
        let board = |(place, ranking): (usize, &Ranking)| match args.markdown {
            true => results.level_table(place, |_| String::new()),
            false => Scoreboard {
                title: output::level(&ranking.title, ranking.level),
                ..results.level_table(place, entry)
            },
        };
        self.print_boards(results.rankings.iter().enumerate().map(board).collect())
    }

    fn print_standings(&self, totals: Totals) -> Result<(), Failure> {
        let (results, standings) = (&self.results, self.results.standings(totals));
        if self.args.csv {
            output::data(&results.standings_to_csv(&standings))
        } else if self.args.json {
            standings.iter().try_for_each(|standing| output::json(&results.line(standing)))
        } else {
            self.print_boards(vec![results.standings_table(&standings, totals)])
        }
    }

    fn print_boards(&self, mut boards: Vec<Scoreboard>) -> Result<(), Failure> {
        if boards.iter().all(|board| board.rows.is_empty()) {
            return Ok(());
        } else if let Some(contest) = &self.contest {
            boards[0] = contest.headed(std::mem::take(&mut boards[0]), self.now);
        }
        if self.args.markdown {
            return output::data(repop_core::scoreboard::markdown(&boards).as_bytes());
        }
        let text = |board: &Scoreboard| {
            let mut lines = board.lines(|remarks| doubtful(remarks));
            lines[0] = dim(&lines[0]);
            format!("{}\n{}", strong(&board.title), lines.join("\n"))
        };
        output::line(boards.iter().map(text).collect::<Vec<_>>().join("\n\n"))
    }
}

/// Says why `entry` is left out. One that `is_kept` in a contest is named by its id too.
pub(super) fn explain(entry: &Entry, why: &Exclusion, summary: Option<&str>, is_kept: bool) {
    let (label, why) = match why {
        Exclusion::Levels(_) => (dim("skipped:"), why.to_string()),
        Exclusion::Invalid(_) | Exclusion::OtherLevel | Exclusion::Late => {
            (doubtful("left out:"), format!("{}: {why}", why.reason()))
        }
        _ => (doubtful("left out:"), why.to_string()),
    };
    let id = if is_kept { format!("{} from ", entry.id.prefix()) } else { String::new() };
    let whose = summary.map(|summary| format!(" ({summary})")).unwrap_or_default();
    let said = entry.location.said.iter().map(|said| format!(", sent as: {said}"));
    let line = format!("{id}{}: {why}{whose}{}", entry.location, String::from_iter(said));
    output::note(format!("{label} {}", printable(&line)));
}
