//! The rules in brief, and every key.

use iced::Fill;
use iced::widget::{Column, column, row};

use crate::app::keys::spelt;
use crate::app::look::Look;

type Keys = (&'static str, &'static [(&'static str, &'static str)]);

const ANYWHERE: Keys = (
    "Anywhere",
    &[
        ("Tab", "Next control"),
        ("Enter", "Press it"),
        ("Esc", "Close, or go back"),
        ("Ctrl+Z, Y", "Undo, redo"),
        ("Ctrl+O", "Open a file"),
        ("Ctrl+L", "Open a typed path"),
        ("Ctrl+V", "Open a pasted code"),
        ("Ctrl+S", "Save a file"),
        ("Ctrl+Shift+S", "Share"),
        ("Ctrl+N", "New level"),
        ("Ctrl+R", "Random game"),
        ("Ctrl+,", "Settings"),
        ("S", "Mute, outside the editor"),
        ("1 to 4", "The home screen's tabs"),
        ("Ctrl+F", "Search the library"),
    ],
);

const PACK: Keys = (
    "In a pack",
    &[
        ("Arrows", "Choose; move with Shift"),
        ("Enter, T", "Edit, play"),
        ("A, Delete", "Add, take out"),
    ],
);

const PLAYING: Keys = (
    "Playing",
    &[
        ("Arrows", "Move the cursor"),
        ("Left, Right", "Aim; finely with Shift"),
        ("Space", "Pop, or shoot"),
        ("Up", "Swap the bubbles"),
        ("Page Up, Down", "Step through moves"),
        ("Home, End", "First, last move"),
        ("P", "Play or pause"),
        ("-, +", "Slower, faster"),
        ("Z, Shift+Z", "Zoom in, out"),
        ("U, Shift+U", "Look up, down a tall field"),
        ("Enter", "Go on, after the end"),
        ("R", "Restart"),
        ("B", "Best line"),
        ("Delete", "Delete this line"),
        ("H", "Hint"),
        ("F", "Finish for me"),
        ("V", "Review"),
        ("C", "Compare"),
        ("N, [, ]", "Note; last, next note"),
        ("M", "More, and players"),
    ],
);

const EDITING: Keys = (
    "Editing",
    &[
        ("B E F L R I C S", "Tools"),
        ("1 to 9", "Colours"),
        ("W, U", "Wall, random colours"),
        ("D, K, Z", "Gem, crate, ice"),
        ("X, A, O", "Stone, rainbow, bomb"),
        ("Arrows", "Move; draw with Shift"),
        ("Space", "Paint, start or finish"),
        ("H, V", "Mirror; flip with Shift"),
        ("Ctrl+A", "Select all"),
        ("Ctrl+X, C, V", "Cut, copy, paste"),
        ("Enter, Esc", "Put it down, back"),
        ("Delete", "Clear"),
        ("N, M", "Insert a row, a column; delete with Shift"),
        ("Q", "Try an aim"),
        ("-, +, 0", "Zoom out, in, to fit"),
        ("G", "Generate"),
        ("T", "Test play"),
        ("Page Up, Down", "Next level of its pack"),
    ],
);

pub(super) fn view<'a, Message: 'a>(look: &'a Look) -> Column<'a, Message> {
    let game =
        |title, rules| column![look.strong(title, 14.0), look.dim(rules)].spacing(2).width(Fill);
    let table = |(title, keys): Keys| {
        let line = |&(key, does): &(&str, &'static str)| {
            row![look.text(spelt(key)).size(12.5).width(102), look.dim(does)].into()
        };
        column![look.caption(title)].extend(keys.iter().map(line)).spacing(3).width(Fill)
    };
    column![
        row![
            game("SameGame", "Pop a group of one colour. By the standard rules, tiles fall, empty columns close to the left, large groups score far more, and clearing the board earns a bonus."),
            game("Bubble Shooter", "Join three of a colour to pop them. What no longer hangs from the ceiling falls, for double points. Clear the colours before they cross the line."),
        ]
        .spacing(24),
        look.rule(),
        row![column![table(ANYWHERE), table(PACK)].spacing(8), table(PLAYING), table(EDITING)].spacing(14),
    ]
}
