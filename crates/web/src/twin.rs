//! Checks the page's script against the engine, on random games that use every rule and piece.

use std::collections::HashSet;
use std::fs::File;
use std::process::{Command, Stdio};

use fastrand::Rng;
use repop_core::board::{Cell, Colour, Piece};
use repop_core::event::Event;
use repop_core::game::{State, flight};
use repop_core::level::{Game, Level, Rule, Rules, Value, Values};
use repop_core::replay::{Assists, Recorder};
use repop_core::{Digest, Item, share};
use serde::Deserialize;
use serde_json::json;

const GAMES_OF_EACH: u64 = 2_000;
const MOST_MOVES: u32 = 40;

/// A random value for `rule`. Numbers are mostly small, so that they affect a short game.
fn any_value(rule: &Rule, random: &mut Rng) -> Value {
    match &rule.values {
        Values::Number(range) => {
            let (least, most) = (*range.start(), *range.end());
            let reach = [1, 3, 6, 6, 15, 30, most][random.usize(..7)];
            Value::Number(random.u32(least..=most.min(least.saturating_add(reach))).into())
        }
        Values::Switch => Value::Switch(random.bool()),
        Values::Choice(choices) => Value::Text(choices[random.usize(..choices.len())].0.into()),
        Values::Colours => {
            let length = random.usize(..6);
            Value::Text((0..length).map(|_| Colour::ALL[random.usize(..4)].letter()).collect())
        }
    }
}

fn any_level(game: Game, random: &mut Rng) -> Level {
    let mut rules = Rules::from(game);
    for rule in game.rules() {
        if random.bool() {
            rules.set(rule, &any_value(rule, random)).unwrap();
        }
    }
    let colours: Vec<Colour> = random.choose_multiple(Colour::ALL.iter().copied(), 4);
    let colours = &colours[..random.usize(1..=4)];
    let mut symbols: Vec<char> = colours.repeat(5).into_iter().map(Colour::letter).collect();
    let others = game.specials().iter().map(|special| match special.piece {
        Piece::Ice(_) => Piece::Ice(colours[0]).symbol(),
        piece => piece.symbol(),
    });
    let others = others.chain(['.', '.', '#']).filter(|&symbol| game.allows(symbol));
    symbols.extend(others.filter(|_| random.bool()));

    let tallest = match &rules {
        Rules::Bubble(rules) => (rules.rows as usize).saturating_sub(random.usize(..7)).max(1),
        _ => 10,
    };
    let layout = rules.layout(random.usize(1..=tallest), random.usize(*game.widths().start()..=9));
    let mut row =
        |row| (0..layout.row_len(row)).map(|_| random.choice(&symbols).unwrap()).collect();
    let rows: Vec<String> = (0..layout.rows).map(&mut row).collect();
    Level::new(rules, &rows).unwrap()
}

/// A random move, which may be illegal.
fn any_event(state: &State, random: &mut Rng) -> Event {
    let (board, widest) = (state.board(), flight::AIMS.end() + 20);
    match (state.rules().game(), random.u8(..8)) {
        (_, 0) => Event::Swap,
        (Game::Bubble, 1) | (Game::SameGame, 2..) => {
            Event::Pop(Cell::new(random.usize(..=board.height()), random.usize(..=board.width())))
        }
        _ => Event::Shoot(random.i32(-widest..=widest)),
    }
}

/// The level's file in version 1, and with each numeric rule at and just past its limits.
fn variants(level: &Level) -> Vec<serde_json::Value> {
    let changed = |version, rules| {
        let mut file = json!(level);
        (file["version"], file["rules"]) = (json!(version), rules);
        file
    };
    let mut variants = Vec::new();
    for rule in Game::ALL.into_iter().flat_map(Game::rules) {
        let usual = Rules::from(level.game()).get(rule).map_or(json!(0), |value| json!(value));
        variants.push(changed(1, json!({ rule.key: usual })));
        if let Values::Number(range) = &rule.values {
            let (least, most) = (i64::from(*range.start()), i64::from(*range.end()));
            let edges = [least - 1, least, most, most + 1];
            variants.extend(edges.map(|edge| changed(2, json!({ rule.key: edge }))));
        }
    }
    variants
}

fn described(state: &State) -> String {
    let cells = String::from_utf8_lossy(state.board().symbols());
    let scores = state.scores().iter().map(i64::to_string).collect::<Vec<_>>().join(",");
    let hand = state.hand().into_iter().flat_map(|hand| [hand.current, hand.next]);
    let launcher = match state.rules().game() {
        Game::SameGame => String::new(),
        Game::Bubble => {
            format!("|{}|{}", state.fired(), String::from_iter(hand.map(Colour::letter)))
        }
        _ => unreachable!(),
    };
    format!("{cells}|{scores}{launcher} {}", state.outcome())
}

/// A game as the engine played it, with a move to try in each state.
struct Trial {
    replay: Item,
    states: Vec<State>,
    probes: Vec<Event>,
    variants: Vec<serde_json::Value>,
}

impl Trial {
    fn new(game: Game, seed: u64) -> Self {
        let random = &mut Rng::with_seed(seed);
        // Most levels can be played, and a few are over before they start.
        let mut level = any_level(game, random);
        while !State::new(&level).has_moves() && random.u8(..20) > 0 {
            level = any_level(game, random);
        }
        let players = &["Zoë \"🎈\"", ""][..random.usize(game.seats())];
        let mut recorder = Recorder::new(&level, players).unwrap();
        let mut states = vec![recorder.state().clone()];
        while recorder.state().has_moves() && states.len() as u32 <= MOST_MOVES {
            let event = any_event(recorder.state(), random);
            if recorder.push_timed(event, random.bool().then(|| random.u32(..9_999))).is_ok() {
                states.push(recorder.state().clone());
            }
        }
        recorder.declare(Assists::new(random.u64(..2), random.u64(..2), random.bool()));
        let probes = states.iter().map(|state| any_event(state, random)).collect();
        let variants = if seed.is_multiple_of(20) { variants(&level) } else { Vec::new() };
        Self { replay: Item::Replay(recorder.finish()), states, probes, variants }
    }

    fn question(&self) -> String {
        let code = share::encode(&self.replay);
        json!({ "code": code, "probes": self.probes, "variants": self.variants }).to_string()
    }

    fn check(&self, account: Account) {
        let game = self.replay.to_json();
        assert_eq!(account.states, Vec::from_iter(self.states.iter().map(described)), "{game}");
        assert_eq!(Digest::of(&[account.identity.as_bytes()]), self.replay.levels()[0].id());
        for (index, (state, &probe)) in self.states.iter().zip(&self.probes).enumerate() {
            assert_eq!(account.legal[index], state.apply(probe).is_ok(), "{probe} in {game}");
        }
        for (index, file) in self.variants.iter().enumerate() {
            assert_eq!(account.readable[index], Level::parse(&file.to_string()).is_ok(), "{file}");
        }
        for code in account.codes {
            assert_eq!(repop_formats::read(code.as_bytes()), [Ok(self.replay.clone())]);
        }
    }
}

/// The answer of `page/tests/twin.js` to a trial.
#[derive(Deserialize)]
struct Account {
    identity: String,
    states: Vec<String>,
    legal: Vec<bool>,
    readable: Vec<bool>,
    codes: [String; 2],
}

#[test]
#[ignore = "needs Node.js; .ci/run runs it"]
fn the_script_plays_as_the_engine_does() {
    let trials = |game| (0..GAMES_OF_EACH).map(move |seed| Trial::new(game, seed));
    let trials: Vec<Trial> = Game::ALL.into_iter().flat_map(trials).collect();
    let states = trials.iter().flat_map(|trial| &trial.states[1..]);
    let reached: HashSet<_> = states.map(|state| (state.rules().game(), state.outcome())).collect();
    assert_eq!(reached.len(), 3 + 4, "play reaches every outcome of both games");

    let questions = tempfile::NamedTempFile::new().unwrap();
    let lines: Vec<String> = trials.iter().map(Trial::question).collect();
    std::fs::write(&questions, lines.join("\n")).unwrap();
    let output = Command::new("node")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/page/tests/twin.js"))
        .stdin(File::open(&questions).unwrap())
        .stderr(Stdio::inherit())
        .output()
        .expect("Node.js is installed");

    let mut accounts = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    for trial in &trials {
        let unanswered = || panic!("the script stopped at {}", trial.replay.to_json());
        trial.check(accounts.next().unwrap_or_else(unanswered).unwrap());
    }
    let moves: usize = trials.iter().map(|trial| trial.states.len() - 1).sum();
    println!("{} games and {moves} moves agree", trials.len());
}
