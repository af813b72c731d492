//! What must hold of each parser on any bytes at all. The fuzz targets and the tests call these.

use std::fmt::Display;

use repop_core::level::{Game, Level};
use repop_core::problems::problems;
use repop_core::text::is_unprintable;
use repop_core::{Item, share};
use repop_formats::table::{Import, Table};
use repop_formats::{Contents, frozen_bubble, grid, moves, sgt, sgt_save};

/// Repop's own files, and the choice of a format by content.
pub fn json(bytes: &[u8]) {
    let entries = Contents::of(bytes).unpacked();
    assert!(!entries.is_empty());
    entries.into_iter().for_each(check);
}

/// Share codes: `bytes` as a text, and as what a code with a true checksum holds.
pub fn share_code(bytes: &[u8]) {
    let wrapped = bytes.first().map(|kind| share::wrap(kind % 8, &bytes[1..]));
    for text in wrapped.as_deref().into_iter().chain([&*String::from_utf8_lossy(bytes)]) {
        share::find(text).into_iter().flatten().map(share::Found::item).for_each(check);
    }
}

/// Tables and pictures: by content alone, and then as each game with any cells.
pub fn grid(bytes: &[u8]) {
    let check_all = |contents: Contents| {
        for entry in contents.unpacked() {
            check_level(entry.map(|item| item.levels()[0].clone()), grid::write);
        }
    };
    let table = Table::of_lines(&String::from_utf8_lossy(bytes));
    check_all(table.map_or_else(Contents::from, |it| it.contents()));
    let imports = [Import::of(bytes, None).ok().flatten(), Import::in_doubt(bytes, None)];
    for mut import in imports.into_iter().flatten() {
        for game in Game::ALL {
            import.set_game(game);
            check_all(import.contents());
        }
    }
}

/// Simon Tatham's game IDs.
pub fn sgt_id(bytes: &[u8]) {
    for level in sgt::read(&String::from_utf8_lossy(bytes)).into_iter().flatten() {
        check_level(level, sgt::write);
    }
}

/// Simon Tatham's save files.
pub fn sgt_save(bytes: &[u8]) {
    let replay = sgt_save::read(&String::from_utf8_lossy(bytes));
    assert!(replay.iter().all(|replay| replay.verify().is_ok()));
    if let Err(refusal) = replay {
        check_refusal(refusal);
    }
}

/// Frozen Bubble's level sets.
pub fn frozen_bubble(bytes: &[u8]) {
    for level in frozen_bubble::read(&String::from_utf8_lossy(bytes)).into_iter().flatten() {
        check_level(level, |level| frozen_bubble::write(level, 1));
    }
}

/// Lists of moves.
pub fn move_list(bytes: &[u8]) {
    let events = |bytes: &[u8]| {
        moves::read(bytes)
            .map(|moves| moves.into_iter().map(|(_, event)| event).collect::<Vec<_>>())
    };
    match events(bytes) {
        Ok(read) => assert_eq!(events(moves::write(read.iter().copied()).as_bytes()), Ok(read)),
        Err(error) => check_refusal(error),
    }
}

fn check_refusal(refusal: impl Display) {
    assert!(!refusal.to_string().contains(is_unprintable));
}

/// What was read can be played, and survives its file and its code.
fn check(entry: Result<Item, impl Display>) {
    match entry {
        Err(error) => check_refusal(error),
        Ok(item) => {
            problems(&item.levels()[0]);
            for text in [item.to_json(), share::encode(&item)] {
                assert_eq!(repop_formats::read(text.as_bytes()), [Ok(item.clone())]);
            }
        }
    }
}

/// Whatever `write` agrees to write is known again by its content, as the same level.
fn check_level(
    level: Result<Level, impl Display>,
    write: impl Fn(&Level) -> Result<String, String>,
) {
    match level {
        Err(refusal) => check_refusal(refusal),
        Ok(level) => {
            let Ok(text) = write(&level) else { return };
            let back = Contents::of(text.as_bytes()).unpacked();
            let is_same = matches!(&back[..], [Ok(Item::Level(back))] if back.id() == level.id());
            assert!(is_same, "{text}");
        }
    }
}
