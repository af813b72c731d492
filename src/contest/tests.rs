use super::*;
use crate::formats::share;
use crate::level::{self, Level};
use crate::replay::{Assists, Recorder};

/// Greens first joins the reds: 0 + 4 + 1,000 in two moves.
const BEST: &[&str] = &["pop 0 2", "pop 0 0"];
/// Three pairs, from the left and from the right: 1,000 in three moves.
const FROM_LEFT: &[&str] = &["pop 0 0", "pop 0 0", "pop 0 0"];
const FROM_RIGHT: &[&str] = &["pop 0 4", "pop 0 2", "pop 0 0"];

const BEST_ONLY: Filter = Filter { best_per_player: true, unassisted: false };

fn level() -> Level {
    Level::new(level::Game::SameGame, &["RRGGRR"]).unwrap()
}

fn game(level: &Level, players: &[&str], moves: &[&str]) -> Recorder {
    let mut recorder = Recorder::new(level, players).unwrap();
    moves.iter().for_each(|event| recorder.push(event.parse().unwrap()).unwrap());
    recorder
}

fn solo(player: &str, moves: &[&str]) -> Recorder {
    game(&level(), &[player], moves)
}

fn chat(games: Vec<Recorder>, expected: Option<Digest>) -> Contest {
    let message =
        |game: Recorder| format!("mine: {}\n", share::encode(&Item::Replay(game.finish())));
    let chat = Input::text("chat", games.into_iter().map(message).collect::<String>().into());
    Contest::of(&[chat], expected, |_, _| true).unwrap()
}

fn ranks(contest: &Contest, filter: Filter) -> Vec<(usize, String, i64)> {
    let rows = contest.tables(filter).remove(0).rows.into_iter();
    rows.map(|row| (row.rank, row.player, row.score)).collect()
}

fn reasons(contest: &Contest, filter: Filter) -> Vec<String> {
    contest.left_out(filter).iter().map(|out| format!("{}: {}", out.source, out.reason)).collect()
}

#[test]
fn ties_share_a_rank_and_copies_are_marked() {
    let games = vec![solo("A", FROM_LEFT), solo("B", BEST), solo("C", BEST), solo("D", FROM_RIGHT)];
    let contest = chat(games, None);
    let expected = [(1, "B", 1004), (1, "C", 1004), (3, "A", 1000), (3, "D", 1000)];
    assert_eq!(
        ranks(&contest, Filter::default()),
        expected.map(|(rank, name, score)| (rank, name.into(), score))
    );
    let rows = &contest.tables(Filter::default())[0].rows;
    assert_eq!(
        rows.iter().map(|row| row.shared_line).collect::<Vec<_>>(),
        [true, true, false, false]
    );
    assert_eq!(contest.replay(&rows[1].source).unwrap().players(), ["C"]);
}

#[test]
fn fewer_moves_break_a_tie() {
    let rules = level::SameGameRules { scoring: level::Scoring::Linear, ..Default::default() };
    let level = Level::new(rules, level().rows()).unwrap();
    let contest =
        chat(vec![game(&level, &["slow"], FROM_LEFT), game(&level, &["quick"], BEST)], None);
    assert_eq!(
        ranks(&contest, Filter::default()),
        [(1, "quick".into(), 1006), (2, "slow".into(), 1006)]
    );
}

#[test]
fn a_player_keeps_the_best_entry_and_blank_names_never_merge() {
    let contest =
        chat(vec![solo("A", FROM_LEFT), solo("A", BEST), solo("", BEST), solo("", BEST)], None);
    assert_eq!(ranks(&contest, BEST_ONLY).len(), 3);
    assert_eq!(
        reasons(&contest, BEST_ONLY),
        ["chat, entry 1: this player has an entry that is at least as good"]
    );
}

#[test]
fn an_assisted_best_does_not_hide_an_unassisted_game() {
    let (mut hinted, mut undone) = (solo("A", BEST), solo("A", FROM_LEFT));
    hinted.declare(Assists::new(0, 1, false));
    undone.declare(Assists::new(9, 0, false));
    let (contest, filter) =
        (chat(vec![hinted, undone], None), Filter { unassisted: true, ..BEST_ONLY });
    assert_eq!(ranks(&contest, filter), [(1, "A".into(), 1000)]);
    assert_eq!(reasons(&contest, filter), ["chat, entry 1: it declares hints or the solver"]);
}

#[test]
fn only_finished_solo_games_of_one_level_compare() {
    let other = Level::new(level::Game::SameGame, &["BB"]).unwrap();
    let games = || {
        vec![
            solo("A", &BEST[..1]),
            game(&level(), &["A", "B"], BEST),
            game(&other, &["C"], &["pop 0 0"]),
            solo("D", BEST),
        ]
    };
    let tables = chat(games(), None).tables(Filter::default());
    assert_eq!(
        tables.iter().map(|table| table.level).collect::<Vec<_>>(),
        [other.id(), level().id()]
    );

    let reasons = reasons(&chat(games(), Some(level().id())), Filter::default());
    assert_eq!(
        reasons[..2],
        ["chat, entry 1: the game is unfinished", "chat, entry 2: it is a two-player game"]
    );
    assert!(
        reasons.len() == 3 && reasons[2].starts_with("chat, entry 3: wrong-level"),
        "{reasons:?}"
    );
}

#[test]
fn a_folder_is_gathered_and_a_swapped_file_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.replay.json");
    std::fs::write(&file, solo("A", BEST).finish().to_json()).unwrap();
    let files = Input::file(folder.path()).unwrap().expand(inputs::REPLAY_FILES).unwrap();
    assert!(Contest::of(&files, None, |_, _| false).is_none());

    let contest = Contest::of(&files, None, |done, total| (done, total) == (1, 1)).unwrap();
    let source = &contest.tables(Filter::default())[0].rows[0].source;
    assert_eq!(contest.replay(source).unwrap().players(), ["A"]);
    std::fs::write(&file, solo("B", BEST).finish().to_json()).unwrap();
    assert!(contest.replay(source).is_err());
}
