//! The tools, the pieces and the mirrors, each with its key.

use iced::widget::{Column, column, container, row};
use iced::{Center, Element, Fill};

use super::{Editor, Message, board};
use crate::app::look::Look;
use crate::board::{Colour, Piece, WALL};
use crate::design::{Axis, Tool};
use crate::level::Game;
use crate::picture::{Art, Icon};

const TOOLS: [(Tool, &str, char, &str); 8] = [
    (Tool::Paint, "Paint", 'b', "Drag to paint; a right-click erases"),
    (Tool::Erase, "Erase", 'e', "Drag to erase"),
    (Tool::Fill, "Fill", 'f', "Fill all the like cells that touch"),
    (Tool::Line, "Line", 'l', "Drag from one end to the other"),
    (Tool::Rectangle, "Rectangle", 'r', "Drag from corner to corner"),
    (Tool::Pick, "Pick", 'i', "Take a piece from the board"),
    (Tool::Replace, "Replace", 'c', "Replace every cell like the one you click"),
    (Tool::Select, "Select", 's', "Drag a box, then drag it to move it"),
];

/// Each piece of `game`, with its name and its key.
fn pieces(game: Game) -> Vec<(u8, &'static str, char)> {
    let colours =
        Colour::ALL.iter().zip('1'..).map(|(colour, key)| (colour.byte(), colour.name(), key));
    let special = [
        (WALL, "wall: no cell is there", 'w'),
        (Piece::Stone.byte(), "stone: never matches", 'x'),
        (Piece::Rainbow.byte(), "rainbow: matches every colour", 'a'),
        (Piece::Bomb.byte(), "bomb: goes off when hit", 'o'),
    ];
    colours.chain(special).filter(|&(symbol, ..)| game.allows(symbol.into())).collect()
}

pub(super) fn shortcut(letter: char, shift: bool, game: Game) -> Option<Message> {
    let tool =
        TOOLS.iter().find(|&&(_, _, key, _)| key == letter).map(|&(tool, ..)| Message::Tool(tool));
    let piece = pieces(game)
        .into_iter()
        .find(|&(.., key)| key == letter)
        .map(|(symbol, ..)| Message::Piece(symbol));
    let axis =
        [('h', Axis::Across), ('v', Axis::Upright)].into_iter().find(|&(key, _)| key == letter);
    tool.or(piece)
        .or(axis.map(|(_, axis)| if shift { Message::Flip(axis) } else { Message::Mirror(axis) }))
}

impl Editor {
    pub(super) fn toolbox<'a>(&self, look: &'a Look) -> Element<'a, Message> {
        let tool = |(tool, name, key, tip): (Tool, &'static str, char, &str)| {
            let content = row![
                look.text(name).size(13.5).width(Fill),
                look.dim(key.to_ascii_uppercase().to_string())
            ];
            let button = look.clickable(content.align_y(Center).height(26), Message::Tool(tool));
            button.chosen(self.bench.tool == tool).padding([0, 8]).tip(tip).into()
        };
        let lattice = self.sheet.layout.lattice;
        let piece = |(symbol, name, key): (u8, &str, char)| {
            let picture = container(look.art(board::art(lattice, symbol), 28.0)).center(38);
            let tip = format!(
                "{} ({})",
                crate::app::words::sentence(name).trim_end_matches('.'),
                key.to_ascii_uppercase()
            );
            let button = look.clickable(picture, Message::Piece(symbol)).tip(tip);
            let ring = (self.bench.symbol == symbol).then(|| {
                container(look.art(Art::Outline(lattice, look.palette.text), 36.0)).center(38)
            });
            iced::widget::stack![button, ring].into()
        };
        let axes = [
            (Axis::Across, Icon::Across, "left to right", 'H'),
            (Axis::Upright, Icon::Upright, "top to bottom", 'V'),
        ];
        let mirrors = axes.map(|(axis, icon, way, key)| {
            let button = look.icon_button(
                icon,
                &format!("Mirror what you draw, {way} ({key})"),
                Message::Mirror(axis),
            );
            button.lit(self.bench.mirrors.contains(&axis)).small().wide().into()
        });
        let flips = axes.map(|(axis, icon, way, key)| {
            look.icon_button(icon, &format!("Flip it, {way} (Shift+{key})"), Message::Flip(axis))
                .small()
                .wide()
                .into()
        });
        let selected = self.bench.selection.is_some();
        let action =
            |label, key: &str, message| look.button(label, message).small().wide().tip(key);
        let lower = if self.bench.tool == Tool::Select {
            column![
                look.caption(if selected { "Selection" } else { "Whole board" }),
                row![
                    action("Cut", "Ctrl+X", Message::Cut).when(selected),
                    action("Copy", "As rows of letters (Ctrl+C)", Message::Copy)
                ]
                .spacing(4),
                row![
                    action("Paste", "Ctrl+V", Message::Paste),
                    action("Clear", "Delete", Message::Delete).when(selected)
                ]
                .spacing(4),
                look.caption("Flip"),
                row(flips).spacing(4),
            ]
        } else {
            column![
                look.caption("Piece"),
                row(pieces(self.level().game()).into_iter().map(piece)).spacing(2).wrap(),
                look.caption("Mirror"),
                row(mirrors).spacing(4),
            ]
        };
        let content =
            column![look.caption("Tool"), Column::with_children(TOOLS.map(tool)), lower.spacing(6)];
        look.panel(look.scrolling(content.spacing(6).padding(12)))
            .padding(0)
            .width(144)
            .height(Fill)
            .into()
    }
}
