//! The codes that the page gives back.

use repop_core::level::Level;
use repop_core::text::{grouped, out_of};
use serde::Serialize;

use crate::record::Record;
use crate::table::Table;

/// What Share shows.
#[derive(Serialize)]
pub struct Offers {
    /// Whether the codes carry the player's name.
    signed: bool,
    game: Option<Offer>,
    best: Option<Offer>,
    study: Option<Offer>,
}

#[derive(Serialize)]
pub struct Offer {
    pub title: &'static str,
    pub summary: String,
    /// What the player should know before sending it.
    pub advice: String,
    /// One code or several. It is empty while there is nothing to send.
    pub text: String,
}

pub fn offers(levels: &[Level], table: Option<&Table>, name: &str) -> Offers {
    let signed = table.is_none_or(Table::is_own);
    let game = table.and_then(|table| table.game_offer(name));
    let best = best(levels, name).filter(|best| {
        let is_other = game.as_ref().is_some_and(|game| game.text != best.text);
        signed && (levels.len() > 1 || is_other && !best.text.is_empty())
    });
    Offers { signed, game, best, study: table.and_then(Table::study_offer) }
}

/// The player's best game of each of `levels`.
fn best(levels: &[Level], name: &str) -> Option<Offer> {
    let records = Vec::from_iter(levels.iter().map(Record::of));
    let games = Vec::from_iter(records.iter().filter_map(Record::highest));
    // In standings, a level never takes points away.
    let total = grouped(games.iter().map(|game| game.end.score().max(0)).sum());
    let summary = match games.len() {
        0 => "Finish a level, and its code will be here.".to_owned(),
        _ if levels.len() == 1 => crate::table::result(&games[0].played, &games[0].end),
        count => format!("{} levels finished · {total} in all", out_of(count, levels.len())),
    };
    let codes = Vec::from_iter(games.iter().map(|game| game.played.clone().by(name).code()));
    let title = if levels.len() > 1 { "My best of every level" } else { "My best game" };
    let offer = Offer { title, summary, advice: String::new(), text: codes.join("\n\n") };
    (!levels.is_empty()).then_some(offer)
}
