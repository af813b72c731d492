//! The note on a position: reading it, and writing it with marks on the board.

use iced::keyboard::key::Named;
use iced::widget::text_editor::{self, Content};
use iced::widget::{column, operation, row};
use iced::{Center, Element, Fill};
use repop_core::board::{Cell, Lattice};
use repop_core::history::Node;
use repop_core::level::MAX_NOTE;
use repop_core::play::PlayChange;
use repop_core::study::Note;
use repop_core::text::{counted, printable, shorten};
use repop_picture::{Art, Icon, Palette, Scene, Sprite, plane_of};

use super::moves::ROW;
use super::{GameScreen, Update};
use crate::app::controls::area_of;
use crate::app::keys::{Key, Press};
use crate::app::look::Look;
use crate::app::widget::Pointer;
use crate::app::widget::focus::{self, FIRST_FIELD};

#[derive(Clone, Debug)]
pub(in crate::app) enum Message {
    Write,
    Edit(text_editor::Action),
    Mark(Cell),
    /// Move the keyboard's cursor by these rows and columns.
    Steer((isize, isize)),
    /// Put this in place of the note.
    Replace(Note),
    Done,
}

/// A note that is being written. Every change is kept at once, and going to another position ends it.
pub(super) struct Writing {
    at: Node,
    text: Content,
    before: Note,
    /// The cell that Space marks.
    cell: Option<Cell>,
}

impl From<Message> for super::Message {
    fn from(message: Message) -> Self {
        Self::Note(message)
    }
}

impl GameScreen {
    fn note(&self) -> Option<&Note> {
        self.play.note(self.play.history().cursor())
    }

    pub(super) fn note_shortcut(&self, press: Press) -> Option<super::Message> {
        Some(match (press.key, &self.writing) {
            (Key::Plain('n'), _) => Message::Write.into(),
            (Key::Plain('['), _) => super::Message::GoTo(self.play.bookmarks().previous?),
            (Key::Plain(']'), _) => super::Message::GoTo(self.play.bookmarks().next?),
            (Key::Named(Named::Escape | Named::Enter), Some(_)) => Message::Done.into(),
            (Key::Named(Named::Space), Some(writing)) => {
                writing.cell.map_or(Message::Steer((0, 0)), Message::Mark).into()
            }
            (_, Some(_)) => Message::Steer(press.arrow()?).into(),
            (_, None) => return None,
        })
    }

    /// What the pointer means while a note is being written.
    pub(super) fn marking(&self, pointer: Pointer) -> Option<super::Message> {
        let Pointer::Pressed { at, .. } = pointer else { return None };
        Some(Message::Mark(plane_of(self.play.state()).cell_at(at)?).into())
    }

    pub(super) fn annotate(&mut self, message: Message) -> Update {
        let (at, mut note) =
            (self.play.history().cursor(), self.note().cloned().unwrap_or_default());
        match (message, &mut self.writing) {
            (Message::Write, writing) => {
                let mut text = area_of(&note.text);
                text.perform(text_editor::Action::Move(text_editor::Motion::DocumentEnd));
                writing.get_or_insert(Writing { at, text, before: note, cell: None });
                self.playback.stop();
                return operation::focus(FIRST_FIELD).into();
            }
            (Message::Done, _) | (_, None) => {
                self.writing = None;
                return focus::shift(0).into();
            }
            (Message::Edit(edit), Some(writing)) => {
                writing.text.perform(edit);
                note.text = shorten(writing.text.text().trim(), MAX_NOTE);
            }
            (Message::Mark(cell), _) => note.toggle(cell),
            (Message::Steer((down, right)), Some(writing)) => {
                let layout = self.play.state().board().layout();
                let Cell { row, col } = writing.cell.unwrap_or_default();
                let row = row.saturating_add_signed(down).min(layout.rows - 1);
                let col = col.saturating_add_signed(right).min(layout.row_len(row) - 1);
                writing.cell = Some(Cell::new(row, col));
            }
            (Message::Replace(other), Some(writing)) => {
                (writing.text, note) = (area_of(&other.text), other)
            }
        }
        let changed = self.note().map_or(!note.is_empty(), |old| *old != note);
        if changed { self.act(PlayChange::Note { at, note }) } else { Update::none() }
    }

    pub(super) fn draw_marks(&self, scene: &mut Scene, palette: &Palette) {
        let plane = plane_of(self.play.state());
        // The other game's shape, so that a mark is not taken for the outline of a move.
        let shape = match plane.lattice() {
            Lattice::Square | Lattice::Hex => Lattice::Bubble,
            Lattice::Bubble => Lattice::Square,
        };
        for cell in self.note().into_iter().flat_map(Note::marks) {
            let ring =
                |(ink, size)| Sprite::new(Art::Outline(shape, ink), plane.centre(cell)).sized(size);
            // Light and dark, so that it stands out from any colour.
            scene.sprites.extend([(palette.panel, 0.84), (palette.text, 0.96)].map(ring));
        }
        if let Some(cell) = self.writing.as_ref().and_then(|writing| writing.cell) {
            let ring = Art::Outline(plane.lattice(), palette.accent);
            scene.sprites.push(Sprite::new(ring, plane.centre(cell)).sized(1.24));
        }
    }

    pub(super) fn note_button<'a>(&self, look: &'a Look) -> Element<'a, super::Message> {
        let label = if self.note().is_some() { "Edit note" } else { "Add note" };
        let button = look.inline_link(label, 12.0, Message::Write.into());
        button.tip("Write about this position, and mark its cells (N)").into()
    }

    /// The note under the move list, in a game that has any. It takes half of their `room`, and all
    /// that the moves leave. That is the same at each position of a line, so the moves stay put.
    pub(super) fn note_panel<'a>(
        &'a self,
        room: f32,
        look: &'a Look,
    ) -> Option<Element<'a, super::Message>> {
        let bookmarks =
            Some(self.play.bookmarks()).filter(|all| all.count > 0 && self.writing.is_none())?;
        let jump = |icon, tip, to: Option<Node>| {
            let go = super::Message::GoTo(to.unwrap_or(Node::ROOT));
            look.tool(icon, tip, go).when(to.is_some()).padding([0, 4])
        };
        let heading = row![
            look.caption(&counted(bookmarks.count, "note")).width(Fill),
            jump(Icon::Up, "The note before ([)", bookmarks.previous),
            jump(Icon::Down, "The next note (])", bookmarks.next),
        ];
        let text = match self.note() {
            None => look.dim("None on this position."),
            Some(note) if note.text.is_empty() => look.dim("Cells are marked on the board."),
            Some(note) => {
                look.text(note.text.lines().map(printable).collect::<Vec<_>>().join("\n")).size(13)
            }
        };
        let text = look.scrolling(column![text].padding(iced::padding::right(12)).width(Fill));
        let panel = column![look.rule(), heading.align_y(Center).height(26), text];
        Some(panel.height((room - self.play.entries().len() as f32 * ROW).max(room / 2.0)).into())
    }

    /// What stands in the move list's place while a note is being written.
    pub(super) fn note_form<'a>(&'a self, look: &'a Look) -> Option<Element<'a, super::Message>> {
        let Writing { at, text, before, .. } = self.writing.as_ref()?;
        let hint = match self.play.moves(*at) {
            0 => "A note on the start".to_owned(),
            depth => format!("A note on the position after move {depth}"),
        };
        let note = self.note().cloned().unwrap_or_default();
        let replace = |label, other: Note| {
            let differs = other != note;
            look.button(label, Message::Replace(other).into()).when(differs).small().wide()
        };
        let buttons = row![
            replace("Revert", before.clone()),
            replace("Clear", Note::default()),
            look.button("Done", Message::Done.into()).primary().small().wide(),
        ];
        let form = column![
            look.text_area(hint, text, |edit| Message::Edit(edit).into())
                .id(FIRST_FIELD)
                .height(Fill),
            look.dim("Click cells to mark them, or press Esc and use the arrows and Space.")
                .size(11.5),
            buttons.spacing(4),
        ];
        Some(form.spacing(6).height(Fill).into())
    }
}
