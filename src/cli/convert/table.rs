//! The flags that say how to read a table or a picture.

use std::path::Path;

use repop_core::level::{Level, Rules};
use repop_core::text::{counted, excerpt};
use repop_data::inputs::Input;
use repop_formats::table::{Import, Meaning};

use crate::cli::values::{self, GameName};
use crate::cli::{Failure, input, output};

#[derive(clap::Args)]
#[command(next_help_heading = "Tables and pictures")]
pub(super) struct TableFlags {
    /// Read a table or a PNG as a level of this game, whatever its cells are
    #[arg(long, value_enum)]
    game: Option<GameName>,
    /// What stands for an empty cell. With 0, the digits 1 to 9 are the colours
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    empty: Option<String>,
    /// Scale a PNG to this many columns and rows
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<(usize, usize)>,
    /// Take the rows from the bottom up, as many games store them
    #[arg(long)]
    flip: bool,
}

impl TableFlags {
    /// Converts `input` to Repop's JSON as these flags say. With no flags it is left unchanged, unless
    /// it `may_be_screenshot` and is one.
    pub fn apply(&self, input: Input, may_be_screenshot: bool) -> Result<Input, Failure> {
        // A pipe could not be read a second time.
        let may_be_screenshot = may_be_screenshot && input.path().is_none_or(Path::is_file);
        let screenshot = may_be_screenshot
            .then(|| Import::of_screenshot(&input.bytes().ok()?, self.size))
            .flatten();
        let has_flags =
            self.game.is_some() || self.empty.is_some() || self.size.is_some() || self.flip;
        let found = match screenshot {
            Some(screenshot) => Ok(Some(screenshot)),
            None if has_flags => input.bytes().and_then(|bytes| Import::of(&bytes, self.size)),
            None => return Ok(input),
        };
        let found = found.map_err(|error| Failure::invalid(&input, &error.into()))?;
        let advice = "leave out --game, --empty, --size and --flip";
        let unfit = || match &input.contents().items()[..] {
            [Err(invalid)] => Failure::invalid(&input, invalid),
            _ => Failure::unable(format!("{input} is no table or picture: {advice}")),
        };
        let mut import = found.ok_or_else(unfit)?;
        if self.size.is_some() && import.pixels().is_none() {
            let message = format!("--size scales a picture, and {input} is a table");
            return Err(Failure::unable(message));
        }
        import.set_game(self.game.map_or(import.game(), Into::into));
        import.set_empty(self.empty.clone().or(import.empty().map(str::to_owned)));
        import.is_flipped = self.flip;
        input::warn_of(&input, import.warnings());
        let item = import.item().map_err(|invalid| Failure::invalid(&input, &invalid))?;
        report(&import, item.levels());
        if let Some(empty) = self.empty.as_deref().filter(|_| !import.has_empty()) {
            output::warn(format!("no cell is \"{}\"", excerpt(empty)));
        }
        Ok(Input::text(&input.to_string(), item.to_json().into()))
    }
}

fn report(import: &Import, levels: &[Level]) {
    let (width, height) = import.size();
    let game = import.game().title();
    output::note(match levels {
        [level] => format!("Read {width}x{height} cells as {game}{}:", layout(level)),
        _ => format!("Read {} of {game}:", counted(levels.len(), "level")),
    });
    let widest = import.kinds().iter().map(|kind| kind.name().chars().count()).max().unwrap_or(0);
    for kind in import.kinds() {
        let (name, meaning) = (kind.name(), kind.meaning.unwrap_or(Meaning::Empty));
        output::note(format!("  {name:<widest$}  {meaning:<8} {}", counted(kind.count, "cell")));
    }
}

/// How the rows of `level` were read: their lengths, and a title if one was found.
fn layout(level: &Level) -> String {
    let rows = match level.rules() {
        Rules::Bubble(rules) if rules.equal_rows => ", in rows of one length",
        Rules::Bubble(_) => ", in long and short rows",
        _ => "",
    };
    match level.title() {
        "" => rows.to_owned(),
        title => format!("{rows}, under the title \"{}\"", excerpt(title)),
    }
}
