//! A start takes replays from the cache, but only while their files are as they were.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::*;

const REPLAY: &str = include_str!("../../../../../tests/stored/samegame-v3.replay.json");

/// Writes `text` as the replay with this `number`, last changed on this `day` of 1970.
fn put(home: &Home, number: usize, text: &str, day: u64) -> PathBuf {
    let path = home.folder.path().join(format!("replays/{number}.replay.json"));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    let changed = SystemTime::UNIX_EPOCH + Duration::from_hours(24 * day);
    fs::File::options().write(true).open(&path).unwrap().set_modified(changed).unwrap();
    path
}

/// The replays that a new window finds.
fn at_start(home: &Home) -> Vec<String> {
    let library = home.library();
    let found = library.read().replays.iter().map(|filed| format!("{filed:?}")).collect();
    library.store.flush();
    found
}

fn with_a_cache() -> (Home, Vec<String>, PathBuf) {
    let home = Home::new();
    (0..120).for_each(|number| drop(put(&home, number, REPLAY, 1)));
    let (found, cache) = (at_start(&home), home.folder.path().join("replays.cache"));
    assert_eq!((found.len(), cache.exists()), (120, true));
    (home, found, cache)
}

#[test]
fn a_replay_is_read_again_only_once_its_file_has_changed() {
    let (home, found, _) = with_a_cache();
    put(&home, 0, "unread, since its time is the same", 1);
    assert_eq!((at_start(&home), home.reports().len()), (found, 0));

    put(&home, 0, "read", 2);
    fs::remove_file(put(&home, 1, REPLAY, 1)).unwrap();
    assert_eq!((at_start(&home).len(), home.reports().len()), (118, 1));
}

#[test]
fn a_damaged_cache_changes_nothing() {
    let (home, found, cache) = with_a_cache();
    let whole = fs::read_to_string(&cache).unwrap();
    let edited = whole.replace(r#""scores":["#, r#""scores":[9"#);
    assert_ne!(edited, whole);
    for damaged in [edited.as_bytes(), &whole.as_bytes()[..whole.len() / 3], b"\xff\0", b""] {
        fs::write(&cache, damaged).unwrap();
        assert_eq!((&at_start(&home), home.reports().len()), (&found, 0));
    }
    assert_eq!(fs::read_to_string(&cache).unwrap(), whole);
}
