//! Writes a SameGame level as rows of letters, the plainest [table](super::table).

use repop_core::level::{Game, Level};

use super::check_rules;

/// The level's rows, under its title if that reads back. The error says what a grid cannot hold.
pub fn write(level: &Level) -> Result<String, String> {
    check_rules(level, &Game::SameGame.into())?;
    let rows = level.rows().join("\n") + "\n";
    let titled = format!("{}\n{rows}", level.title());
    // A title such as "Combo" would come back as a row, and is left out.
    let survives = matches!(&super::read(titled.as_bytes())[..], [Ok(back)]
        if (back.levels()[0].id(), back.levels()[0].title()) == (level.id(), level.title()));
    Ok(if survives && !level.title().is_empty() { titled } else { rows })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_written_only_if_it_comes_back() {
        let written = |title: &str| {
            let level = Level::new(Game::SameGame, &["RGGBB"]).unwrap();
            write(&level.with_title(title).unwrap()).unwrap()
        };
        assert_eq!(written("First steps"), "First steps\nRGGBB\n");
        assert_eq!(written("Combo"), "RGGBB\n");
    }
}
