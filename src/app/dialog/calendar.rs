//! A month of daily boards, with the user's result on each. A click opens that day's board.

use iced::keyboard::key::Named;
use iced::widget::{Column, column, container, row, space};
use iced::{Center, Element, Fill};
use jiff::ToSpan;
use jiff::civil::Date;
use repop_core::daily::{Daily, Series};
use repop_core::play::{Credit, Seating};
use repop_core::text::counted;
use repop_data::library::Catalogue;
use repop_data::random::NewBoard;

use super::Action;
use crate::app::controls::Tone;
use crate::app::keys::{Key, Press};
use crate::app::opening::Target;
use crate::app::shared::{Shared, today};
use crate::app::words;

const DAY_HEIGHT: f32 = 56.0;
const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

#[derive(Clone, Copy, Debug)]
pub(in crate::app) enum Message {
    Series(Series),
    /// Go this many months on.
    Turn(i8),
    Open(Date),
}

pub(in crate::app) struct Calendar {
    series: Series,
    /// The first day of the month in sight.
    month: Date,
}

/// Six weeks from Monday to Sunday, with each day of `month` in its place.
fn weeks(month: Date) -> [[Option<Date>; 7]; 6] {
    let before = month.weekday().to_monday_zero_offset() as usize;
    let days = month.series(1.day()).take(month.days_in_month() as usize);
    let mut places = std::iter::repeat_n(None, before).chain(days.map(Some));
    [(); 6].map(|()| [(); 7].map(|()| places.next().flatten()))
}

impl Calendar {
    /// If the last game was of a daily board, the calendar opens where that one is.
    pub fn new(catalogue: &Catalogue) -> Self {
        let last = catalogue.games.first().and_then(|game| Daily::of(&game.item.level));
        let Daily { series, date } =
            last.unwrap_or(Daily { series: Series::SameGame, date: today() });
        Self { series, month: date.min(today()).first_of_month() }
    }

    pub fn shortcut(press: Press) -> Option<Message> {
        match press.key {
            Key::Named(Named::PageUp | Named::ArrowLeft) => Some(Message::Turn(-1)),
            Key::Named(Named::PageDown | Named::ArrowRight) => Some(Message::Turn(1)),
            _ => None,
        }
    }

    pub fn update(&mut self, message: Message) -> Option<Action> {
        match message {
            Message::Series(series) => self.series = series,
            Message::Turn(months) => {
                self.month =
                    self.month.saturating_add(months.months()).min(today().first_of_month());
            }
            Message::Open(date) => {
                let board = NewBoard::Daily(Daily { series: self.series, date });
                return Some(Action::Open(Target::Made(board, Seating::Solo)));
            }
        }
        None
    }

    pub fn view<'a>(&'a self, shared: &'a Shared) -> Column<'a, Message> {
        let (look, today) = (&shared.look, today());
        let day = |date: Option<Date>| match date {
            Some(date) => self.day(date, today, shared),
            None => space().width(Fill).height(DAY_HEIGHT).into(),
        };
        let weekday = |name| container(look.caption(name)).center_x(Fill).into();
        let weeks = weeks(self.month).map(|week| row(week.map(day)).spacing(4).into());
        let streak = shared.catalogue.streak(self.series, today).current;
        let top = row![
            look.choice(Series::ALL.map(|it| (it, it.title())), self.series, Message::Series)
                .width(350),
            container(look.strong(self.month.strftime("%B %Y").to_string(), 15.0)).center_x(Fill),
            look.button("Earlier", Message::Turn(-1)).small().tip("Page Up"),
            look.button("Later", Message::Turn(1))
                .small()
                .when(self.month < today.first_of_month())
                .tip("Page Down"),
        ];
        column![
            top.spacing(4).align_y(Center),
            column![row(WEEKDAYS.map(weekday)).spacing(4)].extend(weeks).spacing(4),
            look.dim(format!(
                "Your streak is {}. A past day's board earns its stars, and adds nothing to a streak.",
                counted(streak, "day")
            )),
        ]
    }

    fn day<'a>(&self, date: Date, today: Date, shared: &'a Shared) -> Element<'a, Message> {
        let look = &shared.look;
        let best = shared.catalogue.best_daily(Daily { series: self.series, date });
        let ink = if date > today { look.palette.dim } else { look.palette.text };
        let stars = best.filter(|best| best.credit == Credit::Full);
        let result = match best {
            Some(best) if stars.is_some() => words::standing(&best.level, &best.scores, best.moves),
            Some(_) => "With help".to_owned(),
            None if date == today => "Today".to_owned(),
            None => String::new(),
        };
        let content = column![
            row![
                look.inked(date.day().to_string(), 14.0, ink).width(Fill),
                stars.map(|best| look.stars(best.stars(), 12.0))
            ]
            .align_y(Center),
            look.detail(result),
        ];
        let content = container(content.spacing(4)).padding([6, 8]).height(DAY_HEIGHT);
        look.clickable(content, Message::Open(date))
            .tone(Tone::Usual)
            .when(date <= today)
            .wide()
            .into()
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_month_that_starts_on_a_sunday_takes_six_weeks() {
        let days = weeks(date(2026, 11, 1)).map(|week| week.map(|day| day.map_or(0, Date::day)));
        assert_eq!([days[0], days[5]], [[0, 0, 0, 0, 0, 0, 1], [30, 0, 0, 0, 0, 0, 0]]);
    }
}
