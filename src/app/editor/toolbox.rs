//! The tools, the pieces and the mirrors, each with its key.

use iced::widget::{Column, Row, column, container, row, stack};
use iced::{Center, Element, Fill};
use repop_core::board::{Colour, EMPTY, Piece, WALL};
use repop_core::text::counted;
use repop_data::design::{Axis, Strip, Tool};
use repop_picture::{Art, Icon};
use repop_solve::generate::BLANK;

use super::{Editor, Message, scene};
use crate::app::look::Look;
use crate::app::words;

pub(super) struct ToolButton {
    pub tool: Tool,
    name: &'static str,
    icon: Icon,
    pub key: char,
    help: &'static str,
}

const fn tool(
    tool: Tool,
    name: &'static str,
    icon: Icon,
    key: char,
    help: &'static str,
) -> ToolButton {
    ToolButton { tool, name, icon, key, help }
}

pub(super) const TOOLS: [ToolButton; 8] = [
    tool(Tool::Paint, "Paint", Icon::Pencil, 'b', "drag; a right-click erases"),
    tool(Tool::Erase, "Erase", Icon::Eraser, 'e', "drag"),
    tool(Tool::Fill, "Fill", Icon::Drop, 'f', "all the like cells that touch"),
    tool(Tool::Line, "Line", Icon::Line, 'l', "drag from one end to the other"),
    tool(Tool::Rectangle, "Rectangle", Icon::Rectangle, 'r', "drag from corner to corner"),
    tool(Tool::Pick, "Pick", Icon::Dropper, 'i', "take a piece from the board"),
    tool(Tool::Replace, "Replace", Icon::Exchange, 'c', "every cell like the one you click"),
    tool(Tool::Select, "Select", Icon::Corners, 's', "drag a box, then move it"),
];
pub(super) const AIM_KEY: char = 'q';
pub(super) const RANDOM_KEY: char = 'u';
pub(super) const AXES: [(Axis, Icon, &str, char); 2] = [
    (Axis::Across, Icon::Across, "left to right", 'h'),
    (Axis::Upright, Icon::Upright, "top to bottom", 'v'),
];
pub(super) const STRIPS: [(Strip, char); 2] = [(Strip::Row, 'n'), (Strip::Column, 'm')];

/// The side of a tool's or a piece's button. Three fill a line.
const BUTTON: f32 = 38.0;

/// Something to draw with.
pub(super) struct Swatch {
    pub symbol: u8,
    help: String,
    pub key: char,
    /// How many are on the sheet.
    count: usize,
}

fn key_of(piece: Piece) -> char {
    match piece {
        Piece::Coloured(colour) => char::from(b'1' + colour.index() as u8),
        Piece::Gem => 'd',
        Piece::Crate => 'k',
        Piece::Ice(_) => 'z',
        Piece::Stone => 'x',
        Piece::Rainbow => 'a',
        Piece::Bomb => 'o',
        _ => unreachable!(),
    }
}

impl Editor {
    /// The colours, and then all else that the game has. Ice has the colour that is in hand.
    pub(super) fn swatches(&self) -> Vec<Swatch> {
        let (game, counts) = (self.level().game(), self.sheet.counts());
        let count = |piece: Piece| counts[usize::from(piece.byte())];
        let colours = Colour::ALL.iter().map(|&colour| Swatch {
            symbol: colour.byte(),
            help: colour.name().to_owned(),
            key: key_of(Piece::Coloured(colour)),
            count: count(Piece::Coloured(colour)) + count(Piece::Ice(colour)),
        });
        let held = Piece::from_byte(self.bench.symbol).and_then(Piece::colour);
        let specials = game.specials().iter().map(|special| {
            let (piece, count) = match special.piece {
                Piece::Ice(usual) => {
                    let frozen = Colour::ALL.iter().map(|&colour| count(Piece::Ice(colour)));
                    (Piece::Ice(held.unwrap_or(usual)), frozen.sum())
                }
                piece => (piece, count(piece)),
            };
            let help = format!("{}: {}", piece.name(), special.help);
            Swatch { symbol: piece.byte(), help, key: key_of(piece), count }
        });
        let wall = game.allows(WALL.into()).then(|| Swatch {
            symbol: WALL,
            help: "wall: no cell is there".to_owned(),
            key: 'w',
            count: counts[usize::from(WALL)],
        });
        colours.chain(wall).chain(specials).collect()
    }

    pub(super) fn toolbox<'a>(&self, look: &'a Look) -> Element<'a, Message> {
        let button = |icon, tip: String, message, on| {
            look.icon_button(icon, &tip, message).chosen(on).lit(on).width(BUTTON).padding(0)
        };
        let in_hand = TOOLS.iter().find(|it| it.tool == self.bench.tool && self.aim.is_none());
        let tools = TOOLS.iter().map(|it| {
            let tip = format!("{} ({}): {}", it.name, it.key.to_ascii_uppercase(), it.help);
            let on = in_hand.is_some_and(|held| held.tool == it.tool);
            button(it.icon, tip, Message::Tool(it.tool), on)
        });
        let aim = self.setting.depth().map(|_| {
            let tip = format!("Aim ({}): try the first shot", AIM_KEY.to_ascii_uppercase());
            button(Icon::Target, tip, Message::TryAim, self.aim.is_some())
                .when(self.setting.has_moves())
        });
        let lower = match in_hand.map(|it| it.tool) {
            Some(Tool::Select) => self.selection_tools(look),
            _ => self.pieces(look),
        };
        let content = column![
            look.caption(&format!("Tool: {}", in_hand.map_or("Aim", |it| it.name))),
            row(tools.chain(aim).map(Element::from)).spacing(2).wrap(),
            lower.spacing(6)
        ];
        let content = look.scrolling(content.spacing(6).padding(12));
        look.panel(content).padding(0).width(144).height(Fill).into()
    }

    fn pieces<'a>(&self, look: &'a Look) -> Column<'a, Message> {
        let lattice = self.sheet.layout.lattice;
        let ring = |symbol| {
            let ring = look.art(Art::Outline(lattice, look.palette.text), 36.0);
            (self.bench.symbol == symbol).then(|| container(ring).center(BUTTON))
        };
        let sample = |pair: &[Colour]| {
            row(pair.iter().map(|it| look.art(scene::art(lattice, it.byte()), 14.0).into())).into()
        };
        let samples = container(column(Colour::ALL[..4].chunks(2).map(sample))).center(BUTTON);
        let tip = format!("Random colours ({})", RANDOM_KEY.to_ascii_uppercase());
        let random = look.clickable(samples.id("random colours"), Message::RandomBrush).tip(tip);
        let colours = (self.bench.symbol == BLANK).then(|| self.random_colours(look));
        let random = row![stack![random, ring(BLANK)], colours];
        let swatches = self.swatches().into_iter();
        let swatch = |Swatch { symbol, help, key, count }| {
            let picture = container(look.art(scene::art(lattice, symbol), 28.0)).center(BUTTON);
            let help = words::sentence(help);
            let tip = format!("{} ({})", help.trim_end_matches('.'), key.to_ascii_uppercase());
            let button = look.clickable(picture, Message::Piece(symbol)).tip(tip);
            let button = stack![button, ring(symbol)];
            let count = if count == 0 { String::new() } else { count.to_string() };
            let count = look.dim(count).size(10.5).line_height(1.0).height(11);
            column![button, count].align_x(Center).into()
        };
        let mirrors = AXES.map(|(axis, icon, way, key)| {
            let tip = format!("Mirror what you draw, {way} ({})", key.to_ascii_uppercase());
            let button = look.icon_button(icon, &tip, Message::Mirror(axis));
            button.lit(self.bench.mirrors.contains(&axis)).small().wide().into()
        });
        column![
            look.caption("Piece"),
            column![row(swatches.map(swatch)).spacing(2).wrap(), random.align_y(Center)],
            look.caption("Mirror"),
            row(mirrors).spacing(4),
        ]
    }

    /// How many colours the random brush has.
    fn random_colours<'a>(&self, look: &'a Look) -> Row<'a, Message> {
        let colours = self.bench.colours;
        let step = |icon, tip, to| {
            let button = look.tool(icon, tip, Message::RandomColours(to)).padding([0, 4]);
            button.when((2..=Colour::ALL.len()).contains(&to))
        };
        row![
            step(Icon::Minus, "Fewer colours", colours - 1),
            look.text(colours.to_string()).width(Fill).center(),
            step(Icon::Plus, "More colours. Those on the board come first", colours + 1),
        ]
        .align_y(Center)
    }

    /// A button for each kind of cell on the sheet, which selects all of them.
    fn kinds<'a>(&self, look: &'a Look) -> Element<'a, Message> {
        let counts = self.sheet.counts();
        let drawn = (0..=127).filter(|&symbol| symbol != EMPTY && counts[usize::from(symbol)] > 0);
        let kind = |symbol: u8| {
            let name = Piece::from_byte(symbol).map_or("wall".into(), |it| it.name().to_string());
            let picture = container(look.art(scene::art(self.sheet.layout.lattice, symbol), 20.0));
            let button =
                look.clickable(picture.id(format!("every {name}")), Message::SelectAlike(symbol));
            button.padding(2).tip(format!("Select every {name} cell")).into()
        };
        row(drawn.map(kind)).wrap().into()
    }

    fn selection_tools<'a>(&self, look: &'a Look) -> Column<'a, Message> {
        let selection = self.bench.selection();
        let selected = selection.is_some();
        let action =
            |label, tip: &str, message| look.button(label, message).small().wide().tip(tip);
        let flips = AXES.map(|(axis, icon, way, key)| {
            let tip = format!("Flip it, {way} (Shift+{})", key.to_ascii_uppercase());
            look.icon_button(icon, &tip, Message::Flip(axis)).small().wide().into()
        });
        let splices = STRIPS.map(|(strip, key)| -> Element<'a, Message> {
            let count = selection.map_or(1, |it| strip.count(it, self.sheet.layout.lattice));
            let (what, key) = (counted(count, strip.name()), key.to_ascii_uppercase());
            let insert = format!("Insert {what} before the selection ({key})");
            let delete = format!("Delete the selection's {what} (Shift+{key})");
            let buttons = row![
                action("Insert", &insert, Message::Insert(strip)).when(selected),
                action("Delete", &delete, Message::Remove(strip)).when(selected)
            ];
            let caption = look.caption(&format!("{}s", strip.name()));
            column![caption, buttons.spacing(4)].spacing(6).into()
        });
        let pair = |one, other| -> Row<'a, Message> { row![one, other].spacing(4) };
        column![
            look.caption("Select all of"),
            self.kinds(look),
            look.caption(if selected { "Selection" } else { "Whole board" }),
            pair(
                action("Cut", "Ctrl+X", Message::Cut).when(selected),
                action("Copy", "As rows of letters (Ctrl+C)", Message::Copy)
            ),
            pair(
                action("Paste", "Ctrl+V", Message::Paste),
                action("Clear", "Delete", Message::Delete).when(selected)
            ),
            row(flips).spacing(4),
            action("Put down", "Enter, or a click outside it. Esc puts it back", Message::PutDown)
                .when(selected),
        ]
        .extend(splices)
    }
}
