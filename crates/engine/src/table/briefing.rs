//! What a player is told about a level: its goal, how to move, and the pieces that are new to them.

use repop_core::board::Piece;
use repop_core::level::Rules;
use repop_core::words;
use repop_picture::Art;
use serde::Serialize;

use super::{Role, Table, result};
use crate::drawing::Gallery;
use crate::host;
use crate::menu::paragraphs;

#[derive(Serialize)]
pub struct Briefing {
    /// The goal, or whose replay it is.
    lead: String,
    note: String,
    /// How the rules differ from the usual ones.
    twists: String,
    /// How to move with a finger and with a mouse, until the player has.
    how: Option<[String; 2]>,
    pieces: Vec<Figure>,
}

/// Words beside a sprite.
#[derive(Serialize)]
pub struct Figure {
    pub art: usize,
    pub text: String,
}

impl Table {
    /// Each kind of special piece on the level, as it first appears there, with what it does.
    fn specials(&self) -> Vec<(Piece, &'static str)> {
        let board = self.level().drawn_board();
        let specials = self.level().game().specials().iter().filter_map(|special| {
            let mut pieces = board.pieces().map(|(_, piece)| piece);
            Some((pieces.find(|piece| piece.name() == special.piece.name())?, special.help))
        });
        specials.collect()
    }

    /// The key of the pieces that the player has met in this game. It is empty until their first move.
    fn met_key(&self) -> String {
        format!("met {}", self.level().game())
    }

    pub(super) fn introduce(&mut self) {
        let met = host::recall(&self.met_key());
        let pieces = self.specials().into_iter().map(|(piece, _)| piece);
        self.new_pieces =
            pieces.filter(|piece| !met.lines().any(|it| it == piece.name())).collect();
        self.is_novice = met.is_empty();
    }

    /// Notes that the player has read the briefing. A move leaves it on show, so that the board stays put.
    pub(super) fn note_met(&self) {
        let met = host::recall(&self.met_key());
        let names = ["colour"].into_iter().chain(self.new_pieces.iter().map(|piece| piece.name()));
        let new = names.filter(|&name| !met.lines().any(|it| it == name));
        let new: String = new.map(|name| format!("{name}\n")).collect();
        if !new.is_empty() {
            host::keep(&self.met_key(), &(met + &new));
        }
    }

    fn figures(&self, gallery: &mut Gallery, wanted: impl Fn(&Piece) -> bool) -> Vec<Figure> {
        let lattice = self.play.state().board().layout().lattice;
        let figure = |(piece, help): (Piece, _)| Figure {
            art: gallery.number(Art::Piece(lattice, piece)),
            text: words::sentence(format!("{}: {help}", piece.name())),
        };
        self.specials().into_iter().filter(|(piece, _)| wanted(piece)).map(figure).collect()
    }

    /// What each special piece of the level does.
    pub fn legend(&self, gallery: &mut Gallery) -> Vec<Figure> {
        self.figures(gallery, |_| true)
    }

    pub(super) fn briefing(&self, gallery: &mut Gallery) -> Briefing {
        let (lead, note) = match &self.role {
            Role::Own(_) => (words::goal(self.level()), paragraphs(self.level().note())),
            Role::Replay(played) => {
                let end = self.play.history().state_at(self.play.tip());
                let players = words::players(played.players());
                (format!("{players}: {}", result(played, &end)), String::new())
            }
            Role::Study => ("A study.".to_owned(), "Step through it with Next.".to_owned()),
        };
        let how = match self.level().rules() {
            Rules::SameGame(rules) => {
                ["Tap", "Click"].map(|verb| format!("{verb} {}.", words::poppable(rules)))
            }
            Rules::Bubble(_) => {
                ["Drag to aim, and lift to shoot.", "Point to aim, and click to shoot."]
                    .map(str::to_owned)
            }
            _ => unreachable!(),
        };
        let pieces = self.figures(gallery, |piece| self.new_pieces.contains(piece));
        let twists = words::twists(self.level().rules()).join(" ");
        Briefing { lead, note, twists, how: self.is_novice.then_some(how), pieces }
    }
}
