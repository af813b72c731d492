use std::sync::Arc;

use jiff::Timestamp;
use repop_core::board::Colour;
use repop_core::level::{About, Game, Level, SameGameRules, Scoring};
use repop_core::replay::{Assists, Recorder, Replay};
use repop_core::scoreboard::markdown;
use repop_core::{Digest, Item, share};

use super::copies::{SharedOpening, shared_openings};
use super::*;
use crate::inputs::{self, Input};

mod file;
mod kept;
mod rounds;

/// Greens first joins the reds: 0 + 4 + 1,000 in two moves.
const BEST: &[&str] = &["pop 0 2", "pop 0 0"];
/// Three pairs, from the left and from the right: 1,000 in three moves.
const FROM_LEFT: &[&str] = &["pop 0 0", "pop 0 0", "pop 0 0"];
const FROM_RIGHT: &[&str] = &["pop 0 4", "pop 0 2", "pop 0 0"];

const BEST_ONLY: Filter = Filter { best_per_player: true, unassisted: false };

fn titled(title: &str, row: &str) -> Level {
    Level::new(Game::SameGame, &[row]).unwrap().with_about(About::titled(title)).unwrap()
}

fn pairs() -> Level {
    titled("Pairs", "RRGGRR")
}

fn game(level: &Level, players: &[&str], moves: &[&str]) -> Recorder {
    let mut recorder = Recorder::new(level, players).unwrap();
    moves.iter().for_each(|event| recorder.push(event.parse().unwrap()).unwrap());
    recorder
}

fn solo(player: &str, moves: &[&str]) -> Item {
    on(&pairs(), player, moves)
}

fn on(level: &Level, player: &str, moves: &[&str]) -> Item {
    Item::Replay(game(level, &[player], moves).finish())
}

fn chat(items: &[Item]) -> Input {
    let message = |item| format!("mine: {}\n", share::encode(item));
    Input::text("chat", items.iter().map(message).collect::<String>().into())
}

fn results(items: &[Item], levels: &[Level], filter: Filter) -> Results {
    let entries = gather(&[chat(items)], |_| false, Entry::of, |_| true).unwrap();
    Results::of(&entries.iter().collect::<Vec<_>>(), &Terms::of(levels.to_vec(), filter), at(0))
}

/// This many `hours` after the first entries were added.
fn at(hours: i64) -> Timestamp {
    Timestamp::from_second(1_798_192_800 + 3600 * hours).unwrap()
}

fn between(opens: i64, closes: i64) -> Plan {
    Plan { opens: Some(at(opens)), closes: Some(at(closes)), ..Plan::default() }
}

fn sent(input: Input, known: &Contest, added: Timestamp) -> (Vec<Arc<Submission>>, usize) {
    let read = Addition::read(input, known.submissions(), added, |_| true);
    let Ok(Some(Addition::Entries { sent, repeated })) = read else { panic!("{read:?}") };
    (sent, repeated)
}

/// Adds what is new in `input` at that `time`, and says what came of it.
fn paste(contest: &mut Contest, input: Input, time: Timestamp) -> String {
    let (sent, repeated) = sent(input, contest, time);
    let intake = contest.intake(sent, repeated);
    contest.apply(&Amendment::Enter(intake.fresh.clone())).unwrap();
    intake.summary(contest, time)
}

fn open(items: &[Item]) -> Results {
    results(items, &[], Filter::default())
}

fn rows(results: &Results) -> Vec<(usize, &str, i64)> {
    results.rows().map(|(_, row)| (row.rank, row.player.as_str(), row.score)).collect()
}

fn reasons(results: &Results) -> Vec<String> {
    let reason = |out: &LeftOut| format!("{}: {}", out.summary.as_deref().unwrap_or("?"), out.why);
    results.left_out.iter().map(reason).collect()
}

fn totals(results: &Results, totals: Totals) -> Vec<String> {
    let line = |row: &Standing| format!("{} {} {}", row.rank, row.player, row.total);
    results.standings(totals).iter().map(line).collect()
}

#[test]
fn ties_share_a_rank_and_copies_are_named() {
    let results =
        open(&[solo("A", FROM_LEFT), solo("B", BEST), solo("C", BEST), solo("D", FROM_RIGHT)]);
    assert_eq!(rows(&results), [(1, "B", 1004), (1, "C", 1004), (3, "A", 1000), (3, "D", 1000)]);
    let remarks: Vec<_> = results.rows().map(|(_, row)| (row.shared_line, row.remarks())).collect();
    let expected = [(true, "same moves as C"), (true, "same moves as B"), (false, ""), (false, "")];
    assert_eq!(remarks, expected.map(|(shared, remark)| (shared, remark.to_owned())));
}

#[test]
fn fewer_moves_break_a_tie() {
    let rules = SameGameRules::default().scoring(Scoring::Linear);
    let level = Level::new(rules, pairs().rows()).unwrap();
    let results = open(&[on(&level, "slow", FROM_LEFT), on(&level, "quick", BEST)]);
    assert_eq!(rows(&results), [(1, "quick", 1006), (2, "slow", 1006)]);
}

#[test]
fn one_seal_is_one_entry_and_a_forgery_cannot_take_its_place() {
    let honest = solo("A", BEST);
    let forged = Item::Replay(Replay::from_json(honest.to_json().replace("1004", "9999")).unwrap());
    let results = open(&[forged.clone(), honest.clone(), honest, forged]);
    assert_eq!(rows(&results), [(1, "A", 1004)]);
    assert!(!results.rankings[0].rows[0].shared_line);
    let reason =
        "it claims a score of 9999 (cleared), but its moves give a score of 1004 (cleared)";
    assert_eq!(reasons(&results), [format!("A, 9,999 on Pairs: {reason}")]);
}

#[test]
fn a_player_keeps_the_best_entry_and_blank_names_never_merge() {
    let games = [solo("A ", FROM_LEFT), solo("A", BEST), solo("", BEST), solo("", FROM_LEFT)];
    let results = results(&games, &[], BEST_ONLY);
    assert_eq!(rows(&results), [(1, "A", 1004), (1, "", 1004), (3, "", 1000)]);
    let reason = "A, 1,000 on Pairs: this player has an entry that is at least as good";
    assert_eq!(reasons(&results), [reason]);
    assert_eq!(totals(&results, Totals::Score), ["1  1004", "1 A 1004", "3  1000"]);
}

#[test]
fn an_assisted_best_does_not_hide_an_unassisted_game() {
    let declaring = |moves, assists| {
        let mut game = game(&pairs(), &["A"], moves);
        game.declare(assists);
        Item::Replay(game.finish())
    };
    let games = [
        declaring(BEST, Assists::new(0, 1, false)),
        declaring(FROM_LEFT, Assists::new(9, 0, false)),
    ];
    let results = results(&games, &[], Filter { unassisted: true, ..BEST_ONLY });
    assert_eq!(rows(&results), [(1, "A", 1000)]);
    assert_eq!(reasons(&results), ["A, 1,004 on Pairs: it declares hints or the solver"]);
}

#[test]
fn only_finished_solo_games_of_the_contests_levels_are_ranked() {
    let other = titled("Other", "BB");
    let sent = [
        solo("A", &BEST[..1]),
        Item::Replay(game(&pairs(), &["A", "B"], BEST).finish()),
        on(&other, "C", &["pop 0 0"]),
        solo("D", BEST),
        Item::Level(pairs()),
    ];
    let titles = |results: &Results| -> Vec<String> {
        (0..results.rankings.len()).map(|place| results.title(place)).collect()
    };
    assert_eq!(titles(&open(&sent)), ["Other", "Pairs"]);

    let results = results(&sent, &[titled("", "YY"), titled("Mine", "RRGGRR")], Filter::default());
    assert_eq!(titles(&results), ["Level 1", "Mine"]);
    assert_eq!(rows(&results), [(1, "D", 1004)]);
    let expected = [
        "A, 0 on Mine: the game is unfinished",
        "A v B, 0 on Mine: it is a two-player game",
        "C, 1,000 on Other: it is of a level that is not in the contest",
        "?: it is a level, not a game",
    ];
    assert_eq!(reasons(&results), expected);
}

#[test]
fn totals_add_each_players_best_and_never_go_below_nothing() {
    // Greens first clears it for 1,001. Reds first leaves a red, for nothing.
    let trap = titled("Trap", "RRGGR");
    // The one pop leaves three lone reds and three lone greens, which cost 2.
    let lost = titled("Lost", "BBRGRGRG");
    let sent = [
        solo("A", FROM_LEFT),
        solo("A", BEST),
        solo("B", FROM_RIGHT),
        on(&trap, "B", BEST),
        on(&lost, "A", &["pop 0 0"]),
        on(&lost, "C", &["pop 0 0"]),
    ];
    let results = open(&sent);
    assert_eq!(results.rankings[2].rows[0].score, -2);
    assert_eq!(totals(&results, Totals::Score), ["1 B 2001", "2 A 1004", "3 C 0"]);
    // 1000 * 1000 / 1004 is 996.02.
    assert_eq!(totals(&results, Totals::Relative), ["1 B 1996", "2 A 1000", "3 C 0"]);

    let standings = results.standings(Totals::Score);
    let text = markdown(&[results.standings_table(&standings, Totals::Score)]);
    let expected = "\
```
Standings, by total score
Rank  Player  Total  Pairs   Trap  Lost
   1  B       2,001  1,000  1,001     –
   2  A       1,004  1,004      –     0  moves like another's on 1 level
   3  C           0      –      –     0  moves like another's on 1 level
```
";
    assert_eq!(text, expected);
}

#[test]
fn no_name_breaks_out_of_the_text_to_post() {
    let results = open(&[solo("````\n@everyone", BEST)]);
    let text = markdown(&[results.level_table(0, |_| String::new())]);
    assert_eq!((text.matches("```").count(), text.lines().count()), (2, 5), "{text}");
}

#[test]
fn shared_openings_equal_those_of_comparing_every_pair() {
    let mut random = fastrand::Rng::with_seed(1);
    let hashes = [0, 1].map(|byte| Digest::of(&[&[byte]]).prefix());
    for _ in 0..200 {
        let line = |random: &mut fastrand::Rng| -> Vec<_> {
            (0..random.usize(..7)).map(|_| hashes[random.usize(..2)]).collect()
        };
        let lines: Vec<_> = (0..random.usize(..12)).map(|_| line(&mut random)).collect();
        let mut name = || ["A", "A ", "B", "C"][random.usize(..4)];
        let games: Vec<(&str, &[_])> = lines.iter().map(|line| (name(), &line[..])).collect();
        let longest = |&(name, line): &(&str, &[_])| {
            let mut best = SharedOpening { length: line.len(), ..SharedOpening::default() };
            for &(other, theirs) in games.iter().filter(|(other, _)| other.trim() != name.trim()) {
                let moves = line.iter().zip(theirs).take_while(|(a, b)| a == b).count();
                if moves > best.moves {
                    best = SharedOpening { moves, with: other.to_owned(), ..best };
                }
            }
            best
        };
        assert_eq!(shared_openings(&games), games.iter().map(longest).collect::<Vec<_>>());
    }
}

#[test]
fn only_an_opening_too_long_for_chance_is_remarked_on() {
    let remark = |moves, length| SharedOpening { moves, with: "Bo".to_owned(), length }.remark();
    assert_eq!(remark(64, 72).unwrap(), "first 64 of 72 moves as Bo");
    assert_eq!(remark(3, 3).unwrap(), "same moves as Bo");
    assert!([remark(10, 72), remark(5, 10)].iter().all(Option::is_some));
    assert!([remark(9, 72), remark(5, 11), remark(4, 5), remark(0, 0)].iter().all(Option::is_none));
}

#[test]
fn a_folder_is_gathered_without_a_macs_attribute_files() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("__MACOSX")).unwrap();
    std::fs::write(folder.path().join("__MACOSX/._a.replay.json"), b"\0\x05\x16\x07").unwrap();
    std::fs::write(folder.path().join("a.replay.json"), solo("A", BEST).to_json()).unwrap();
    let files = Input::file(folder.path()).unwrap().expand(inputs::REPLAY_FILES).unwrap();
    assert!(gather(&files, |_| false, Entry::of, |_| false).is_none());
    let entries = gather(&files, |_| false, Entry::of, |read| (read.done, read.total) == (1, 1));
    assert!(matches!(&entries.unwrap()[..], [entry] if entry.fault().is_none()));
}

#[test]
fn swaps_that_change_nothing_hide_no_copy() {
    let rules = repop_core::level::BubbleRules::default().queue(vec![Colour::Blue, Colour::Red]);
    let level = Level::new(rules, &["RR..BB"]).unwrap();
    let (mut state, mut shots) = (repop_core::game::State::new(&level), Vec::new());
    while let Some(&shot) = state.legal_moves().iter().find(|it| it.to_string() != "swap") {
        state = state.apply(shot).unwrap().0;
        shots.push(shot.to_string());
    }
    let shots = Vec::from_iter(shots.iter().map(String::as_str));
    let disguised = [&["swap", "swap"], &shots[..1], &["swap", "swap"], &shots[1..]].concat();
    let results = open(&[on(&level, "Ada", &shots), on(&level, "Eve", &disguised)]);
    let remarks = Vec::from_iter(results.rows().map(|(_, row)| row.remarks()));
    assert_eq!(remarks, ["same moves as Eve", "same moves as Ada"]);
}

#[test]
fn the_words_before_a_code_are_kept_as_they_were() {
    let [a, b, c, d] = ["A", "B", "C", "D"].map(|name| share::encode(&solo(name, BEST)));
    let (head, tail) = b.split_at(40);
    let text = format!(
        "[17/12/2026, 07:59] Bo: go\r\n[17/12/2026, 08:00] Eve: {a} ha\r\n\r\nعلي — Today at 9:01\r\n> {head}\r\n> {tail}\r\n\r\n{c}\r\n<Di> {d}"
    );
    let entries = gather(&[Input::text("chat", text.into())], |_| false, Entry::of, |_| true);
    let said = entries.unwrap().into_iter().map(|entry| entry.location.said.unwrap().to_string());
    let ali = "علي — Today at 9:01";
    assert_eq!(Vec::from_iter(said), ["[17/12/2026, 08:00] Eve:", ali, ali, "<Di>"]);
}
