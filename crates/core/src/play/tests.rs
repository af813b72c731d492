use super::*;
use crate::level::Game;
use crate::replay::Assists;

const BOARD: [&str; 3] = ["RGGB", "RRGB", "GGBB"];

fn play(seating: Seating) -> Play {
    Play::new(Setup { level: Level::new(Game::SameGame, &BOARD).unwrap(), seating }).unwrap()
}

fn events(moves: &[&str]) -> Vec<Event> {
    moves.iter().map(|text| text.parse().unwrap()).collect()
}

fn make(play: &mut Play, moves: &[&str]) -> Node {
    for event in events(moves) {
        play.apply(&PlayChange::Move { event, ms: Some(5) }).unwrap();
    }
    play.history().cursor()
}

fn sealed(play: &Play, name: &str) -> Replay {
    play.replay(play.tip(), name)
}

fn cleared() -> Replay {
    let mut play = play(Seating::Solo);
    make(&mut play, &["pop 0 0", "pop 2 0", "pop 2 0"]);
    sealed(&play, "Ada")
}

fn open(play: &mut Play, replay: Replay) {
    play.apply(&PlayChange::Open { replay: Box::new(replay), mine: false }).unwrap();
}

#[test]
fn every_other_line_is_listed_under_its_own_name() {
    let level = Level::new(Game::SameGame, &["RRGGBBYY"]).unwrap();
    let mut play = Play::new(Setup { level, seating: Seating::Solo }).unwrap();
    let pop = |col| Event::Pop(crate::board::Cell::new(0, col));
    let mut apply = |change| {
        play.apply(&change).unwrap();
        play.history().cursor()
    };
    let first = apply(PlayChange::Move { event: pop(0), ms: None });
    apply(PlayChange::Move { event: pop(0), ms: None });
    apply(PlayChange::Suggest { from: first, events: vec![pop(2)] });
    apply(PlayChange::GoTo(Node::ROOT));
    let from = apply(PlayChange::Move { event: pop(2), ms: None });
    assert_eq!(play.line_title(from), "Your line 3");
    play.apply(&PlayChange::Suggest { from, events: vec![pop(0)] }).unwrap();
    let title = |row| match row {
        ListRow::Branch(fork) => Some(play.line_title(play.history().tip(fork))),
        _ => None,
    };
    let titles = Vec::from_iter(play.entries().into_iter().filter_map(title));
    assert_eq!(titles, ["Your line 1", "Solver's line"]);
    assert_eq!(play.line_title(play.tip()), "Finished by the solver");
}

#[test]
fn another_cell_of_the_same_group_is_the_same_move() {
    let mut play = play(Seating::Solo);
    let first = make(&mut play, &["pop 0 0"]);
    play.apply(&PlayChange::Undo(Node::ROOT)).unwrap();
    assert_eq!(make(&mut play, &["pop 1 1"]), first);
    play.apply(&PlayChange::Undo(Node::ROOT)).unwrap();
    let other = make(&mut play, &["pop 0 3"]);
    assert_eq!(play.entries(), [ListRow::Branch(first), ListRow::Move(other)]);
    assert_eq!(play.best(), other);
}

#[test]
fn a_replay_declares_the_help_on_its_own_line() {
    let mut play = play(Seating::Solo);
    let first = make(&mut play, &["pop 0 0"]);
    play.apply(&PlayChange::Hint).unwrap();
    play.apply(&PlayChange::Suggest { from: first, events: events(&["pop 2 0", "pop 2 0"]) })
        .unwrap();
    assert_eq!(sealed(&play, "").assists(), Some(Assists::new(0, 1, true)));

    play.apply(&PlayChange::GoTo(Node::ROOT)).unwrap();
    make(&mut play, &["pop 0 3"]);
    assert_eq!(sealed(&play, "").assists(), Some(Assists::new(1, 0, false)));
}

#[test]
fn an_opened_replay_stays_as_it_came_and_its_branches_are_borrowed() {
    let mut play = play(Seating::Solo);
    open(&mut play, cleared());
    assert_eq!((play.history().cursor(), sealed(&play, "Me")), (Node::ROOT, cleared()));
    let branch = make(&mut play, &["pop 0 3"]);
    assert!(play.is_borrowed(branch));
    assert_eq!(sealed(&play, "Me").players(), ["Me"]);
}

#[test]
fn comparing_stops_where_the_lines_part_and_leaves_mine_my_own() {
    let mut play = play(Seating::Solo);
    let shared = make(&mut play, &["pop 0 0"]);
    let mine = make(&mut play, &["pop 0 3"]);
    open(&mut play, cleared());
    assert_eq!(play.history().cursor(), shared);
    assert!(!play.is_borrowed(mine) && play.is_borrowed(play.tip()));
    assert_eq!(play.line_name(play.tip()).as_deref(), Some("Ada"));
}

#[test]
fn a_line_that_is_in_the_tree_already_is_compared_with_the_one_that_was_on_show() {
    let mut play = play(Seating::Solo);
    let best = make(&mut play, &["pop 0 0", "pop 2 0", "pop 2 0"]);
    play.apply(&PlayChange::GoTo(play.line()[1])).unwrap();
    make(&mut play, &["pop 0 3"]);
    play.apply(&PlayChange::GoTo(Node::ROOT)).unwrap();
    let on_show = make(&mut play, &["pop 0 1"]);
    open(&mut play, cleared());
    assert_eq!((play.tip(), play.rival(), play.parting()), (best, Some(on_show), Some(1)));
    play.apply(&PlayChange::GoTo(on_show)).unwrap();
    assert_eq!(play.rival(), Some(best));

    play.apply(&PlayChange::GoTo(best)).unwrap();
    open(&mut play, cleared());
    assert_eq!(play.rival(), None);
}

#[test]
fn only_a_replays_own_line_has_a_clock() {
    let mut play = play(Seating::Solo);
    open(&mut play, cleared());
    play.apply(&PlayChange::GoTo(play.line()[2])).unwrap();
    assert_eq!(play.clock().unwrap().map(|time| time.as_millis()), [10, 15]);
    play.apply(&PlayChange::GoTo(Node::ROOT)).unwrap();
    make(&mut play, &["pop 0 3"]);
    assert_eq!(play.clock(), None);
}

#[test]
fn an_invalid_replay_opens_up_to_the_move_that_fails_and_is_not_resealed() {
    let json = cleared().to_json().replacen("pop 2 0", "pop 9 9", 1);
    let mut play = play(Seating::Solo);
    open(&mut play, Replay::from_json(json).unwrap());
    assert_eq!(play.events(play.tip()), events(&["pop 0 0"]));
    assert!(play.opened()[0].fault.as_ref().unwrap().starts_with("move 2"));
    assert!(sealed(&play, "").verify().is_err());
}

#[test]
fn undo_against_the_computer_returns_to_the_users_turn() {
    let mut play = play(Seating::Computer { strength: Strength::Normal, first: false });
    let reply = make(&mut play, &["pop 0 0", "pop 2 0"]);
    assert_eq!(play.undo_target(), Some(Node::ROOT));
    play.apply(&PlayChange::Undo(Node::ROOT)).unwrap();
    assert_eq!(play.redo_target(), Some(reply));
    assert_eq!(sealed(&play, "Me").players(), ["Me", "Computer (Normal)"]);
}

#[test]
fn a_plan_lasts_while_the_moves_keep_to_it() {
    let (mut play, mut plans) = (play(Seating::Solo), Plans::default());
    plans.remember(Node::ROOT, events(&["pop 0 0", "pop 2 0", "pop 2 0"]));
    make(&mut play, &["pop 1 1"]);
    assert_eq!(plans.remaining(&play), events(&["pop 2 0", "pop 2 0"]));
    make(&mut play, &["pop 0 3"]);
    assert_eq!(plans.remaining(&play), []);
}

#[test]
fn undo_and_redo_at_random_never_change_a_state() {
    let levels = [
        Level::new(Game::SameGame, &["RGBRGBRR", "GGBRBBGR", "RBBGRGGB", "RRGGBRBB", "BGRRBGRG"]),
        Level::new(Game::Bubble, &["RGBYRGBY", "GXR*BY!", "BYRGBYRG"]),
    ];
    for (level, seed) in levels.into_iter().zip(1..) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut play = Play::new(Setup { level: level.unwrap(), seating: Seating::Solo }).unwrap();
        let mut states = HashMap::from([(Node::ROOT, play.state().clone())]);
        for _ in 0..400 {
            let change = match random.u8(..4) {
                0 => play.undo_target().map(PlayChange::Undo),
                1 => play.redo_target().map(PlayChange::GoTo),
                _ => random
                    .choice(play.state().legal_moves())
                    .map(|event| PlayChange::Move { event, ms: None }),
            };
            if let Some(change) = change {
                play.apply(&change).unwrap();
            }
            let first_seen =
                states.entry(play.history().cursor()).or_insert_with(|| play.state().clone());
            assert_eq!(first_seen, play.state());
        }
        assert!(states.len() > 15);
    }
}

#[test]
fn a_name_stays_with_its_line_as_that_grows_and_forks() {
    let mut play = play(Seating::Solo);
    let named = make(&mut play, &["pop 0 0"]);
    play.apply(&PlayChange::NameLine { at: named, name: "reds first".to_owned() }).unwrap();
    let older = make(&mut play, &["pop 2 0"]);
    play.apply(&PlayChange::Undo(named)).unwrap();
    let newer = make(&mut play, &["pop 0 3"]);
    assert_eq!([older, newer].map(|tip| play.given_name(tip)), [Some("reds first"), None]);
}

#[test]
fn the_bonus_and_the_penalty_stand_apart_from_the_last_move() {
    let ending = |rows: &str, moves| {
        let level = Level::new(Game::SameGame, &[rows]).unwrap();
        let mut play = Play::new(Setup { level, seating: Seating::Solo }).unwrap();
        let end = make(&mut play, moves);
        play.ending(end).map(|ending| (ending.score, ending.extra))
    };
    assert_eq!(ending("RRRGG", &["pop 0 0"]), None);
    assert_eq!(ending("RRRGG", &["pop 0 3", "pop 0 0"]), Some((1001, 1000)));
    // Five tiles score 9, and the lone green and the lone blue cost 1 each.
    assert_eq!(ending("RRRRRGB", &["pop 0 0"]), Some((7, -2)));
}

#[test]
fn no_star_shows_before_it_is_won_or_after_help() {
    let mut play = play(Seating::Solo);
    let level = play.level().clone().with_stars(Some([0, 500, 2_000])).unwrap();
    let stars = |play: &Play| {
        play.stars(play.history().cursor(), &level).map(|stars| (stars.earned, stars.next))
    };
    assert_eq!(stars(&play), Some((0, Some(0))));
    make(&mut play, &["pop 0 0", "pop 2 0", "pop 2 0"]);
    assert_eq!(stars(&play), Some((2, Some(2_000))));
    play.apply(&PlayChange::GoTo(Node::ROOT)).unwrap();
    play.apply(&PlayChange::Hint).unwrap();
    make(&mut play, &["pop 0 3"]);
    assert_eq!(stars(&play), None);
}

#[test]
fn nothing_that_is_done_later_changes_a_lines_seal() {
    let clock = |time: &str| PlayChange::Clock(time.parse().unwrap());
    let mut play = play(Seating::Solo);
    play.apply(&clock("2026-12-25T10:00:00Z")).unwrap();
    let end = make(&mut play, &["pop 0 0", "pop 2 0", "pop 2 0"]);
    let first = play.replay(end, "Ada");
    assert_eq!((first.recorded(), first.assists()), (Some("2026-12-25T10:00:00Z"), None));

    for change in [clock("2026-12-26T08:00:00Z"), PlayChange::Undo(Node::ROOT), PlayChange::Hint] {
        play.apply(&change).unwrap();
    }
    let other = make(&mut play, &["pop 0 3"]);
    assert_eq!(play.replay(end, "Ada"), first);
    assert_eq!(signed(play.replay(end, ""), "Ada"), first);
    let later = play.replay(other, "Ada");
    assert_eq!(later.recorded(), Some("2026-12-26T08:00:00Z"));
    assert_eq!(later.assists(), Some(Assists::new(1, 1, false)));
}
