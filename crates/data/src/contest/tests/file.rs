use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::*;
use crate::store::ContestFile;

fn rename(file: &mut ContestFile, name: &str) {
    file.turn().unwrap().amend(&Amendment::Rename(name.to_owned())).unwrap();
}

/// A contest that was called First, and is called Second.
fn stored() -> (TempDir, PathBuf, ContestFile) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.journal");
    let mut file = ContestFile::create(&path, "First").unwrap();
    rename(&mut file, "Second");
    (folder, path, file)
}

#[test]
fn writers_at_once_lose_nothing_of_each_other() {
    let (_folder, path, mut reader) = stored();
    std::thread::scope(|scope| {
        for writer in 0..4 {
            let mut file = ContestFile::open(&path).unwrap();
            scope.spawn(move || {
                for number in 0..10 {
                    let (name, token) = (format!("{writer} {number}"), Token::random().hash());
                    file.turn().unwrap().amend(&Amendment::Player { name, token }).unwrap();
                }
            });
        }
    });
    reader.catch_up().unwrap();
    assert_eq!(reader.players().len(), 40);
}

#[test]
fn a_torn_record_is_written_over_and_a_damaged_one_is_named() {
    let (_folder, path, mut file) = stored();
    let whole = fs::read_to_string(&path).unwrap();
    fs::write(&path, whole.clone() + r#"12345678 {"rename":"A longer name than the next"#).unwrap();
    rename(&mut file, "Third");
    assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 3);
    assert_eq!(ContestFile::open(&path).unwrap().name(), "Third");

    fs::write(&path, whole.replace("Second", "Sekond")).unwrap();
    let error = ContestFile::open(&path).err().unwrap().to_string();
    assert!(error.ends_with("club.journal: record 2 is damaged"), "{error}");
}

#[test]
fn a_file_that_an_editor_saved_loses_no_record() {
    let (_folder, path, _) = stored();
    let edited =
        format!("\u{feff}{}", fs::read_to_string(&path).unwrap().trim().replace('\n', "\r\n"));
    fs::write(&path, edited).unwrap();
    let [mut writer, mut reader] = [(); 2].map(|()| ContestFile::open(&path).unwrap());
    assert_eq!(reader.name(), "Second");
    rename(&mut writer, "Third");
    reader.catch_up().unwrap();
    assert_eq!([reader.name(), ContestFile::open(&path).unwrap().name()], ["Third"; 2]);
}

#[test]
fn a_backup_that_is_put_back_is_followed() {
    let (_folder, path, mut file) = stored();
    let backup = fs::read(&path).unwrap();
    rename(&mut file, "Third");
    let revision = file.revision();
    fs::write(&path, backup).unwrap();
    file.catch_up().unwrap();
    assert!(file.name() == "Second" && file.revision() != revision);
}

#[test]
fn a_copy_of_the_same_length_is_followed() {
    let (folder, path, mut file) = stored();
    let copy = folder.path().join("copy");
    fs::copy(&path, &copy).unwrap();
    rename(&mut file, "This");
    rename(&mut ContestFile::open(&copy).unwrap(), "That");
    let opened = fs::File::options().write(true).open(&copy);
    opened.unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    fs::rename(copy, path).unwrap();
    file.catch_up().unwrap();
    assert_eq!(file.name(), "That");
}

#[test]
fn a_new_contest_replaces_no_file() {
    let (_folder, path, _) = stored();
    assert!(ContestFile::create(&path, "Other").is_err());
    assert_eq!(ContestFile::open(&path).unwrap().name(), "Second");
}

/// The journal has every kind of record that came with rounds. Every release must open it.
#[test]
fn the_first_contest_with_rounds_opens_whole() {
    let frozen = include_bytes!("../../../../../tests/stored/contest-with-rounds-v1.journal");
    let contest = ContestFile::read(&Input::text("frozen", frozen.into())).unwrap();
    let [first, second] = &contest.terms().rounds[..] else { panic!() };
    let plan =
        Plan { name: "Week 1".into(), note: "Go!".into(), allow_help: true, ..between(0, 10) };
    assert_eq!((&first.plan, &first.levels[..]), (&plan, &[pairs()][..]));
    assert_eq!((&second.plan, &second.levels[..]), (&Plan::default(), &[titled("Next", "BB")][..]));
    let results = contest.results(at(99));
    assert_eq!(rows(&results), [(1, "Bo", 1004), (2, "Ada", 1000)]);
    assert_eq!(reasons(&results), ["Eve, 1,000 on Pairs: it came after the deadline"]);
    assert_eq!(contest.submissions()[1].location.said.as_deref(), Some("mine:"));
    assert_eq!(contest.holder(Token::from("second").hash()), Some("Ada"));
    assert_eq!(contest.holder(Token::from("first").hash()), None);
    assert_eq!(
        contest.invitation().unwrap().link(contest.address()),
        "https://example.org/#come-in"
    );
}
