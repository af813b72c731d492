//! All that the web page decides, compiled to WebAssembly. Its script only draws, listens and stores.
//!
//! The script sends each `Request` as JSON, and gets JSON back. `page/src/engine/types.js` in the crate
//! `web` has the types of both.
//!
//! This crate is a part of Repop, with no stable API: programs should use the `repop` crate.

mod dates;
mod drawing;
#[cfg(target_family = "wasm")]
mod exports;
mod host;
mod journal;
mod made;
mod menu;
mod older;
mod record;
mod route;
mod sharing;
mod table;
mod task;
#[cfg(test)]
mod tests;

use jiff::civil::Date;
use repop_core::level::Level;
use repop_core::replay::{Invalid, Replay};
use repop_core::{ReadError, share};
use repop_picture::Scene;
use serde::Deserialize;
use serde_json::{Value, json};

use drawing::Gallery;
use route::{Options, Page, Route, Screen};
use table::{Action, Pointer, Table};
use task::{Answer, Task};

/// What the script asks for.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    /// Takes the page's own file, and what its author chose. A contest's page gives the round on show.
    Start {
        file: Option<String>,
        #[serde(flatten)]
        options: Options,
    },
    /// Chooses the palette, and gives its colours and the icons.
    Theme { dark: bool },
    /// The outlines of the sprite with this number.
    Art(usize),
    /// Whether the text has a share code, even a damaged one.
    Recognises(String),
    /// Opens a menu or a table.
    Open { route: Route, today: Date },
    /// The picture on the card with this number.
    Thumbnail(usize),
    /// The codes to send back, under this name.
    Share(String),
    /// Something about the table that is open.
    Table(TableRequest),
    /// Works on a task. It is slow, so the script asks an engine in a worker.
    Work(Task),
    /// The verdict on a replay's file, with the keys of `repop verify --json`.
    Verify(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum TableRequest {
    /// The board, this many seconds into the last move, or at rest.
    Frame(Option<f32>),
    /// The code of the line up to the cursor, under this name.
    Code(String),
    Point(Pointer),
    /// Raises the view of a tall field by this many cells.
    Look(f32),
    Act(Action),
    Answer(Answer),
    /// The samples of the last move's sound, at this many a second.
    Sound {
        rate: u32,
        animated: bool,
    },
    Lines,
    Legend,
    /// The board and its moves in words.
    Words,
}

/// One page's engine.
#[derive(Default)]
pub struct Engine {
    page: Option<Page>,
    gallery: Gallery,
    /// The levels of the menu or the table that is open.
    levels: Vec<Level>,
    /// The level on each card of the menu.
    pictured: Vec<Level>,
    table: Option<Table>,
    /// The sprites or the samples that go with the last answer. They would be slow as JSON.
    pub numbers: Vec<f32>,
}

impl Engine {
    /// Answers the JSON of a request with `{"ok": …}`, or with `{"refusal": CAUSE}`.
    pub fn answer(&mut self, request: &str) -> String {
        let request = serde_json::from_str(request).map_err(ReadError::new);
        match request.and_then(|request| self.carry_out(request)) {
            Ok(answer) => json!({ "ok": answer }),
            Err(cause) => json!({ "refusal": cause.to_string() }),
        }
        .to_string()
    }

    fn carry_out(&mut self, request: Request) -> Result<Value, ReadError> {
        let too_early = || ReadError::new("nothing is open");
        Ok(match request {
            Request::Start { file, options } => {
                self.page = Some(Page::new(file.as_deref(), options)?);
                Value::Null
            }
            Request::Theme { dark } => self.gallery.use_theme(dark),
            Request::Art(number) => self.gallery.marks(number).ok_or_else(too_early)?,
            Request::Recognises(text) => share::recognises(&text).into(),
            Request::Open { route, today } => {
                match self.page.as_ref().ok_or_else(too_early)?.open(route, today)? {
                    Screen::Menu(menu) => {
                        (self.levels, self.pictured) = (menu.levels.clone(), menu.pictured());
                        self.table = None;
                        json!({ "menu": menu })
                    }
                    Screen::Table(mut table, levels) => {
                        let update = table.opened(&mut self.gallery);
                        (self.levels, self.table) = (levels, Some(*table));
                        json!({ "table": update })
                    }
                }
            }
            Request::Thumbnail(card) => {
                let board = self.pictured.get(card).ok_or_else(too_early)?.drawn_board();
                self.gallery.frame(Scene::of_board(&board), &mut self.numbers)
            }
            Request::Share(name) => {
                json!(sharing::offers(&self.levels, self.table.as_ref(), &name))
            }
            Request::Table(request) => {
                let table = self.table.as_mut().ok_or_else(too_early)?;
                request.carry_out(table, &mut self.gallery, &mut self.numbers)
            }
            Request::Work(task) => json!(task.run()?),
            Request::Verify(file) => verdict(&file),
        })
    }
}

impl TableRequest {
    fn carry_out(self, table: &mut Table, gallery: &mut Gallery, numbers: &mut Vec<f32>) -> Value {
        match self {
            Self::Frame(seconds) => {
                gallery.frame(table.scene(seconds, &gallery.palette()), numbers)
            }
            Self::Code(name) => table.played(table.cursor(), &name).code().into(),
            Self::Point(pointer) => json!(table.point(pointer)),
            Self::Look(by) => json!(table.look_up(by)),
            Self::Act(action) => json!(table.act(action, gallery)),
            Self::Answer(answer) => json!(table.take(answer, gallery)),
            Self::Sound { rate, animated } => {
                *numbers = table.sound(rate, animated);
                Value::Null
            }
            Self::Lines => json!(table.lines()),
            Self::Legend => json!(table.legend(gallery)),
            Self::Words => json!(table.words()),
        }
    }
}

fn verdict(file: &str) -> Value {
    match Replay::parse(file).map_err(Invalid::from).and_then(|replay| replay.verify()) {
        Ok(end) => json!({
            "valid": true,
            "level": end.level().id(),
            "line": end.line(),
            "scores": end.scores(),
            "outcome": end.outcome(),
        }),
        Err(fault) => json!({ "valid": false, "reason": fault.reason(), "event": fault.event() }),
    }
}
