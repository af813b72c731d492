//! `repop record`: seals a list of moves into a replay.

use std::path::PathBuf;

use repop_core::ReadError;
use repop_core::event::Event;
use repop_core::level::{Game, Level};
use repop_core::replay::Recorder;
use repop_core::text::counted;
use repop_data::inputs::Input;
use repop_formats::moves::{self, Point};

use super::input::{self, Pick};
use super::{Failure, output};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The level to play
    level: PathBuf,
    /// A text file with one move a line, such as `pop 14 3`, `shoot -250` or `swap`
    moves: PathBuf,
    /// Read each line as a column and a height, from 0 at the bottom left, as CodinGame's bots print
    #[arg(long)]
    xy: bool,
    /// The player's name; give two for a two-player game
    #[arg(long = "player", value_name = "NAME")]
    players: Vec<String>,
    #[command(flatten)]
    pick: Pick,
    /// Write the replay here [default: standard output]
    #[arg(short, long)]
    out: Option<PathBuf>,
}

pub(super) fn run(mut args: Args) -> Result<(), Failure> {
    if args.level == args.moves && args.moves.as_path() == "-" {
        return Err(Failure::unable("standard input can give the level or the moves, not both"));
    }
    if args.players.is_empty() {
        args.players.push(String::new());
    }
    let level = args.pick.level(&args.level)?;
    let mut recorder = Recorder::new(&level, &args.players).map_err(Failure::unable)?;

    let list = input::named(&args.moves)?;
    let moves = if args.xy { pops(&list, &level)? } else { read(&list, moves::read)? };
    for &(line, event) in &moves {
        recorder.push(event).map_err(|why| {
            Failure::no(format!("{list}, line {line}: `{event}` is illegal: {why}"))
        })?;
    }

    let (end, replay) = (recorder.state().clone(), recorder.finish());
    let standing = output::game(&level, &end, replay.moves());
    output::document(args.out.as_deref(), &replay.to_json())?;
    output::note(format!("Sealed {standing}"));
    Ok(())
}

fn read<T>(list: &Input, read: fn(&[u8]) -> Result<T, ReadError>) -> Result<T, Failure> {
    let moves = list.bytes().and_then(|bytes| read(&bytes));
    moves.map_err(|error| Failure::invalid(list, &error.into()))
}

/// The moves that a list of points stands for on `level`.
fn pops(list: &Input, level: &Level) -> Result<Vec<(usize, Event)>, Failure> {
    let rows = match level.game() {
        Game::Bubble => return Err(Failure::unable("--xy is for SameGame: a shot has no cell")),
        _ => level.rows().len(),
    };
    let pop = |(line, point): (usize, Point)| {
        let Point { column, height } = point;
        let why = || format!("the board has only {}", counted(rows, "row"));
        let illegal = || format!("{list}, line {line}: `{column} {height}` is illegal: {}", why());
        Ok((line, point.pop(rows).ok_or_else(|| Failure::no(illegal()))?))
    };
    read(list, moves::read_points)?.into_iter().map(pop).collect()
}
