//! `repop show`: prints a board.

use std::path::PathBuf;

use anstyle::{Ansi256Color, Style};
use repop_core::board::{Colour, Lattice, Piece};
use repop_core::game::{Outcome, State};
use repop_core::level::{Game, Level};
use repop_core::study::Study;
use repop_core::text::{counted, printable};
use repop_core::{Digest, Item, words};
use serde::Serialize;

use super::Failure;
use super::input::{self, Pick};
use super::output::{self, dim, strong, styled};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A level, a replay or a study
    file: PathBuf,
    /// Show a replay after N moves [default: all of them]
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    #[command(flatten)]
    pick: Pick,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Shown {
    board: Vec<String>,
    scores: Vec<i64>,
    outcome: Outcome,
    level: Digest,
    #[serde(skip_serializing_if = "Option::is_none")]
    hand: Option<String>,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let item = args.pick.one(&args.file)?;
    let level = &item.levels()[0];
    let (start, played) = input::line(&item, args.at)?;
    let state = start.after(&played).expect("the replay was verified");

    if args.json {
        let held = state.hand().into_iter().flat_map(|hand| [hand.current, hand.next]);
        return output::json(&Shown {
            board: state.board().rows(),
            scores: state.scores().to_vec(),
            outcome: state.outcome(),
            level: level.id(),
            hand: match level.game() {
                Game::Bubble => Some(held.map(Colour::letter).collect()),
                _ => None,
            },
        });
    }
    let mut parts = vec![heading(level), picture(&state)];
    let mut footer: Vec<String> = [key(&state), standing(&state)].into_iter().flatten().collect();
    if let Item::Replay(replay) = &item {
        let standing = output::standing(level, &state, played.len());
        let players = output::players(replay.players());
        let (at, all) = (played.len(), replay.events().len());
        footer.push(format!("{players}, after move {at} of {all}: {standing}"));
    } else if let Item::Study(study) = &item {
        footer.extend(studied(study, played.len(), &state));
    } else if !state.has_moves() {
        footer.push(format!("Over before the first move: {}", state.outcome()));
    }
    parts.extend((!footer.is_empty()).then(|| footer.join("\n")));
    output::line(parts.join("\n\n"))
}

/// Where a study's first line stands `at` a move, and its note there.
fn studied(study: &Study, at: usize, state: &State) -> Vec<String> {
    let standing = output::standing(study.level(), state, at);
    let (summary, all) = (study.summary(), study.main_line().len());
    let mut lines =
        vec![format!("A study of {summary}. Its first line, after move {at} of {all}: {standing}")];
    if !study.heading().is_empty() {
        lines.insert(0, words::unmarked(&words::study(study.heading())));
    }
    if let Some((_, note)) = study.lines()[0].notes.iter().find(|&&(place, _)| place == at) {
        lines.extend(note.text.lines().map(printable));
        let marks: Vec<String> = note.marks().map(|cell| cell.to_string()).collect();
        lines.extend((!marks.is_empty()).then(|| format!("Marked: {}", marks.join("; "))));
    }
    lines
}

fn heading(level: &Level) -> String {
    let mut heading = strong(output::name(level.title(), "Untitled"));
    if !level.author().is_empty() {
        heading += &format!(" by {}", printable(level.author()));
    }
    let (width, height) = (level.width(), level.rows().len());
    let facts =
        format!("{}, {width}×{height}, level {}", level.game().title(), level.id().prefix());
    heading += &format!("  {}", dim(facts));
    for line in level.note().lines() {
        heading += &format!("\n{}", printable(line));
    }
    let twists = words::twists(level.rules());
    if !twists.is_empty() || !level.rules().goal().is_empty() || level.counts_moves() {
        let par = level.par().map(|par| format!("Par is {par}."));
        let sentences = [words::goal(level)].into_iter().chain(par).chain(twists);
        heading += &format!("\n{}", dim(Vec::from_iter(sentences).join(" ")));
    }
    heading
}

/// The board, with the numbers that a move names its cells by.
fn picture(state: &State) -> String {
    let board = state.board();
    let lattice = board.layout().lattice;
    let mut lines = if lattice == Lattice::Bubble { Vec::new() } else { rulers(board.width()) };
    for (row, symbols) in board.rows().iter().enumerate() {
        let cells: Vec<String> = symbols.chars().map(cell).collect();
        let number = dim(format!("{row:>3}"));
        match lattice {
            Lattice::Square => lines.push(format!("{number}  {}", cells.join(" "))),
            Lattice::Hex => {
                // Odd columns sit half a cell lower, so they take a line of their own.
                let half = |from| cells.iter().skip(from).step_by(2).cloned().collect::<Vec<_>>();
                lines.push(format!("{number}  {}", half(0).join("   ")));
                lines.push(format!("       {}", half(1).join("   ")));
            }
            Lattice::Bubble => {
                if state.depth() == Some(row) {
                    let length = 2 * board.width() - usize::from(!board.layout().equal_rows);
                    lines.push(format!("     {}", dim("─".repeat(length))));
                }
                let indent = " ".repeat(board.is_indented(row).into());
                lines.push(format!("{number}  {indent}{}", cells.join(" ")));
            }
        }
    }
    lines.join("\n")
}

/// The column numbers, with their tens on a line above if there are any.
fn rulers(width: usize) -> Vec<String> {
    let ruler = |digit: fn(usize) -> String| {
        dim(format!("     {}", (0..width).map(digit).collect::<Vec<_>>().join(" ")))
    };
    let tens = ruler(|col| if col < 10 { " ".to_owned() } else { (col / 10).to_string() });
    let units = ruler(|col| (col % 10).to_string());
    if width > 10 { vec![tens, units] } else { vec![units] }
}

/// What the special pieces on the board do.
fn key(state: &State) -> Option<String> {
    let pieces = || state.board().pieces().map(|(_, piece)| piece);
    let explained = state.rules().game().specials().iter().filter_map(|special| {
        let piece = pieces().find(|piece| piece.name() == special.piece.name())?;
        let help = dim(format!("{}: {}", piece.name(), special.help));
        Some(format!("{} {help}", cell(piece.symbol())))
    });
    explained.reduce(|above, line| format!("{above}\n{line}"))
}

/// What the player holds, and what is counting down.
fn standing(state: &State) -> Option<String> {
    /// The bubbles of a queue that are shown after the hand.
    const UPCOMING: usize = 8;
    let bubble = |colour: Colour| cell(colour.letter());
    let held = state.hand().map(|hand| {
        let coming = [hand.next].into_iter().chain(state.upcoming().take(UPCOMING)).map(bubble);
        format!("Holding {}, then {}", bubble(hand.current), coming.collect::<Vec<_>>().join(" "))
    });
    let count = |count: u32, noun| counted(count as usize, noun);
    let noun = match state.rules().game() {
        Game::Bubble => "shot",
        _ => "move",
    };
    let descent = state.shots_until_descent();
    let parts = [
        held,
        state.moves_left().map(|left| format!("{} left", count(left, noun))),
        state.gems_left().map(|gems| format!("{} to collect", count(gems, "gem"))),
        state.quotas_left().map(|left| {
            let amounts = Vec::from_iter(left.iter().map(|(quota, left)| quota.amount(left)));
            format!("{} to go", amounts.join(", "))
        }),
        descent.map(|shots| format!("the ceiling drops in {}", count(shots, noun))),
        state.misses_until_push().map(|misses| format!("misses until a new row: {misses}")),
    ];
    let parts = parts.into_iter().flatten().filter(|_| state.outcome() != Outcome::Cleared);
    parts.reduce(|before, part| format!("{before}; {part}"))
}

fn cell(symbol: char) -> String {
    /// The nearest that a terminal's 256 colours come to the palette.
    const TERMINAL_PALETTE: [u8; Colour::ALL.len()] = [203, 35, 33, 220, 135, 208, 80, 212, 250];
    let shaded = |colour: Colour| {
        Style::new().fg_color(Some(Ansi256Color(TERMINAL_PALETTE[colour.index()]).into()))
    };
    match Piece::from_byte(symbol as u8) {
        Some(Piece::Coloured(colour)) => styled(shaded(colour).bold(), symbol),
        Some(Piece::Ice(colour)) => styled(shaded(colour).invert(), symbol),
        Some(Piece::Gem) => strong(symbol),
        None if symbol == '.' => dim(symbol),
        _ => symbol.to_string(),
    }
}
