//! The editor: tools on the left, the board in the middle, the level's fields and its check on the right.

mod aim;
mod board;
mod checks;
mod edits;
mod form;
mod goal;
mod limits;
mod neighbours;
mod scene;
mod shortcuts;
mod solutions;
mod toolbox;

use iced::FillPortion;
use iced::widget::{column, row, text_editor};
use repop_core::board::Cell;
use repop_core::event::Event;
use repop_core::game::State;
use repop_core::level::{Level, RuleSet};
use repop_core::problems::is_proven;
use repop_core::text::capitalised;
use repop_data::design::{
    Anchor, Axis, Design, DesignChange, Edit, Findings, Property, Selection, Sheet, Strip, Tool,
    Tour, Typing, Workbench, with_rule_set,
};
use repop_data::library::Origin;
use repop_data::store::Journal;

use super::controls::area_of;
use super::notices::Notice;
use super::parts::{GAP, Page, SIDE};
use super::shared::Shared;
use super::widget::{Camera, Pointer};
use super::words;
use super::work::{Job, Ticket};
use aim::Aim;
use checks::Check;

#[derive(Clone, Debug)]
pub(super) enum Message {
    Pointer(Pointer),
    /// Rows down and columns right, and whether Shift is held.
    Arrow((isize, isize), bool),
    Act,
    Cancel,
    Zoom(f32),
    Tool(Tool),
    TryAim,
    Piece(u8),
    /// Take the brush of random colours.
    RandomBrush,
    RandomColours(usize),
    Mirror(Axis),
    SelectAll,
    SelectAlike(u8),
    PutDown,
    Copy,
    Cut,
    Delete,
    Flip(Axis),
    Insert(Strip),
    Remove(Strip),
    Paste,
    Pasted(String),
    Type(Property, String),
    Note(text_editor::Action),
    Entered,
    /// A button gives a property the value that this text stands for.
    Choose(Property, String),
    RuleSet(RuleSet),
    ShowOptions,
    Anchor(Anchor),
    Apply(Edit),
    /// A test game cleared the level with this line.
    Tested(Vec<Event>),
    Undo,
    Redo,
    ShowMe(Vec<Cell>),
    Check(Check),
    Checked(Ticket, Box<Findings>),
    Generate,
    Do(Action),
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Back,
    /// Edit the level this many places on in the pack.
    Turn(isize),
    Open,
    /// Pasted text that is not rows of this game.
    OpenPasted(String),
    Save,
    Share,
    /// With the cells that are selected.
    Generate(Vec<Cell>),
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
    origin: Origin,
    /// The level as it was when the editor opened, if it was already the user's own.
    original: Option<Level>,
    sheet: Sheet,
    /// The starting state, which gives the walls, line and launcher that are drawn round the sheet.
    setting: State,
    bench: Workbench,
    /// A shot that is being tried, in place of drawing.
    aim: Option<Aim>,
    cursor: Option<Cell>,
    camera: Camera,
    /// The cells that Show me points at.
    shown: Vec<Cell>,
    shows_openings: bool,
    /// Whether the chart of limits is in place of the check's figures, and the bar under the pointer.
    shows_limits: bool,
    pointed_limit: Option<u32>,
    /// A solution that is shown in place of the sheet.
    tour: Option<Tour>,
    /// Whether the form shows SameGame's single options, beside its rule sets.
    shows_options: bool,
    typing: Typing,
    note: text_editor::Content,
    anchor: Anchor,
    check: Job,
    findings: Findings,
    /// Whether the level's solution clears it.
    proven: bool,
}

impl Editor {
    pub fn new(design: Journal<Design>, origin: Origin) -> (Self, Update) {
        let level = design.level().clone();
        let mut editor = Self {
            original: design.file().map(|_| level.clone()),
            sheet: Sheet::of(&level),
            setting: scene::setting(&level),
            design,
            origin,
            bench: Workbench::default(),
            aim: None,
            cursor: None,
            camera: Camera::default(),
            shown: Vec::new(),
            shows_openings: false,
            shows_limits: false,
            pointed_limit: None,
            tour: None,
            shows_options: RuleSet::of(level.rules()).is_none(),
            typing: Typing::default(),
            note: area_of(level.note()),
            anchor: Anchor::of(level.game()),
            check: Job::default(),
            findings: Findings::default(),
            proven: is_proven(&level),
        };
        let copied = editor.design.is_copy().then(|| Action::Tell(Notice::error(words::IN_A_COPY)));
        let update = editor.recheck().and(Update::actions(copied));
        (editor, update)
    }

    pub fn level(&self) -> &Level {
        self.design.level()
    }

    pub fn update(&mut self, message: Message) -> Update {
        if self.steer_tour(&message) {
            return Update::none();
        }
        let history = self.design.history();
        match message {
            Message::Pointer(pointer) => return self.point(pointer),
            Message::Arrow(by, shift) => return self.step(by, shift),
            Message::Act => return self.act(),
            Message::Cancel => return self.cancel(),
            Message::Zoom(steps) => self.zoom(steps),
            Message::Tool(tool) => self.bench().take_tool(tool),
            Message::TryAim => {
                self.bench.put_down();
                self.aim = Aim::at_start(self.level());
            }
            Message::Piece(symbol) => self.bench().take_piece(symbol),
            Message::RandomBrush => {
                self.aim = None;
                self.bench.take_random(&self.sheet);
            }
            Message::RandomColours(colours) => self.bench.colours = colours,
            Message::Mirror(axis) => self.bench().toggle_mirror(axis),
            Message::SelectAll => {
                self.aim = None;
                self.bench.select(&self.sheet, Selection::all(self.sheet.layout));
            }
            Message::SelectAlike(symbol) => self.bench.select_alike(&self.sheet, symbol),
            Message::PutDown => self.bench.put_down(),
            Message::Copy => return iced::clipboard::write(self.bench.copy(&self.sheet)).into(),
            Message::Cut if self.bench.floating().is_some() => {
                return self.update(Message::Copy).and(self.delete());
            }
            Message::Delete => return self.delete(),
            Message::Flip(axis) => return self.flip(axis),
            Message::Insert(strip) => return self.splice(strip, Strip::inserted),
            Message::Remove(strip) => return self.splice(strip, Strip::deleted),
            Message::Paste => {
                let text = iced::clipboard::read().map(Option::unwrap_or_default);
                return text.map(Message::Pasted).into();
            }
            Message::Pasted(text) => return self.paste(text),
            Message::Type(property, text) => return self.type_in(property, text),
            Message::Note(action) => return self.edit_note(action),
            Message::Entered => return self.leave_field(),
            Message::Choose(property, text) => return self.choose(property, &text),
            Message::RuleSet(set) => return self.adopt(with_rule_set(self.level(), set)),
            Message::ShowOptions => self.shows_options = !self.shows_options,
            Message::Anchor(anchor) => return self.keep_side(anchor),
            Message::Apply(edit) => return self.change(DesignChange::Edit(edit)),
            Message::Tested(line) => return self.offer_solution(line),
            Message::Undo if history.previous().is_some() => {
                return self.change(DesignChange::Undo);
            }
            Message::Redo if history.next().is_some() => return self.change(DesignChange::Redo),
            Message::ShowMe(cells) => {
                self.aim = None;
                if let Some(&cell) = cells.first() {
                    self.look_at(cell);
                }
                self.shown = if self.shown == cells { Vec::new() } else { cells };
            }
            Message::Check(check) => return self.use_check(check),
            Message::Checked(ticket, findings) if self.check.wants(ticket) => self.learn(*findings),
            Message::Cut | Message::Undo | Message::Redo | Message::Checked(..) => {}
            Message::Generate => {
                return Update::action(Action::Generate(self.bench.selected(&self.sheet)));
            }
            Message::Do(action) => return Update::action(action),
        }
        Update::none()
    }

    /// The workbench. Also leaves aim mode.
    fn bench(&mut self) -> &mut Workbench {
        self.aim = None;
        &mut self.bench
    }

    /// Escape takes one step back at a time.
    fn cancel(&mut self) -> Update {
        if self.aim.take().is_some() || self.bench.cancel_gesture() {
            Update::none()
        } else if self.bench.floating().is_some() {
            self.paint(Workbench::put_back)
        } else if !std::mem::take(&mut self.shown).is_empty()
            || std::mem::take(&mut self.shows_openings)
            || std::mem::take(&mut self.shows_limits)
        {
            Update::none()
        } else {
            Update::action(Action::Back)
        }
    }

    pub fn view<'a>(&'a self, back: &str, shared: &'a Shared) -> Page<'a, Message> {
        let (look, history, layout) = (&shared.look, self.design.history(), self.sheet.layout);
        let kept = match self.design.file() {
            Some(_) if shared.behind.is_some() => "not saved yet",
            Some(_) => "kept in My levels",
            None => "no edits yet",
        };
        let neighbours = self.neighbours(shared);
        let subtitle = match neighbours {
            // The buttons leave room for no more.
            Some(_) => capitalised(kept),
            None => format!(
                "{} · {} × {} · {kept}",
                self.level().game().title(),
                layout.cols,
                layout.rows
            ),
        };
        let bar = row![
            look.back(back, "Go back; your work is kept (Esc)", Action::Back.into()),
            look.titled(words::title(self.level()), subtitle).padding([0, 4]),
            neighbours,
            look.button("Undo", Message::Undo).when(history.previous().is_some()).tip("Ctrl+Z"),
            look.button("Redo", Message::Redo).when(history.next().is_some()).tip("Ctrl+Y"),
            look.button("Open…", Action::Open.into()).tip("Edit a level from a file (Ctrl+O)"),
            look.button("Save…", Action::Save.into()).tip("Save as a file (Ctrl+S)"),
            look.button("Share", Action::Share.into())
                .tip("Copy a code, or save a picture (Ctrl+Shift+S)"),
            look.button("Test play", Action::TestPlay(None).into())
                .primary()
                .tip("Play it; a game that beats its solution replaces it (T)"),
        ];
        // Their heights are fixed, so that no field moves as findings come and go.
        let fields = look.panel(look.scrolling(self.form(look).padding([12, 16])));
        let side = column![
            fields.padding(0).height(FillPortion(4)),
            look.panel(self.checks(shared)).padding([12, 0]).height(FillPortion(3))
        ];
        let side = side.spacing(GAP).width(SIDE);
        Page::new(bar, row![self.toolbox(look), self.board(look), side].spacing(GAP).padding(GAP))
    }
}
