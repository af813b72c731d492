//! `repop record`: seals a list of moves into a replay.

use std::path::PathBuf;

use super::input::{self, Pick};
use super::{Failure, output};
use crate::formats::moves;
use crate::replay::Recorder;
use crate::text::counted;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The level to play
    level: PathBuf,
    /// A text file with one move a line, such as `pop 14 3`, `shoot -250` or `swap`
    moves: PathBuf,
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
    let moves = list
        .bytes()
        .and_then(|bytes| moves::read(&bytes))
        .map_err(|error| Failure::invalid(&list, &error.into()))?;
    for &(line, event) in &moves {
        recorder.push(event).map_err(|why| {
            Failure::no(format!("{list}, line {line}: `{event}` is illegal: {why}"))
        })?;
    }

    let standing = output::standing(recorder.state().scores(), recorder.state().outcome());
    output::document(args.out.as_deref(), &recorder.finish().to_json())?;
    output::note(format!("Sealed {}: {standing}", counted(moves.len(), "move")));
    Ok(())
}
