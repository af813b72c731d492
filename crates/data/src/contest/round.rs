//! A round: some levels, and when they can be played.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use repop_core::Item;
use repop_core::level::{About, Level, MAX_NAME, MAX_NOTE, Pack};
use repop_core::text::{excerpt, shorten};
use serde::{Deserialize, Serialize};

use super::Refusal;

/// Levels that open and close together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Round {
    /// All but its levels.
    pub plan: Plan,
    /// They have no solutions, and none is in another round.
    pub levels: Vec<Level>,
}

/// What the organiser says about a round. Its keys are also those that players are sent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// If it is blank, the round goes by its number.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// For the players.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// Until then its levels are secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opens: Option<Timestamp>,
    /// The deadline. From then on an entry is late, and everyone's moves can be seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closes: Option<Timestamp>,
    /// Whether games that declare hints or the solver count.
    pub allow_help: bool,
}

/// Where a round stands at some time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It has not opened.
    Coming,
    /// It takes entries.
    Open,
    /// Its deadline has passed.
    Closed,
}

impl Plan {
    /// Where the round stands at `time`.
    pub fn phase(&self, time: Timestamp) -> Phase {
        if self.opens.is_some_and(|opens| time < opens) {
            Phase::Coming
        } else if self.closes.is_some_and(|closes| time >= closes) {
            Phase::Closed
        } else {
            Phase::Open
        }
    }

    /// Refuses what no round can have.
    pub fn check(&self) -> Result<(), Refusal> {
        if self.name.chars().nth(MAX_NAME).is_some() {
            Err(Refusal::LongName)
        } else if self.note.chars().nth(MAX_NOTE).is_some() {
            Err(Refusal::LongNote)
        } else if self.opens.zip(self.closes).is_some_and(|(opens, closes)| closes <= opens) {
            Err(Refusal::ClosesFirst)
        } else {
            Ok(())
        }
    }

    /// What the organiser should know, if this plan gives more time to a round that closed under `old`.
    pub fn warning(&self, old: &Self, now: Timestamp) -> Option<&'static str> {
        let is_later = self.closes.is_none() || self.closes > old.closes;
        (old.phase(now) == Phase::Closed && is_later).then_some(
            "the round had closed, so its games may have been watched and copied. Late entries from before the new deadline now count",
        )
    }

    /// What people call the round, if it is at `place` among the rounds.
    pub fn title(&self, place: usize) -> String {
        match self.name.trim() {
            "" => format!("Round {}", place + 1),
            name => excerpt(name),
        }
    }

    /// As in "Closes 31 Dec 2026, 20:00".
    pub fn status(&self, now: Timestamp) -> String {
        let (verb, time) = match self.phase(now) {
            Phase::Coming => ("Opens", self.opens),
            Phase::Open => ("Closes", self.closes),
            Phase::Closed => ("Closed", self.closes),
        };
        let dated = |time| format!("{verb} {}", local_time(time, "%-d %b %Y, %H:%M"));
        time.map_or("Open, with no deadline".to_owned(), dated)
    }
}

impl Round {
    /// The round with `levels` less their solutions, and less any repeats.
    pub fn new(plan: Plan, levels: &[Level]) -> Self {
        let mut round = Self { plan, levels: Vec::new() };
        round.insert(0, levels);
        round
    }

    /// Puts `levels` in at `place`. One that is here already stays where it is, and takes the new title.
    pub(super) fn insert(&mut self, place: usize, levels: &[Level]) {
        let later = self.levels.len().saturating_sub(place);
        for level in levels.iter().map(|level| level.clone().with_solution(None)) {
            match self.levels.iter().position(|old| old.id() == level.id()) {
                Some(place) => self.levels[place] = level,
                None => self.levels.insert(self.levels.len() - later, level),
            }
        }
    }

    /// What to give the players, under this `title`. `None` if there are no levels.
    pub(super) fn handout(&self, title: &str) -> Option<Item> {
        let deadline =
            |time| format!("Send your games by {}.", local_time(time, "%-d %b %Y, %H:%M %Z"));
        let note =
            format!("{}\n{}", self.plan.closes.map(deadline).unwrap_or_default(), self.plan.note);
        let about = About {
            note: shorten(note.trim(), MAX_NOTE),
            ..About::titled(shorten(title, MAX_NAME))
        };
        match &self.levels[..] {
            [level] if about.note.is_empty() => Some(Item::Level(level.clone())),
            levels => Pack::new(about, levels.to_vec()).ok().map(Item::Pack),
        }
    }
}

/// `time` where the user is, in this `form` of `strftime`.
pub fn local_time(time: Timestamp, form: &str) -> String {
    time.to_zoned_datetime(TimeZone::system()).strftime(form).to_string()
}

/// Text that is not a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a date and a time, such as 2027-01-31 20:00 or 2027-01-31T19:00:00Z")]
pub struct TimeError;

/// Reads RFC 3339, a local date and time, or `now`.
pub fn parse_time(text: &str) -> Result<Timestamp, TimeError> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if text.eq_ignore_ascii_case("now") {
        return Ok(Timestamp::now());
    }
    // A date alone could mean either end of that day, and a zone in brackets would be ignored.
    let local = text.parse::<DateTime>().ok().filter(|_| text.contains(':') && !text.contains('['));
    let zoned = local.and_then(|time| time.to_zoned_datetime(TimeZone::system()).ok());
    text.parse().ok().or(zoned.map(|time| time.timestamp())).ok_or(TimeError)
}
