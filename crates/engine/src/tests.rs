//! The engine as the script sees it. Engines on one thread share their storage, as tabs do.

mod keeping;
mod playing;

use repop_core::Item;
use repop_core::level::{Level, Pack, SameGameRules};
use repop_core::replay::Replay;
use repop_core::share;
use serde_json::{Value, json};

use crate::Engine;

/// Popping (0, 0), (2, 0) and (2, 0) takes 3, 5 and 4 tiles: 1 + 9 + 4, and a bonus of 1,000.
fn steps() -> Level {
    level(SameGameRules::default(), &["RGGB", "RRGB", "GGBB"]).with_stars(Some([1, 2, 3])).unwrap()
}

const CLEARING: [&str; 3] = ["pop 0 0", "pop 2 0", "pop 2 0"];

fn level(rules: SameGameRules, rows: &[&str]) -> Level {
    Level::new(rules, rows).unwrap()
}

fn pack(levels: &[Level]) -> Item {
    Item::Pack(Pack::from_levels(levels.to_vec()).unwrap())
}

fn replay_in(code: &Value) -> Replay {
    let Ok(Item::Replay(replay)) = share::decode(code.as_str().unwrap()) else { panic!("{code}") };
    replay
}

struct Tab {
    engine: Engine,
    /// The last update of the table.
    update: Value,
    today: &'static str,
}

impl Tab {
    fn of(item: &Item) -> Self {
        let mut tab = Self { engine: Engine::default(), update: Value::Null, today: "2026-12-25" };
        tab.ask(json!({ "start": { "file": item.to_json(), "hints": true, "dailies": true } }));
        tab
    }

    fn playing(level: &Level) -> Self {
        let mut tab = Self::of(&Item::Level(level.clone()));
        tab.open(json!({}));
        tab
    }

    fn answer(&mut self, request: Value) -> Value {
        serde_json::from_str(&self.engine.answer(&request.to_string())).unwrap()
    }

    fn ask(&mut self, request: Value) -> Value {
        let mut answer = self.answer(request);
        assert_eq!(answer.get("refusal"), None);
        answer["ok"].take()
    }

    /// Gives the menu, if the route leads to one.
    fn open(&mut self, route: Value) -> Value {
        let mut screen = self.ask(json!({ "open": { "route": route, "today": self.today } }));
        self.update = screen["table"].take();
        screen["menu"].take()
    }

    fn act(&mut self, action: impl Into<Value>) -> &mut Self {
        self.update = self.ask(json!({ "table": { "act": action.into() } }));
        self
    }

    fn play(&mut self, moves: &[&str]) -> &mut Self {
        moves.iter().fold(self, |tab, event| tab.act(json!({ "move": event })))
    }

    /// Presses the message's button with this `label`.
    fn press(&mut self, label: &str) -> &mut Self {
        let buttons = self.view()["message"]["buttons"].as_array().unwrap();
        let button = buttons.iter().find(|button| button["label"] == label).unwrap();
        self.act(button["action"].clone())
    }

    /// Does the task that was asked for, as a worker would.
    fn work(&mut self) -> &mut Self {
        let answer = self.ask(json!({ "work": self.update["task"] }));
        self.update = self.ask(json!({ "table": { "answer": answer } }));
        self
    }

    fn view(&self) -> &Value {
        &self.update["view"]
    }

    fn message(&self) -> &str {
        self.view()["message"]["text"].as_str().unwrap_or_default()
    }

    /// As in "10 after 2".
    fn standing(&self) -> String {
        format!("{} after {}", self.view()["points"], self.view()["moves"])
    }

    fn replay(&mut self) -> Replay {
        replay_in(&self.ask(json!({ "table": { "code": "Ada" } })))
    }
}
