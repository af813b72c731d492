use super::*;
use crate::board::Colour;
use crate::event::Event;
use crate::level::{BubbleRules, Game};
use crate::replay::{Assists, Recorded, Recorder};

/// Codes that people may hold. Whatever changes, they must open as they do today.
const FROZEN: &str = include_str!("frozen.tsv");

fn read(text: &str) -> Result<Vec<Result<Item, ReadError>>, ReadError> {
    Ok(find(text)?.into_iter().map(Found::item).collect())
}

fn only(text: &str) -> Result<Item, ReadError> {
    let [code] = read(text)?.try_into().unwrap();
    code
}

fn small_game() -> Replay {
    let mut recorder =
        Recorder::new(&Level::new(Game::SameGame, &["RRGG"]).unwrap(), &["Ada"]).unwrap();
    recorder.push_timed("pop 0 3".parse().unwrap(), Some(900)).unwrap();
    recorder.finish()
}

#[test]
fn every_code_ever_written_still_opens() {
    for line in FROZEN.lines() {
        let (hashes, code) = line.split_once('\t').unwrap();
        let found: Vec<String> = match only(code).unwrap() {
            Item::Replay(replay) => vec![replay.seal().to_string()],
            levels => levels.levels().iter().map(|level| level.id().to_string()).collect(),
        };
        assert_eq!(found.join(" "), hashes);
    }
}

#[test]
fn case_gaps_and_the_words_around_a_code_are_ignored() {
    let item = Item::Replay(small_game());
    let code = encode(&item);
    let spaced: String = code.chars().flat_map(|letter| [letter, '\n', '\u{200b}']).collect();
    let (quoted, run_on) = (format!("Repop 1: mine is`{code}`"), format!("{code}beatthat"));
    for text in [code.to_uppercase(), spaced, quoted, run_on] {
        assert_eq!(only(&text), Ok(item.clone()), "{text}");
    }
}

#[test]
fn a_code_survives_wrapping_quoting_and_escaping() {
    let item = Item::Replay(small_game());
    let code = encode(&item);
    let breaks = ["\n> ", "\r\n>> ", "=\r\n", "=20\n", r"\n", r"\r\n&gt; ", r"\n\u003e ", "<wbr>"];
    for (gap, width) in breaks.into_iter().flat_map(|gap| [(gap, 3), (gap, 72)]) {
        let lines: Vec<_> = code.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
        let text = format!("r{gap}{}{gap}", lines.join(gap));
        assert_eq!(only(&text), Ok(item.clone()), "{text}");
    }
}

#[test]
fn a_mistyped_or_cut_off_code_is_refused() {
    let code = encode(&Item::Replay(small_game()));
    for at in MARK.len()..code.len() {
        let (before, after) = (&code[..at], &code[at + 1..]);
        let typos = ('a'..='z').chain('0'..='9').map(|typo| format!("{before}{typo}{after}"));
        let cut = [before.to_owned(), format!("{before}{after}")];
        for damaged in typos.chain(cut).filter(|text| *text != code) {
            assert!(only(&damaged).is_err(), "{damaged}");
        }
    }
}

#[test]
fn playing_a_code_ends_where_verifying_its_replay_does() {
    let game = whole_game(&mut fastrand::Rng::with_seed(1));
    let (decoded, verified) =
        decode_valid(&encode(&Item::Replay(game.clone())), game.seal()).unwrap();
    assert_eq!((decoded, verified), (game.clone(), game.verify().unwrap()));
}

#[test]
fn an_invalid_replay_stays_invalid() {
    let forged =
        Item::Replay(Replay::from_json(small_game().to_json().replace("Ada", "Eve")).unwrap());
    assert_eq!(only(&encode(&forged)), Ok(forged));
}

#[test]
fn a_true_checksum_excuses_nothing() {
    let level = r#"{"board":["RRG"],"format":"repop-level","game":"samegame","version":1}"#;
    let played = |moves: &str| {
        wrap(Kind::Played as u8, format!(r#"[{level},[""],null,null,{moves}]"#).as_bytes())
    };
    assert!(only(&played("[1],[null]")).is_ok());
    let cases = [
        (played("[2],[null]"), "move 1 is illegal"),
        (played("[1],[]"), "one timing a move"),
        (wrap(Kind::Pack as u8, level.as_bytes()), "not \"repop-pack\""),
        (wrap(9, level.as_bytes()), "needs a newer Repop"),
    ];
    for (code, cause) in cases {
        let refusal = only(&code).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn codes_are_limited_together() {
    let half = wrap(Kind::Level as u8, &vec![b' '; MAX_FILE_BYTES / 2 + 1]);
    assert!(read(&half).is_ok());
    assert!(read(&half.repeat(2)).unwrap_err().to_string().contains("limit of 16 MiB"));

    let level = Level::new(BubbleRules::default(), &["RG"]).unwrap();
    let mut recorder = Recorder::new(&level, &[""]).unwrap();
    while recorder.push(Event::Swap).is_ok() {}
    let longest = encode(&Item::Replay(recorder.finish()));
    assert!(only(&longest).is_ok());
    assert!(read(&longest.repeat(17)).unwrap_err().to_string().contains("limit on play"));
}

#[test]
fn a_whole_timed_game_fits_a_chat_message() {
    let mut random = fastrand::Rng::with_seed(1);
    let longest = (0..100).map(|_| encode(&Item::Replay(whole_game(&mut random))).len()).max();
    assert!(longest <= Some(1000), "{longest:?}");
}

/// Random pops on 15×15 with five colours, with the timings, date and assists that the app records.
fn whole_game(random: &mut fastrand::Rng) -> Replay {
    let mut row = |_| (0..15).map(|_| Colour::ALL[random.usize(..5)].letter()).collect();
    let rows: Vec<String> = (0..15).map(&mut row).collect();
    let level = Level::new(Game::SameGame, &rows).unwrap();
    let level = level.with_title("Random game 482913").unwrap();
    let mut recorder = Recorder::new(&level, &["Player one"]).unwrap();
    while let Some(event) = random.choice(recorder.state().legal_moves()) {
        recorder.push_timed(event, Some(random.u32(300..10_000))).unwrap();
    }
    recorder.date(Recorded::at(jiff::Timestamp::from_second(1_798_192_800).unwrap()));
    recorder.declare(Assists::new(12, 0, false));
    recorder.finish()
}

#[test]
fn gems_count_towards_the_limit_on_play() {
    // Each of these 10,000 gems could make 10,000 cells settle again, before any move.
    let codes = |symbol: &str, count| {
        let level = Level::new(Game::SameGame, &vec![symbol.repeat(100); 100]).unwrap();
        let replay = Recorder::new(&level, &[""]).unwrap().finish();
        read(&format!("{} ", encode(&Item::Replay(replay))).repeat(count))
    };
    assert_eq!(codes("R", 9).unwrap().len(), 9);
    assert_eq!(codes("$", 9).unwrap_err().kind(), ReadErrorKind::TooLarge);
}
