use super::*;
use crate::store::{Shelf, Store};

fn merge(name: &str, into: &str) -> Amendment {
    Amendment::Merge { name: name.to_owned(), into: into.to_owned() }
}

#[test]
fn pasting_a_chat_again_adds_only_what_is_new() {
    let mut contest = Contest::new("Weekly");
    let mut messages = vec![Item::Level(pairs()), solo("A", BEST), solo("A", BEST)];
    let with_damage = |messages: &[Item]| {
        Input::text("chat", [b"repop1:aqaa oops.\n", &*chat(messages).bytes().unwrap()].concat())
    };
    assert_eq!(
        paste(&mut contest, with_damage(&messages), at(0)),
        "Added 1 entry. Left out 1 entry: 1 invalid. 1 entry was here already. \
         Skipped 1 code with levels and no game."
    );
    messages.push(solo("B", FROM_LEFT));
    let summary = paste(&mut contest, with_damage(&messages), at(0));
    assert!(summary.starts_with("Added 1 entry. 3 entries were"));
    let results = contest.results(at(0));
    assert_eq!((rows(&results), results.left_out.len()), (vec![(1, "A", 1004), (2, "B", 1000)], 1));
    assert!(results.rows().all(|(_, row)| row.remarks().is_empty()));
}

#[test]
fn levels_alone_are_levels_and_a_stray_paste_or_an_empty_folder_is_nothing() {
    let read = |input| Addition::read(input, &[], Timestamp::UNIX_EPOCH, |_| true);
    let levels = read(chat(&[Item::Level(pairs())]));
    assert!(matches!(levels, Ok(Some(Addition::Levels(levels))) if levels == [pairs()]));
    let stray = read(Input::text("the clipboard", "repop1:aqaa oops.".into())).unwrap_err();
    assert!(stray.to_string().starts_with("cannot add the clipboard: the share code on line 1"));
    let folder = tempfile::tempdir().unwrap();
    assert!(read(Input::file(folder.path()).unwrap()).is_err());
}

#[test]
fn a_struck_entry_neither_counts_nor_marks_another_until_it_is_restored() {
    let mut contest = Contest::new("Weekly");
    paste(&mut contest, chat(&[solo("A", BEST), solo("Eve", BEST)]), at(0));
    let entry = contest.submissions()[1].id;
    contest.apply(&Amendment::Strike { entry, reason: "copied".to_owned() }).unwrap();
    let results = contest.results(at(0));
    assert_eq!(reasons(&results), ["Eve, 1,004 on Pairs: it is struck out: copied"]);
    assert_eq!(results.rankings[0].rows[0].remarks(), "");
    contest.apply(&Amendment::Restore(entry)).unwrap();
    assert_eq!(rows(&contest.results(at(0))), [(1, "A", 1004), (1, "Eve", 1004)]);
}

#[test]
fn merged_names_are_one_player_until_they_are_parted() {
    let mut contest = Contest::new("Weekly");
    paste(
        &mut contest,
        chat(&[solo("ada", BEST), solo("Ada", BEST), solo("ADA", FROM_LEFT)]),
        at(0),
    );
    contest.apply(&merge("ada", "ADA")).unwrap();
    contest.apply(&merge("ADA", "Ada")).unwrap();
    assert_eq!(contest.apply(&merge("Ada", "ada")), Err(Refusal::SameName));
    assert_eq!(contest.apply(&merge("Ada", " ")), Err(Refusal::BlankName));
    let results = contest.results(at(0));
    assert_eq!(rows(&results), [(1, "Ada", 1004)]);
    assert_eq!(results.rankings[0].rows[0].remarks(), "");
    contest.apply(&Amendment::Unmerge("ADA".to_owned())).unwrap();
    assert_eq!(totals(&contest.results(at(0)), Totals::Score), ["1 ADA 1004", "1 Ada 1004"]);
}

#[test]
fn a_known_code_is_not_played_again() {
    let mut contest = Contest::new("Weekly");
    let games = [solo("A", BEST), solo("B", BEST), solo("C", BEST)];
    paste(&mut contest, chat(&games[..2]), at(0));
    let (sent, repeated) = sent(chat(&games), &contest, at(1));
    assert_eq!((sent.len(), sent[0].location.entry, repeated), (1, Some(3), 2));
}

#[test]
fn a_contest_gives_the_same_rows_when_it_is_opened_again() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::new(home.path(), |trouble| panic!("{trouble:?}"));
    let mut helped = game(&pairs(), &["C"], FROM_RIGHT);
    helped.declare(Assists::new(0, 1, false));
    let games =
        [solo("A", BEST), solo("B", BEST), Item::Replay(helped.finish()), solo("D", &BEST[..1])];
    let contest = store.new_contest("Weekly");
    contest.amend(Amendment::Enter(sent(chat(&games), &Contest::default(), at(0)).0));
    let again = store.contest(contest.path()).unwrap().latest().results(at(0));
    let direct = open(&games);
    assert_eq!((again.to_csv(), reasons(&again)), (direct.to_csv(), reasons(&direct)));
}

#[test]
fn a_table_that_is_sent_on_names_no_folder() {
    let mut contest = Contest::new("Weekly");
    let file = Input::text("/home/ada/club/a.replay.json", solo("A", BEST).to_json().into());
    paste(&mut contest, file, at(0));
    let csv = String::from_utf8(contest.results(at(0)).to_csv()).unwrap();
    assert!(csv.contains(",1,a.replay.json,A,"), "{csv}");
}

/// The journal has every kind of record, as version 1 wrote it. Every release must open it.
#[test]
fn the_first_version_of_a_contest_opens_whole() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::new(home.path(), |trouble| panic!("{trouble:?}"));
    let file = Shelf::Contests.file("frozen.journal");
    let frozen = include_str!("../../../../../tests/stored/contest-v1.journal");
    store.write(&file, frozen.into()).unwrap();
    let contest = store.contest(&store.path(&file)).unwrap().latest();
    let [Round { plan, levels }] = &contest.terms().rounds[..] else { panic!() };
    assert_eq!((plan.opens, plan.closes, plan.allow_help, levels.len()), (None, None, true, 2));
    assert_eq!((contest.name(), contest.totals()), ("Winter league", Totals::Relative));
    assert_eq!(contest.submissions()[0].added.to_string(), "2026-12-25T10:00:00Z");
    let results = contest.results(at(0));
    assert_eq!(totals(&results, Totals::Relative), ["1 Ada 2000", "2 Bo 996"]);
    let expected = ["Eve, 1,004 on Pairs: it is struck out: copied", "?: it is cut off"];
    assert_eq!(reasons(&results), expected);
}
