//! `repop render`: a picture, or an animated replay.

use std::path::PathBuf;

use repop_core::{Item, ReadError};
use repop_data::files::{self, FileError};

use super::Failure;
use super::input::{self, Pick};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A level, a replay or a study
    file: PathBuf,
    /// Draw a replay after N moves, or animate it that far [default: all of them]
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    #[command(flatten)]
    pick: Pick,
    /// The file to write, ending in .png or .gif
    #[arg(short, long)]
    out: PathBuf,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let ends_in = |ending| args.out.extension().is_some_and(|end| end.eq_ignore_ascii_case(ending));
    if !ends_in("png") && !ends_in("gif") {
        let cause = ReadError::new("its name must end in .png or .gif");
        return Err(FileError::new("write", &args.out, cause).into());
    }
    let item = args.pick.one(&args.file)?;
    let (level, (start, events)) = (&item.levels()[0], input::line(&item, args.at)?);
    let bytes = if ends_in("gif") {
        let players = if let Item::Replay(replay) = &item { replay.players() } else { &[] };
        repop_picture::gif(level, players, &start, &events)
    } else {
        repop_picture::png(
            level,
            &start.after(&events).expect("the replay was verified"),
            events.len(),
        )
    };
    Ok(files::write(&args.out, &bytes)?)
}
