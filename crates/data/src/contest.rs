//! A contest: many people's replays, verified and ranked.
//!
//! [`Entry`] is what verifying showed, [`Terms`] is what the organiser decided, and [`Results`] is
//! worked out from those two. A [`Contest`] keeps both; `repop rank` on loose files keeps nothing.

mod amendment;
mod copies;
mod entry;
mod gather;
mod intake;
mod kept;
mod leaders;
mod names;
mod published;
mod ranking;
mod round;
mod scoreboard;
mod spreadsheet;
mod standings;
mod submission;
mod terms;
mod token;

pub use amendment::{Amendment, Refusal};
pub use entry::{Entry, Exclusion};
pub use gather::{Gathered, Progress, gather};
pub use intake::{Addition, entries};
pub use kept::Contest;
pub use leaders::Leaders;
pub use names::{player_name, shown_name};
pub use published::Tables;
pub use ranking::{LeftOut, Ranking, Results, Row};
pub use round::{Phase, Plan, Round, TimeError, local_time, parse_time};
pub use standings::{Standing, Totals};
pub use submission::Submission;
pub use terms::{Filter, Terms};
pub use token::Token;

/// The rank of each of these merits, which come best first. Ties go 1, 2, 2, 4.
fn ranks<T: PartialEq>(merits: impl Iterator<Item = T>) -> Vec<usize> {
    let mut above = None;
    let rank = |(merit, place)| {
        let tie = above.take().filter(|(better, _)| *better == merit);
        above.insert(tie.unwrap_or((merit, place))).1
    };
    merits.zip(1..).map(rank).collect()
}

#[cfg(test)]
mod tests;
