//! The move list, with the other lines between its moves. Only the rows in sight are built.

use iced::mouse::ScrollDelta;
use iced::widget::text::Wrapping;
use iced::widget::{column, container, mouse_area, row, space};
use iced::{Center, Element, Fill, Right};
use repop_core::board::Piece;
use repop_core::history::Node;
use repop_core::play::ListRow;
use repop_core::text::shorten;
use repop_picture::{Art, Icon};
use repop_solve::coach::Step;

use super::menu::Menu;
use super::{GameScreen, Message};
use crate::app::controls::Tone;
use crate::app::look::Look;
use crate::app::shared::Shared;
use crate::app::widget::Clipped;
use crate::app::words;

pub(super) const ROW: f32 = 28.0;

impl GameScreen {
    pub(super) fn line_heading<'a>(&self, look: &'a Look) -> Element<'a, Message> {
        let tip = self.play.tip();
        let is_one_of_many = self.play.history().leaves().len() > 1;
        let is_worth_saying = is_one_of_many || self.play.line_name(tip).is_some();
        let name = if is_worth_saying { self.play.line_title(tip) } else { String::new() };
        let tools = (tip != Node::ROOT).then(|| self.line_tools(self.play.fork(tip), look));
        let heading = row![look.caption("Moves"), look.detail(name), self.note_button(look), tools];
        heading.spacing(8).align_y(Center).height(22).into()
    }

    /// Name and Delete, for the line that starts at `first`.
    fn line_tools<'a>(&self, first: Node, look: &'a Look) -> Element<'a, Message> {
        let tool = |icon, tip, message| look.tool(icon, tip, message).padding([0, 4]);
        let name = Message::Menu(Some(Menu::NameLine(self.play.history().tip(first))));
        let delete = tool(Icon::Cross, "Delete this line", Message::Cut(first));
        row![tool(Icon::Pencil, "Name this line", name), delete].into()
    }

    pub(super) fn move_list<'a>(&'a self, height: f32, shared: &'a Shared) -> Element<'a, Message> {
        let look = &shared.look;
        let (mut entries, cursor) = (self.play.entries(), self.shown());
        if self.leads_with_moves() {
            entries.retain(|entry| !matches!(entry, ListRow::Extra(_)));
        }
        if cursor != self.play.history().cursor() && self.play.history().next().is_none() {
            // The move that is still playing out would give its points away.
            let shown = entries.iter().rposition(|&entry| entry == ListRow::Move(cursor));
            entries.truncate(shown.map_or(0, |at| at + 1));
        }
        if self.play.tip() == Node::ROOT {
            return look.dim("Your moves will be listed here. Undo and play another, and both lines are kept.").into();
        }
        let room = (height / ROW) as usize;
        let current = entries.iter().position(|&entry| entry == ListRow::Move(cursor)).unwrap_or(0);
        let last_start = entries.len().saturating_sub(room) as f32;
        let resting = (current as f32 - (room / 2) as f32).clamp(0.0, last_start);
        let scrolled = move |rows: f32| (resting + rows).clamp(0.0, last_start) - resting;
        let first = resting + scrolled(self.scrolled);
        let thumb = (last_start > 0.0).then(|| {
            let length = (height * room as f32 / entries.len() as f32).max(16.0);
            let surface = look.surface(look.palette.line, 1.5);
            let thumb = container(space()).width(3).height(length).style(surface);
            container(thumb).padding(iced::padding::top((height - length) * first / last_start))
        });
        let rows = entries.iter().skip(first as usize).take(room).map(|&entry| match entry {
            ListRow::Move(node) => self.move_row(node, shared),
            ListRow::Extra(points) => extra_row(points, look),
            ListRow::Branch(node) => self.branch_row(node, look),
        });
        let wheel = move |delta| {
            let rows = match delta {
                ScrollDelta::Lines { y, .. } => 3.0 * y,
                ScrollDelta::Pixels { y, .. } => y / ROW,
            };
            Message::ScrollMoves(scrolled(self.scrolled - rows))
        };
        let list = row![column(rows).width(Fill).height(Fill), thumb].spacing(3);
        mouse_area(list).on_scroll(wheel).into()
    }

    fn move_row<'a>(&self, node: Node, shared: &'a Shared) -> Element<'a, Message> {
        let look = &shared.look;
        let (history, palette) = (self.play.history(), look.palette);
        let Some(turn) = self.play.turn(node) else { return space().into() };
        let number = history.depth(node);
        let ink = if number > history.depth(history.cursor()) { palette.dim } else { palette.text };
        let differs = self.play.parting() == Some(number);
        let mistake = self.coach.mistakes().iter().zip(0..).find(|(it, _)| it.to == node);
        let better = mistake.map(|(mistake, index)| {
            let lost = format!("lost {}", words::gap(self.play.level(), mistake.lost));
            let mark = container(look.inked(lost, 12.0, palette.warning)).padding([2, 6]);
            let button = look.clickable(mark, Message::Coach(Step::Show(index)));
            button.tone(Tone::Usual).tip("Show the better move")
        });
        let count =
            if self.play.is_swap(node) { String::new() } else { self.play.moves(node).to_string() };
        let piece =
            Art::Piece(self.play.state().board().layout().lattice, Piece::Coloured(turn.colour));
        let points =
            words::gain(turn.points - self.play.ending(node).map_or(0, |ending| ending.extra));
        let seat = (number - 1) % 2;
        let mover = (self.play.seating().seats() == 2).then(|| {
            let name = shorten(&self.short_name(seat, shared), 9);
            let ink = [palette.accent, palette.good][seat];
            look.inked(name, 12.5, ink).wrapping(Wrapping::None).width(66)
        });
        let content = row![
            look.dim(count).width(if number > 999 { 38 } else { 22 }).align_x(Right),
            mover,
            look.art(piece, 18.0),
            Clipped::new(turn.kind.to_string(), 13.5, ink),
            self.play.note(node).map(|_| look.art(Art::Icon(Icon::Pencil, palette.accent), 13.0)),
            differs.then(|| look.inked("differs", 12.0, palette.accent)),
            better,
            (!self.leads_with_moves()).then(|| look.inked(points, 13.5, ink)),
        ];
        let content = content.spacing(8).align_y(Center).height(ROW);
        let button = look.clickable(content, Message::GoTo(node));
        button.chosen(node == history.cursor()).padding([0, 6]).into()
    }

    fn short_name(&self, seat: usize, shared: &Shared) -> String {
        let is_computer = self.play.seating().computer_seat() == Some(seat);
        if is_computer { "Computer".to_owned() } else { self.seat_name(seat, shared) }
    }

    fn branch_row<'a>(&self, first: Node, look: &'a Look) -> Element<'a, Message> {
        let (history, accent) = (self.play.history(), look.palette.accent);
        let tip = history.tip(first);
        let name = Clipped::new(self.play.line_title(tip), 11.5, accent);
        let label = column![name, Clipped::new(self.play.result(tip), 10.5, look.palette.dim)];
        let bar = container(space()).width(2).height(24).style(look.surface(accent, 1.0));
        let content = row![bar, label.width(Fill), self.line_tools(first, look)];
        let content = content.spacing(8).align_y(Center).height(ROW);
        look.clickable(content, Message::GoTo(first)).padding(iced::padding::left(14)).into()
    }
}

fn extra_row<'a>(points: i64, look: &Look) -> Element<'a, Message> {
    let ink = if points < 0 { look.palette.warning } else { look.palette.good };
    let label = Clipped::new(words::extra(points).to_owned(), 13.5, ink);
    let content = row![label, look.inked(words::gain(points), 13.5, ink)];
    content.align_y(Center).height(ROW).padding(iced::padding::left(36).right(6)).into()
}
