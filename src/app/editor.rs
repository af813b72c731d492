//! The editor: tools on the left, the board in the middle, the level's fields and its check on the right.

mod board;
mod checks;
mod form;
mod toolbox;

use std::collections::HashMap;

use iced::Fill;
use iced::keyboard::key::Named;
use iced::widget::{column, row};

use super::keys::{Key, Press};
use super::notices::Notice;
use super::parts::{GAP, Page, SIDE};
use super::shared::Shared;
use super::widget::{Camera, Pointer};
use super::words;
use super::work::{Job, Ticket};
use crate::board::Cell;
use crate::design::{
    self, Axis, Change, Design, Edit, Findings, Patch, Property, Selection, Sheet, Tool, Workbench,
};
use crate::event::Event;
use crate::level::Level;
use crate::picture::Icon;
use crate::store::Journal;

#[derive(Clone, Debug)]
pub(super) enum Message {
    Pointer(Pointer),
    /// Rows down and columns right, and whether to draw on the way.
    Arrow((isize, isize), bool),
    Act,
    Cancel,
    Zoom(f32),
    Tool(Tool),
    Piece(u8),
    Mirror(Axis),
    SelectAll,
    Copy,
    Cut,
    Delete,
    Flip(Axis),
    Paste,
    Pasted(String),
    Type(Property, String),
    Apply(Edit),
    Undo,
    Redo,
    ShowMe(Vec<Cell>),
    Checked(Ticket, Box<Findings>),
    Generate,
    Do(Action),
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Back,
    Open,
    /// Pasted text that is not rows of this game.
    OpenPasted(String),
    Save,
    Share,
    Generate(Option<Selection>),
    /// Try the level, or watch this line on it.
    TestPlay(Option<Vec<Event>>),
    Tell(Notice),
}

impl From<Action> for Message {
    fn from(action: Action) -> Self {
        Self::Do(action)
    }
}

type Update = super::update::Update<Message, Action>;

pub(super) struct Editor {
    design: Journal<Design>,
    /// The level as it was when the editor opened, and whether it was the user's own by then.
    original: (Level, bool),
    sheet: Sheet,
    bench: Workbench,
    cursor: Option<Cell>,
    camera: Camera,
    /// The cells that Show me points at.
    shown: Vec<Cell>,
    /// What is in each field that has been typed in, and what is wrong with it.
    typed: HashMap<Property, (String, Option<String>)>,
    /// The field that the last edit was typed into. More typing there amends that edit.
    typing: Option<Property>,
    check: Job,
    findings: Findings,
}

impl Editor {
    pub fn new(design: Journal<Design>) -> (Self, Update) {
        let mut editor = Self {
            original: (design.level().clone(), design.file().is_some()),
            sheet: Sheet::of(design.level()),
            design,
            bench: Workbench::default(),
            cursor: None,
            camera: Camera::default(),
            shown: Vec::new(),
            typed: HashMap::new(),
            typing: None,
            check: Job::default(),
            findings: Findings::default(),
        };
        let copied = editor.design.is_copy().then(|| Action::Tell(Notice::error(words::IN_A_COPY)));
        let update = editor.recheck().and(Update::actions(copied));
        (editor, update)
    }

    pub fn level(&self) -> &Level {
        self.design.level()
    }

    /// A level of the user's before and after this visit, if it changed.
    fn revision(&self) -> Option<(&Level, &Level)> {
        let (before, was_own) = &self.original;
        (*was_own && before != self.level()).then_some((before, self.level()))
    }

    pub fn is_behind(&self) -> bool {
        self.design.is_behind()
    }

    pub fn shortcut(&self, press: Press) -> Option<Message> {
        Some(match press.key {
            _ if press.is_undo() => Message::Undo,
            _ if press.is_redo() => Message::Redo,
            Key::Command('s') if press.shift => Action::Share.into(),
            Key::Command('s') => Action::Save.into(),
            Key::Command('a') => Message::SelectAll,
            Key::Command('c') => Message::Copy,
            Key::Command('x') => Message::Cut,
            Key::Command('v') => Message::Paste,
            Key::Named(Named::Delete | Named::Backspace) => Message::Delete,
            Key::Named(Named::Escape) => Message::Cancel,
            Key::Named(Named::Space) => Message::Act,
            Key::Plain('t') => Action::TestPlay(None).into(),
            Key::Plain('g') => Message::Generate,
            Key::Plain('+' | '=') => Message::Zoom(1.0),
            Key::Plain('-') => Message::Zoom(-1.0),
            Key::Plain('0') => Message::Zoom(f32::NEG_INFINITY),
            Key::Plain(letter) => {
                return toolbox::shortcut(letter, press.shift, self.level().game());
            }
            _ => Message::Arrow(press.arrow()?, press.shift),
        })
    }

    pub fn update(&mut self, message: Message) -> Update {
        let whole = Selection::all(self.sheet.layout);
        match message {
            Message::Pointer(pointer) => return self.point(pointer),
            Message::Arrow(by, drawing) => return self.step(by, drawing),
            Message::Act => return self.act(),
            Message::Cancel => {
                if !self.bench.cancel() && std::mem::take(&mut self.shown).is_empty() {
                    return Update::action(Action::Back);
                }
            }
            Message::Zoom(steps) => self.zoom(steps),
            Message::Tool(tool) => self.bench.take_tool(tool),
            Message::Piece(symbol) => self.bench.take_piece(symbol),
            Message::Mirror(axis) => self.bench.toggle_mirror(axis),
            Message::SelectAll => self.bench.select(Some(whole)),
            Message::Copy => {
                let rows = self.bench.selection.unwrap_or(whole).copy(&self.sheet);
                return rows
                    .map_or_else(Update::none, |rows| iced::clipboard::write(rows.text()).into());
            }
            Message::Cut if self.bench.selection.is_some() => {
                return self.update(Message::Copy).and(self.update(Message::Delete));
            }
            Message::Cut => {}
            Message::Delete => {
                let doomed =
                    self.bench.selection.or(self.cursor.map(|cell| Selection::between(cell, cell)));
                return self.paint(doomed.and_then(|doomed| doomed.clear(&self.sheet)));
            }
            Message::Flip(axis) => {
                return self.paint(self.bench.selection.unwrap_or(whole).flip(&self.sheet, axis));
            }
            Message::Paste => {
                return iced::clipboard::read()
                    .map(|text| Message::Pasted(text.unwrap_or_default()))
                    .into();
            }
            Message::Pasted(text) => return self.paste(text),
            Message::Type(field, text) => return self.type_in(field, text),
            Message::Apply(edit) => return self.change(Change::Edit(edit)),
            Message::Undo if self.design.history().previous().is_some() => {
                return self.change(Change::Undo);
            }
            Message::Redo if self.design.history().next().is_some() => {
                return self.change(Change::Redo);
            }
            Message::Undo | Message::Redo => {}
            Message::ShowMe(cells) => {
                cells.first().inspect(|&&cell| self.look_at(cell));
                self.shown = if self.shown == cells { Vec::new() } else { cells };
            }
            Message::Checked(ticket, findings) if self.check.wants(ticket) => {
                self.findings = *findings
            }
            Message::Checked(..) => {}
            Message::Generate => return Update::action(Action::Generate(self.bench.selection)),
            Message::Do(action) => return Update::action(action),
        }
        Update::none()
    }

    fn paint(&mut self, patch: Option<Patch>) -> Update {
        patch.map_or_else(Update::none, |patch| self.change(Change::Edit(Edit::Paint(patch))))
    }

    /// Rows of letters land at the selection or the cursor. Anything else is opened.
    fn paste(&mut self, text: String) -> Update {
        let corner = self
            .bench
            .selection
            .map(|selection| selection.first)
            .or(self.cursor)
            .unwrap_or_default();
        let Some(patch) = Patch::parse(&text, self.level().game(), corner) else {
            return Update::action(Action::OpenPasted(text));
        };
        let pasted = self.paint(self.sheet.changes(patch.cells()));
        self.bench
            .select(Selection::around(patch.cells().map(|(cell, _)| cell), self.sheet.layout));
        pasted
    }

    fn change(&mut self, change: Change) -> Update {
        self.typed.clear();
        self.typing = None;
        self.commit(change)
            .unwrap_or_else(|refusal| Update::action(Action::Tell(Notice::error(refusal))))
    }

    fn type_in(&mut self, field: Property, text: String) -> Update {
        let edit = Edit::Set(field, text.clone());
        let done = self.commit(if self.typing == Some(field) {
            Change::Amend(edit)
        } else {
            Change::Edit(edit)
        });
        self.typed.insert(field, (text, done.as_ref().err().map(ToString::to_string)));
        // What was typed on the way to a bad value, such as the 20 of 200, was not meant either.
        let typed_before = self.typing.take() == Some(field);
        match done {
            Ok(task) => {
                self.typing = Some(field);
                task
            }
            Err(_) if typed_before => self.commit(Change::Undo).unwrap_or_else(|_| Update::none()),
            Err(_) => Update::none(),
        }
    }

    fn commit(&mut self, change: Change) -> Result<Update, design::Refusal> {
        let before = self.level().clone();
        self.design.apply(change)?;
        let layout = std::mem::replace(&mut self.sheet, Sheet::of(self.design.level())).layout;
        if layout != self.sheet.layout {
            self.bench.reset();
            self.cursor = None;
        }
        let level = self.design.level();
        if (before.id(), before.rows()) != (level.id(), level.rows()) {
            self.findings = Findings::default();
        } else if (before.stars(), before.solution()) == (level.stars(), level.solution()) {
            return Ok(Update::none());
        }
        Ok(self.recheck())
    }

    /// Forgets at once whatever may no longer hold, so that a stale finding is never in sight.
    fn recheck(&mut self) -> Update {
        self.shown.clear();
        self.findings.problems.clear();
        self.findings.proven = false;
        let (level, known) = (self.level().clone(), self.findings.clone());
        let task = self.check.start(move |stop, send| {
            design::check(&level, known, stop, |found| send(Box::new(found.clone())))
        });
        task.map(|(ticket, findings)| Message::Checked(ticket, findings)).into()
    }

    pub fn view<'a>(&'a self, shared: &'a Shared) -> Page<'a, Message> {
        let (look, history, layout) = (&shared.look, self.design.history(), self.sheet.layout);
        let kept = match self.design.file() {
            Some(_) if self.design.is_behind() => "not saved",
            Some(_) => "kept in My levels",
            None => "no edits yet",
        };
        let subtitle =
            format!("{} · {} × {} · {kept}", self.level().game().title(), layout.cols, layout.rows);
        let bar = row![
            look.button("Levels", Action::Back.into())
                .icon(Icon::Back)
                .tip("Go back; your work is kept (Esc)"),
            look.titled(words::title(self.level()), subtitle).padding([0, 4]),
            look.button("Undo", Message::Undo).when(history.previous().is_some()).tip("Ctrl+Z"),
            look.button("Redo", Message::Redo).when(history.next().is_some()).tip("Ctrl+Y"),
            look.button("Open…", Action::Open.into()).tip("Edit a level from a file (Ctrl+O)"),
            look.button("Save…", Action::Save.into()).tip("Save as a file (Ctrl+S)"),
            look.button("Share", Action::Share.into())
                .tip("Copy a code, or save a picture (Ctrl+Shift+S)"),
            look.button("Test play", Action::TestPlay(None).into())
                .primary()
                .tip("Clear it to prove it (T)"),
        ];
        let fields =
            look.panel(look.scrolling(self.form(look).padding([12, 16]))).padding(0).height(Fill);
        let check = look
            .panel(look.scrolling(self.checks(shared).padding([12, 16])))
            .padding(0)
            .max_height(270);
        let side = column![fields, check].spacing(GAP).width(SIDE);
        Page::new(bar, row![self.toolbox(look), self.board(look), side].spacing(GAP).padding(GAP))
    }
}
