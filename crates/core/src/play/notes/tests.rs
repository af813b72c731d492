use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::board::Cell;
use crate::level::{Game, Level};
use crate::play::{PlayChange, Seating, Setup};
use crate::{Item, share};

const FROZEN: &str = include_str!("../../../../../tests/stored/study-v1.study.json");

fn opened(study: &Study) -> Play {
    let seating = if study.seats() == 1 { Seating::Solo } else { Seating::Pair };
    let mut play = Play::new(Setup { level: study.level().clone(), seating }).unwrap();
    play.apply(&PlayChange::Study(study.clone())).unwrap();
    play
}

fn note(text: &str, marks: impl IntoIterator<Item = Cell>) -> Note {
    let mut note = Note::default();
    note.text = text.to_owned();
    marks.into_iter().for_each(|cell| note.toggle(cell));
    note
}

#[test]
fn a_study_opens_at_the_start_of_its_first_line_and_earns_nothing() {
    let play = opened(&Study::parse(FROZEN).unwrap());
    assert_eq!((play.history().cursor(), play.scores(play.tip())[0]), (Node::ROOT, 514));
    assert_eq!(play.line_name(play.tip()).as_deref(), Some("Reds first"));
    let notes = play.line().into_iter().map(|node| play.note(node).map(|note| &note.text[..8]));
    assert_eq!(notes.collect::<Vec<_>>(), [Some("The reds"), None, Some("Only the"), None]);
    assert!(play.is_borrowed(play.tip()) && play.assists(play.tip()).solver());
}

#[test]
fn a_bookmark_goes_with_its_note_and_with_its_line() {
    let mut play = opened(&Study::parse(FROZEN).unwrap());
    let [_, first, second, _] = play.line()[..] else { panic!() };
    assert_eq!(play.bookmarks(), Bookmarks { count: 3, previous: None, next: Some(second) });
    play.apply(&PlayChange::GoTo(second)).unwrap();
    let Bookmarks { previous: Some(Node::ROOT), next: Some(last), .. } = play.bookmarks() else {
        panic!()
    };
    assert_eq!(play.line_name(last).as_deref(), Some("Too soon"));

    play.apply(&PlayChange::Note { at: Node::ROOT, note: Note::default() }).unwrap();
    play.apply(&PlayChange::Cut(first)).unwrap();
    assert_eq!(play.bookmarks(), Bookmarks { count: 1, previous: None, next: Some(last) });
    play.apply(&PlayChange::GoTo(first)).unwrap();
    assert_eq!(play.bookmarks().count, 2);

    let off_the_board = PlayChange::Note { at: first, note: note("", [Cell::new(3, 0)]) };
    assert_eq!(play.apply(&off_the_board), Err(Refusal::BadNote));
}

#[test]
fn one_move_written_as_two_lines_keeps_both_notes() {
    let twice =
        FROZEN.replace("[\"pop 0 3\"]", r#"["pop 2 1"], "notes": [{"at": 2, "text": "Again."}]"#);
    let play = opened(&Study::parse(&twice).unwrap());
    assert_eq!(play.note(play.line()[2]).unwrap().text, "Only the blues are left.\nAgain.");
}

/// What a user might do to a game.
#[derive(Clone, Debug)]
enum Whim {
    Moves(Vec<Index>),
    Back(Index),
    Note(String, Vec<(usize, usize)>),
    Name(String),
    Cut,
}

fn whim() -> impl Strategy<Value = Whim> {
    let words = || vec(any::<char>(), 0..8).prop_map(String::from_iter);
    prop_oneof![
        4 => vec(any::<Index>(), 1..20).prop_map(Whim::Moves),
        4 => any::<Index>().prop_map(Whim::Back),
        3 => (words(), vec((0..3_usize, 0..7_usize), 0..4)).prop_map(|(text, marks)| Whim::Note(text, marks)),
        2 => words().prop_map(Whim::Name),
        1 => Just(Whim::Cut),
    ]
}

fn indulge(play: &mut Play, whim: Whim) {
    let at = play.history().cursor();
    let change = match whim {
        Whim::Moves(choices) => {
            for choice in choices {
                if play.state().has_moves() {
                    let event = *choice.get(&play.state().legal_moves());
                    play.apply(&PlayChange::Move { event, ms: None }).unwrap();
                }
            }
            return;
        }
        Whim::Back(choice) => PlayChange::GoTo(*choice.get(&play.line())),
        Whim::Note(text, marks) => {
            let cells = marks.into_iter().map(|(row, col)| Cell::new(row, col));
            PlayChange::Note { at, note: note(&text, cells) }
        }
        Whim::Name(name) => PlayChange::NameLine { at: play.tip(), name },
        Whim::Cut => PlayChange::Cut(at),
    };
    play.apply(&change).unwrap();
}

/// Every position of the tree, by the moves to it, with its note and the name of a line that ends there.
fn contents(play: &Play) -> BTreeMap<String, (Option<Note>, Option<String>)> {
    let leaves = play.history().leaves();
    let position = |node: Node| {
        let name = play.line_name(node).filter(|_| leaves.contains(&node));
        (format!("{:?}", play.events(node)), (play.note(node).cloned(), name))
    };
    leaves.iter().flat_map(|&leaf| play.history().ancestry(leaf)).map(position).collect()
}

fn setup() -> impl Strategy<Value = Setup> {
    let tiles = || vec("[RGB]{12}", 8).prop_map(|rows| Level::new(Game::SameGame, &rows).unwrap());
    let bubbles = Level::new(Game::Bubble, &["RGBYRGBY", "GXR*BY!", "BYRGBYRG"]).unwrap();
    prop_oneof![
        8 => (tiles(), select(vec![Seating::Solo, Seating::Pair])).prop_map(|(level, seating)| Setup { level, seating }),
        1 => Just(Setup { level: bubbles, seating: Seating::Solo }),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_tree_with_notes_goes_through_files_and_codes_unchanged(setup in setup(), whims in vec(whim(), 0..24)) {
        let mut play = Play::new(setup).unwrap();
        whims.into_iter().for_each(|whim| indulge(&mut play, whim));
        let study = play.study().unwrap();
        let code = share::encode(&Item::Study(study.clone()));
        for item in [Study::parse(&study.to_json()).map(Item::Study), share::decode(&code)] {
            let Ok(Item::Study(read)) = &item else { panic!("{item:?}") };
            let back = opened(read);
            prop_assert_eq!(contents(&back), contents(&play));
            prop_assert_eq!(back.events(back.tip()), play.events(play.tip()));
            prop_assert_eq!(&back.study().unwrap(), &study);
        }
    }
}
