//! The game screen as a whole: its bar, the board, and the controls under it.

use iced::widget::{column, container, row, stack};
use iced::{Center, Element, Shrink};
use repop_core::play::Seating;
use repop_core::text::out_of;
use repop_picture::Icon;

use super::ending::CardPlace;
use super::menu::Menu;
use super::playback::{self, SPEEDS};
use super::solver::Question;
use super::{Action, GameScreen, Message, Role};
use crate::app::look::Look;
use crate::app::opening::Target;
use crate::app::parts::{GAP, Page};
use crate::app::shared::Shared;
use crate::app::words;

impl GameScreen {
    /// `back` names the screen that the Back button returns to.
    pub(in crate::app) fn view<'a>(&'a self, back: &str, shared: &'a Shared) -> Page<'a, Message> {
        let (look, level) = (&shared.look, self.level(shared));
        let hint = look.button("Hint", Message::Consult(Question::Hint));
        let hint = hint.when(Question::Hint.suits(&self.play));
        let edit =
            look.button("Edit level", Target::Editor(level.clone(), self.origin.clone()).into());
        let (label, save, tip) = match self.play.is_study() {
            true => ("Save study", Action::SaveStudy, "Save every line and note (Ctrl+S)"),
            false => ("Save replay", Action::Save, "Save this line as a file (Ctrl+S)"),
        };
        let leaving = match self.role {
            Role::Own => "Go back; the game is kept (Esc)",
            Role::Test => "End the test (Esc)",
        };
        let title = self.play.heading().map_or(level.title(), |study| study.title_on(level));
        let bar = row![
            look.back(back, leaving, Action::Back.into()),
            look.titled(words::or(title, "Untitled"), self.subtitle(shared)).padding([0, 8]),
            hint.tip("Show the best move. It is declared, and this line then earns no stars (H)"),
            (self.role == Role::Own).then_some(edit),
            look.button(label, save.into()).tip(tip),
            look.button("Share", Action::Share.into())
                .primary()
                .tip("Copy a code, or save a picture (Ctrl+C)"),
            look.icon_button(Icon::More, "More (M)", Message::Menu(Some(Menu::More))),
        ];
        let card = self.end_card(CardPlace::Board, shared);
        let boards = stack![self.boards(self.stage(shared), look), card];
        let board = look.busy_panel(column![self.status(shared), boards].spacing(6).padding(GAP));
        let left = column![board, self.transport(look)].spacing(GAP);
        let mut page = Page::new(bar, row![left, self.side(shared)].spacing(GAP).padding(GAP));
        page.menu = self.menu(shared);
        page
    }

    fn subtitle(&self, shared: &Shared) -> String {
        let level = self.level(shared);
        let place = shared.catalogue.place(level, &self.origin);
        let opened = self.play.opened_at(self.play.tip()).or(self.play.watched());
        let parts = [
            self.play.heading().map(|study| words::study_byline(study, level)),
            Some(level.game().title().to_owned()),
            (self.role == Role::Test).then(|| "test play".to_owned()),
            opened.map(|it| {
                format!(
                    "replay by {}",
                    words::players_of(it.replay.players(), it.mine, shared.settings.own_name())
                )
            }),
            place.map(|(list, index)| format!("level {}", out_of(index + 1, list.cards.len()))),
            (self.play.seating() == Seating::Pair).then(|| "two players".to_owned()),
            (!level.author().is_empty())
                .then(|| format!("level by {}", words::or(level.author(), ""))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    fn transport<'a>(&'a self, look: &'a Look) -> Element<'a, Message> {
        let history = self.play.history();
        let (at, last) = (history.depth(history.cursor()), history.depth(self.play.tip()));
        let (icon, tip) = if self.playback.is_on() {
            (Icon::Pause, "Pause (P)")
        } else {
            (Icon::Play, "Play this line (P)")
        };
        let speed = look.button(SPEEDS[self.playback.speed].1, Message::Menu(Some(Menu::Pace)));
        let clock =
            self.play.clock().map(|times| look.dim(times.map(words::clock).join(" / ")).size(11));
        let controls = row![
            look.button("Undo", Message::Undo)
                .when(self.play.undo_target().is_some())
                .tip("Ctrl+Z"),
            look.button("Redo", Message::Redo).when(history.next().is_some()).tip("Ctrl+Y"),
            look.button("Restart", Message::Restart)
                .when(at > 0)
                .tip("Go to the start, and keep every line (R)"),
            look.icon_button(icon, tip, Message::Playback(playback::Message::Toggle))
                .when(last > 0),
            container(look.slider(last as u32, at as u32, Message::Scrub)).padding([0, 6]),
            column![look.dim(self.play.place()), clock].align_x(Center),
            speed.width(44).tip("Speed and pace (- and +)"),
        ];
        let controls = column![controls.spacing(6).align_y(Center)].padding(9);
        look.busy_panel(controls).height(Shrink).into()
    }
}
