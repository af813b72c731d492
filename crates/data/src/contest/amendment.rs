//! The records of a contest's journal. Every release must read all that any earlier one wrote.

use std::sync::Arc;

use repop_core::Digest;
use repop_core::level::Level;
use serde::{Deserialize, Serialize};

use super::{Filter, Plan, Round, Submission, Token, Totals};

/// Everything that changes a [`Contest`](super::Contest). A round is named by its place, from 0.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Amendment {
    /// Sets the contest's name.
    Rename(String),
    /// Makes these levels the only round. Only the release from before rounds wrote it.
    Levels(Vec<Level>),
    /// Inserts a round.
    AddRound {
        /// The place that it takes.
        place: usize,
        /// The round.
        round: Round,
    },
    /// Takes a round out. Its entries stay, and count again if their levels come back.
    RemoveRound(usize),
    /// Changes all of a round but its levels.
    Plan {
        /// The round's place.
        round: usize,
        /// What it now says.
        plan: Plan,
    },
    /// Inserts levels into a round.
    AddLevels {
        /// The round's place.
        round: usize,
        /// The place that the first of them takes in it.
        place: usize,
        /// They have no solutions.
        levels: Vec<Level>,
    },
    /// Takes out the levels with these ids.
    RemoveLevels(Vec<Digest>),
    /// Adds the submissions that the contest does not have yet.
    Enter(Vec<Arc<Submission>>),
    /// Excludes an entry from the ranking.
    Strike {
        /// The entry's id.
        entry: Digest,
        /// Shown beside the entry. It may be empty.
        reason: String,
    },
    /// Undoes the strike on the entry with this id.
    Restore(Digest),
    /// Counts the entries with these ids although they came late.
    Admit(Vec<Digest>),
    /// Makes these entries late again.
    Unadmit(Vec<Digest>),
    /// Counts two spellings of a name as one player.
    Merge {
        /// The spelling that disappears from the tables.
        name: String,
        /// The spelling that stays.
        into: String,
    },
    /// Makes this merged spelling a player of its own again.
    Unmerge(String),
    /// Sets which valid entries are ranked.
    Filter(Filter),
    /// Sets how the standings are added up.
    Totals(Totals),
    /// Sets the invitation. Any earlier one stops working.
    Invite(Token),
    /// Sets the address at which players reach the server, for links to start with.
    Address(String),
    /// Gives a player a token. Any that they had stops working.
    Player {
        /// The name that their entries count under.
        name: String,
        /// The token's hash.
        token: Digest,
    },
}

/// Why an amendment cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum Refusal {
    #[error("a contest is limited to 1,000 rounds and 1,000 levels")]
    TooManyLevels,
    #[error("a contest is limited to 250,000 entries")]
    TooManyEntries,
    #[error("a contest is limited to 100,000 players")]
    TooManyPlayers,
    #[error("a served contest's file is limited to 1 GiB")]
    TooLarge,
    #[error("there is no round {}", .0 + 1)]
    NoRound(usize),
    #[error("one of those levels is in round {} already, and a level can be in only one", .0 + 1)]
    InAnotherRound(usize),
    #[error("a round must close after it opens")]
    ClosesFirst,
    #[error("a name cannot be blank")]
    BlankName,
    #[error("a name is limited to 200 characters")]
    LongName,
    #[error("a note is limited to 2,000 characters")]
    LongNote,
    #[error("those are one name already")]
    SameName,
}
