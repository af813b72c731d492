//! `repop rank`: a table of scores for each level.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::Failure;
use super::input::Replays;
use super::output::{self, dim, doubtful, strong};
use crate::contest::{self, Contest, Filter, Row, Table};
use crate::level::Level;
use crate::text::{excerpt, grouped};
use crate::{Digest, json};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    replays: Replays,
    /// Keep only each player's best entry
    #[arg(long)]
    best_per_player: bool,
    /// Leave out games that declare hints or the solver
    #[arg(long)]
    unassisted: bool,
    /// Print one JSON object a row
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV, for a spreadsheet
    #[arg(long)]
    csv: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    level: Digest,
    #[serde(flatten)]
    row: &'a Row,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let (inputs, expected) = args.replays.find()?;
    let bar = output::progress(inputs.len(), "files");
    let contest = Contest::of(&inputs, expected.as_ref().map(Level::id), |done, _| {
        bar.set_position(done as u64);
        true
    });
    bar.finish_and_clear();
    let contest = contest.expect("nothing cancels it");

    let filter = Filter { best_per_player: args.best_per_player, unassisted: args.unassisted };
    let tables = contest.tables(filter);
    if args.csv {
        output::data(&contest::to_csv(&tables))?;
    } else if args.json {
        let lines = tables
            .iter()
            .flat_map(|table| table.rows.iter().map(|row| Line { level: table.level, row }));
        output::data(lines.map(|line| json::line(&line)).collect::<String>().as_bytes())?;
    } else if !tables.is_empty() {
        // A replay may give its level any title, so that of the expected level is the one to show.
        let drawn =
            |table: &Table| for_people(expected.as_ref().map_or(&table.title, Level::title), table);
        output::line(tables.iter().map(drawn).collect::<Vec<_>>().join("\n\n"))?;
    }
    for entry in contest.left_out(filter) {
        output::note(format!("{} {}: {}", doubtful("left out:"), entry.source, entry.reason));
    }
    if tables.is_empty() { Err(Failure::no("no entry could be ranked")) } else { Ok(()) }
}

fn for_people(title: &str, table: &Table) -> String {
    let cells = |row: &Row| {
        let player = if row.player.trim().is_empty() {
            "(no name)".to_owned()
        } else {
            excerpt(&row.player)
        };
        let copy = row.shared_line.then(|| format!("shares line {}", row.line.prefix()));
        let notes: Vec<String> =
            row.assisted.then(|| "assisted".to_owned()).into_iter().chain(copy).collect();
        let [rank, score, moves] = [row.rank as i64, row.score, row.events as i64].map(grouped);
        [rank, player, score, moves, row.source.to_string(), notes.join(", ")]
    };
    let header = ["Rank", "Player", "Score", "Moves", "Entry", ""].map(String::from);
    let grid: Vec<[String; 6]> =
        std::iter::once(header).chain(table.rows.iter().map(cells)).collect();
    let widths: [usize; 6] =
        std::array::from_fn(|col| grid.iter().map(|cells| cells[col].width()).max().unwrap_or(0));

    let mut lines = vec![strong(output::level(title, table.level))];
    for (index, cells) in grid.iter().enumerate() {
        // Padded by the width on screen, which for many scripts is not the count of characters.
        let pad = |col: usize| " ".repeat(widths[col] - cells[col].width());
        let [rank, player, score, moves, entry, notes] = cells;
        let mut line = format!(
            "{}{rank}  {player}{}  {}{score}  {}{moves}  {entry}",
            pad(0),
            pad(1),
            pad(2),
            pad(3)
        );
        if !notes.is_empty() {
            line += &format!("{}  {}", pad(4), doubtful(notes));
        }
        lines.push(if index == 0 { dim(line) } else { line });
    }
    lines.join("\n")
}
