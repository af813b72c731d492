//! The form for a round's name, times, note and rule on help.

use iced::widget::{Column, column, row};
use jiff::{SignedDuration, Timestamp};
use repop_data::contest::{Amendment, Phase, Plan, Round, local_time, parse_time};

use super::{Action, ContestScreen, Menu, Section, Update};
use crate::app::look::Look;
use crate::app::notices::Notice;
use crate::app::widget::focus::FIRST_FIELD;
use crate::app::words;

/// A deadline is often one of these many hours after the opening.
const LENGTHS: [(&str, i64); 3] =
    [("An hour later", 1), ("A day later", 24), ("A week later", 7 * 24)];

#[derive(Clone, Debug)]
pub(in crate::app) enum Message {
    Name(String),
    Opens(String),
    Closes(String),
    /// Close this many hours after the opening.
    Lasts(i64),
    Note(String),
    AllowHelp(bool),
    Done,
}

#[derive(Default)]
pub(super) struct RoundForm {
    /// Its times are those that the round had.
    plan: Plan,
    opens: String,
    closes: String,
    /// Why the last Done was refused.
    problem: Option<String>,
}

fn spelt(time: Option<Timestamp>) -> String {
    time.map(|time| local_time(time, "%Y-%m-%d %H:%M")).unwrap_or_default()
}

impl RoundForm {
    pub fn of(plan: &Plan) -> Self {
        Self {
            plan: plan.clone(),
            opens: spelt(plan.opens),
            closes: spelt(plan.closes),
            problem: None,
        }
    }

    fn read(&self) -> Result<Plan, String> {
        let time = |label, typed: &str, old| match typed.trim() {
            // The field shows no seconds, and must not round a deadline that was not touched.
            same if same == spelt(old) => Ok(old),
            "" => Ok(None),
            typed => parse_time(typed).map(Some).map_err(|cause| format!("{label}: {cause}")),
        };
        let plan = Plan {
            opens: time("Opens", &self.opens, self.plan.opens)?,
            closes: time("Deadline", &self.closes, self.plan.closes)?,
            ..self.plan.clone()
        };
        plan.check().map(|()| plan).map_err(|refusal| refusal.to_string())
    }

    pub fn view<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let field = |hint, value, message: fn(String) -> Message| {
            look.field(hint, value, message).on_submit(Message::Done)
        };
        let lasts =
            |(label, hours)| look.button(label, Message::Lasts(hours)).small().wide().into();
        let example = format!("At once, or such as {}", spelt(Some(Timestamp::now())));
        let closes = field("None", &self.closes, Message::Closes).id("deadline");
        column![
            look.labelled(
                "Name",
                field("Such as Week 1", &self.plan.name, Message::Name).id(FIRST_FIELD)
            ),
            look.labelled("Opens", field(&example, &self.opens, Message::Opens).id("opening")),
            look.labelled("Deadline", closes),
            look.labelled("", row(LENGTHS.map(lasts)).spacing(4)),
            look.labelled(
                "Note",
                field("For the players", &self.plan.note, Message::Note).id("note")
            ),
            look.labelled("Allow hints", look.switch(self.plan.allow_help, Message::AllowHelp)),
            look.dim("Times are local. Until it opens, a round's levels are secret."),
            self.problem.as_ref().map(|problem| look.problem(words::sentence(problem))),
            look.button("Done", Message::Done).primary().wide(),
        ]
    }
}

impl ContestScreen {
    pub(super) fn fill_in(&mut self, message: Message) -> Update {
        let form = &mut self.form;
        form.problem = None;
        match message {
            Message::Name(name) => form.plan.name = name,
            Message::Opens(typed) => form.opens = typed,
            Message::Closes(typed) => form.closes = typed,
            Message::Lasts(hours) => {
                let from = parse_time(&form.opens).unwrap_or_default().max(Timestamp::now());
                form.closes = spelt(from.checked_add(SignedDuration::from_hours(hours)).ok());
            }
            Message::Note(note) => form.plan.note = note,
            Message::AllowHelp(on) => form.plan.allow_help = on,
            Message::Done => match form.read() {
                Ok(plan) => return self.set_plan(plan),
                Err(problem) => form.problem = Some(problem),
            },
        }
        Update::none()
    }

    pub(super) fn hasten(&mut self, round: usize) -> Update {
        let Some(Round { plan, .. }) = self.rounds().get(round) else { return Update::none() };
        let (now, title) = (Timestamp::now(), self.title_of(Section::Round(round)));
        let (plan, state) = match plan.phase(now) {
            Phase::Coming => (Plan { opens: Some(now), ..plan.clone() }, "open"),
            Phase::Open => (Plan { closes: Some(now), ..plan.clone() }, "closed"),
            Phase::Closed => return Update::none(),
        };
        self.decide(Amendment::Plan { round, plan }, format!("{title} is {state}"))
    }

    /// A new round goes on to its levels.
    fn set_plan(&mut self, plan: Plan) -> Update {
        if let Some(Menu::Round(Some(round))) = self.menu.take() {
            // The form's own plan has the times that the round had.
            let warning = plan.warning(&self.form.plan, Timestamp::now());
            let tell = warning.map(|warning| Action::Tell(Notice::warning(warning)));
            return self.amend(Amendment::Plan { round, plan }, tell);
        }
        let place = self.rounds().len();
        let added = self.amend(Amendment::AddRound { place, round: Round::new(plan, &[]) }, None);
        added.and(self.show(Section::Round(place))).and(self.open_menu(Some(Menu::Levels)))
    }
}
