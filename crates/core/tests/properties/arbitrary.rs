//! Random levels, as any writer might spell their files, and random games on them.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use repop_core::event::Event;
use repop_core::game::State;
use repop_core::level::{Game, Level};
use repop_core::replay::{Assists, Recorder, Replay};
use serde_json::{Value, json};

/// An object with those of the `fields` that have a value.
fn object<const N: usize>(
    fields: [(&'static str, BoxedStrategy<Option<Value>>); N],
) -> BoxedStrategy<Value> {
    let keys = fields.each_ref().map(|&(key, _)| key);
    let present = move |values: [Option<Value>; N]| {
        keys.into_iter().zip(values).filter_map(|(key, value)| Some((key, value?))).collect()
    };
    fields.map(|(_, value)| value).prop_map(present).boxed()
}

fn maybe<T: Into<Value> + std::fmt::Debug + 'static>(
    value: impl Strategy<Value = T> + 'static,
) -> BoxedStrategy<Option<Value>> {
    option::of(value.prop_map(Into::into)).boxed()
}

/// Short strings, with quotes, controls and characters of every encoded length.
fn words() -> impl Strategy<Value = String> {
    vec(any::<char>(), 0..6).prop_map(String::from_iter)
}

fn row(symbols: &'static str, length: usize) -> impl Strategy<Value = String> {
    vec(select(symbols.as_bytes()), length)
        .prop_map(|row| row.into_iter().map(char::from).collect())
}

fn level_file(
    game: &'static str,
    version: u8,
    rules: BoxedStrategy<Option<Value>>,
    board: impl Strategy<Value = Vec<String>>,
) -> impl Strategy<Value = Value> {
    let optional = object([
        ("rules", rules),
        ("title", maybe(words())),
        ("note", maybe(words())),
        ("stars", maybe(Just(json!([-5, 0, 9])))),
        ("solution", maybe(Just(json!(["swap"])))),
    ]);
    (optional, board).prop_map(move |(mut level, board)| {
        level["format"] = json!("repop-level");
        level["version"] = json!(version);
        level["game"] = json!(game);
        level["board"] = json!(board);
        level
    })
}

/// A rule that a file may name, if its `version` is the `first` that has the rule, or later.
fn maybe_from<T: Into<Value> + std::fmt::Debug + 'static>(
    (first, version): (u8, u8),
    value: impl Strategy<Value = T> + 'static,
) -> BoxedStrategy<Option<Value>> {
    if version < first { Just(None).boxed() } else { maybe(value) }
}

fn versions() -> impl Strategy<Value = u8> {
    select(&[1, 2, 2, 3, 3, 3][..])
}

fn goal() -> impl Strategy<Value = Value> {
    let quota = (select(&["R", "R", "G", "Y", "+", "$", "ice", "score"][..]), 1..9_u32);
    vec(quota, 0..3).prop_map(Value::from_iter)
}

/// `file` with whatever its `refill` and its `slide` need.
fn consistent(mut file: Value) -> Value {
    let named = file["rules"].clone();
    let refill = named["refill"].as_str().unwrap_or("none");
    if refill != "none" {
        file["rules"]["penalty"] = json!(false);
        file["rules"]["moves"] = json!(named["moves"].as_u64().unwrap_or(0) + 4);
    }
    if refill == "top" {
        (file["rules"]["close"], file["rules"]["slide"]) = (json!("none"), json!(false));
    } else if refill == "columns" || named["slide"] == true {
        file["rules"]["close"] = json!(if named["close"] == "left" { "left" } else { "right" });
        file["board"] = file["board"].to_string().replace('#', ".").parse().unwrap();
    }
    file
}

pub fn samegame_file() -> impl Strategy<Value = Value> {
    const SCORINGS: &[&str] = &["(n-2)^2", "(n-1)^2", "n(n-1)", "n", "5n^2", "n^2-3n+4", "-1"];
    versions().prop_flat_map(|version| {
        let (two, three) = ((2, version), (3, version));
        let rules = object([
            ("grid", maybe(select(&["square", "hex"][..]))),
            ("min_group", maybe(if version < 3 { 2..=3 } else { 1..=3 })),
            ("scoring", maybe(select(if version < 3 { &SCORINGS[..4] } else { SCORINGS }))),
            ("clear_bonus", maybe(select(&[0, 1000, 1_000_000][..]))),
            ("penalty", maybe(any::<bool>())),
            ("moves", maybe_from(two, 0..=8)),
            ("left_bonus", maybe_from(three, vec(0..99_u32, 0..=20))),
            ("reach", maybe_from(three, select(&["any", "floor"][..]))),
            ("close", maybe_from(three, select(&["left", "right", "none"][..]))),
            ("slide", maybe_from(three, any::<bool>())),
            ("refill", maybe_from(three, select(&["none", "top", "columns"][..]))),
            ("seed", maybe_from(three, any::<u32>())),
            ("earn_bomb", maybe_from(three, select(&[0, 2, 4][..]))),
            ("goal", maybe_from(three, goal())),
        ]);
        let symbols: &[&str] = match version {
            1 => &["RG", "RrGgB", "RRRGGGBB.#", "RG...#"],
            _ => &["RRRRGGGG$", "RRRRRGGGGG$$+12x!.#", "RRRGGG+129!", "RRGG$.#", "RRGGB."],
        };
        let board = (select(symbols), 1..9_usize, 1..9_usize)
            .prop_flat_map(|(symbols, width, height)| vec(row(symbols, width), height));
        let rules = option::weighted(0.9, rules).boxed();
        level_file("samegame", version, rules, board).prop_map(consistent)
    })
}

pub fn bubble_file() -> impl Strategy<Value = Value> {
    let rules = |version| {
        let rules = object([
            ("rows", maybe(prop_oneof![3 => 8..=12, 1 => 13..=20])),
            ("shots", maybe(1..=20)),
            ("descend", maybe(0..=4)),
            ("queue", maybe("[RGb]{0,5}")),
            ("seed", maybe(any::<u32>())),
            ("swap", maybe(any::<bool>())),
            ("indent", maybe_from((2, version), select(&["odd", "even"][..]))),
            ("equal_rows", maybe_from((2, version), any::<bool>())),
            ("scroll", maybe_from((2, version), any::<bool>())),
            ("push", maybe_from((2, version), 0..=3)),
            ("goal", maybe_from((3, version), goal())),
        ]);
        let symbols: &[&str] = match version {
            1 => &["RRrGGGBB...X*!"],
            _ => &["RRRrGGGGB...X*!$$++123", "RRRGGG..+19", "RG.$+!"],
        };
        (Just(version), option::weighted(0.9, rules), select(symbols), 2..9_usize, 1..9_usize)
    };
    versions().prop_flat_map(rules).prop_flat_map(|(version, rules, symbols, width, height)| {
        let named = rules.clone().unwrap_or_default();
        let indented = usize::from(named["indent"] != "even");
        let is_short = |index: usize| index % 2 == indented && named["equal_rows"] != true;
        let rows: Vec<_> =
            (0..height).map(|index| row(symbols, width - usize::from(is_short(index)))).collect();
        level_file("bubble", version, Just(rules).boxed(), rows)
    })
}

pub fn any_file() -> impl Strategy<Value = Value> {
    prop_oneof![samegame_file(), bubble_file()]
}

pub fn level(file: &Value) -> Level {
    Level::from_json(file.to_string()).unwrap()
}

/// Enough choices to end most games, but not all.
pub fn choices() -> impl Strategy<Value = Vec<Index>> {
    vec(any::<Index>(), 0..25)
}

/// A legal move. Shots take any aim, and not only those that `legal_moves` picks.
pub fn choose(state: &State, choice: Index) -> Option<Event> {
    if !state.has_moves() {
        None
    } else if state.rules().game() == Game::SameGame {
        Some(*choice.get(&state.legal_moves()))
    } else if choice.index(1000).is_multiple_of(5) && state.apply(Event::Swap).is_ok() {
        Some(Event::Swap)
    } else {
        Some(Event::Shoot(choice.index(1801) as i32 - 900))
    }
}

/// A valid replay, with the file of its level as that was spelt.
pub fn game() -> impl Strategy<Value = (Value, Replay)> {
    let timings = vec(option::of(0..=86_400_000_u32), 25);
    let assists = option::of((0..3_u64, 0..3_u64, any::<bool>()));
    (any_file(), vec(words(), 1..=2), choices(), timings, assists).prop_map(
        |(file, mut players, choices, timings, assists)| {
            let level = level(&file);
            players.truncate(if level.game() == Game::Bubble { 1 } else { 2 });
            let mut recorder = Recorder::new(&level, &players).unwrap();
            for (choice, ms) in choices.into_iter().zip(timings) {
                if let Some(event) = choose(recorder.state(), choice) {
                    recorder.push_timed(event, ms).unwrap();
                }
            }
            if let Some((undos, hints, solver)) = assists {
                recorder.declare(Assists::new(undos, hints, solver));
            }
            (file, recorder.finish())
        },
    )
}
