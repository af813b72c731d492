//! Brings a screen or a dialog to the front, and closes what that replaces.

use std::sync::Arc;

use iced::Task;
use repop_core::Item;
use repop_core::level::Pack;
use repop_core::play::{self, Play};
use repop_core::replay::Replay;
use repop_core::text::counted;
use repop_data::contest::Contest;
use repop_data::library::{Arrival, OpenPack, Origin, PackEdit, Slot};
use repop_data::store::{Journal, OpenContest};

use super::contest::{self, ContestScreen};
use super::dialog::{BestGames, Dialog, Generate, ImportForm, NameForm, NewerPack, Share, Trash};
use super::editor::Editor;
use super::game::{self, GameScreen, Role};
use super::notices::Notice;
use super::opening::{Opened, Target};
use super::pack::{self, PackScreen};
use super::routes::{to_contest, to_editor, to_game, to_pack};
use super::transfer::{Export, Purpose};
use super::widget::focus;
use super::work::Ticket;
use super::{App, Message, Standard, Undo, words};

impl App {
    pub(super) fn open(&mut self, target: Target) -> Task<Message> {
        self.open_and_tell(target, Vec::new())
    }

    fn open_and_tell(&mut self, target: Target, notices: Vec<Notice>) -> Task<Message> {
        // The opener would keep only the last of several files that are dropped together.
        if let Target::Path(Purpose::Entries | Purpose::EntriesFolder, path) = target {
            return Task::done(to_contest(contest::Message::AddPath(path)));
        }
        let target = target.shortened(&self.shared.catalogue);
        self.screens.make_way(&target);
        let (library, known) = (self.shared.library.clone(), Arc::clone(&self.shared.catalogue));
        let editing = self.screens.editor.as_ref().map(|editor| editor.level().game());
        let waiting = target.progress().map(|news| self.tell(Notice::news(news)));
        let opened =
            self.opener.open(target, library, known, editing, notices).map(Message::Opened);
        Task::batch(waiting.into_iter().chain([opened]))
    }

    pub(super) fn opened(&mut self, ticket: Ticket) -> Task<Message> {
        let mut report = self.opener.finish(ticket).unwrap_or_default();
        let shown = report.opened.map(|opened| match opened {
            Opened::Game(play, origin) => self.show_game(*play, Role::Own, origin),
            Opened::Editor(design, origin) => {
                let (editor, update) = Editor::new(*design, origin);
                (self.screens.editor, self.screens.game, self.dialog) = (Some(editor), None, None);
                self.notices.withdraw_all();
                let started = self.carry_out(update, to_editor, Self::for_editor);
                // The editor finds the levels beside its own in the catalogue.
                Task::batch([started, focus::shift(0), self.recatalogue()])
            }
            Opened::Level(level) => {
                let (game, notices) =
                    (Target::solo(level, Origin::Outside), std::mem::take(&mut report.notices));
                Task::batch([self.recatalogue(), self.open_and_tell(game, notices)])
            }
            Opened::Import(pending) => {
                self.open_dialog(Dialog::Import(ImportForm::new(*pending).into()))
            }
            Opened::Pack(pack, arrival) => self.show_arrival(pack, arrival),
            Opened::PackToEdit(pack) => self.show_pack(*pack),
            Opened::Trash(items) => self.open_dialog(Dialog::Trash(Trash::new(items))),
            Opened::ToCompare(replay, source) => {
                Task::done(to_game(game::Message::compare_with(replay, source)))
            }
            Opened::ToSave(replay) => self.save_kept(replay),
            Opened::Offers(offers) => self.open_dialog(Dialog::Share(Share::new(*offers).into())),
            Opened::BestGames(pack, games) => {
                self.open_dialog(Dialog::Best(BestGames::new(&pack, games)))
            }
            Opened::Contest(file, contest) => self.show_contest(file, *contest, None),
            Opened::NewContest(file, contest, entries) => {
                self.show_contest(file, *contest, Some(contest::Message::beginning(entries)))
            }
            Opened::ToAdd(levels) if self.screens.pack.is_some() => {
                let slots = levels.into_iter().map(Slot::from).collect();
                Task::done(to_pack(pack::Message::Edit(PackEdit::Add(slots))))
            }
            Opened::ToAdd(levels) => Task::done(to_contest(contest::Message::AddLevels(levels))),
            Opened::Entries(input) if self.screens.contest.is_none() => {
                self.open(Target::NewContest(Some(input)))
            }
            Opened::Entries(input) => Task::batch([
                self.show_home(),
                Task::done(to_contest(contest::Message::Add(input))),
            ]),
        });
        let told: Vec<_> = report.notices.into_iter().map(|notice| self.tell(notice)).collect();
        Task::batch(shown.into_iter().chain(told))
    }

    fn show_arrival(&mut self, pack: Pack, arrival: Arrival) -> Task<Message> {
        let name = words::or(pack.title(), "an untitled pack");
        match arrival {
            Arrival::Known => {
                let known = Notice::news(format!("The library already has {name}"));
                Task::batch([self.show_levels(), self.tell(known)])
            }
            Arrival::Added { undo } => {
                let news = format!("Added {name}, with {}", counted(pack.levels().len(), "level"));
                Task::batch([self.show_levels(), self.offer_undo(news, Undo::Library(undo))])
            }
            Arrival::Resembles(file, old) => {
                self.open_dialog(Dialog::NewerPack(NewerPack::new(pack, file, old)))
            }
        }
    }

    pub(super) fn show_home(&mut self) -> Task<Message> {
        (self.screens.game, self.screens.editor) = (None, None);
        self.notices.withdraw_all();
        let contest = self.screens.contest.as_ref().map(ContestScreen::scroll_back);
        let pack = self.screens.pack.as_ref().map(PackScreen::scroll_back);
        let scrolled = pack.or(contest).unwrap_or_else(|| self.screens.home.scroll_back());
        Task::batch([self.recatalogue(), self.reread_pack(), focus::shift(0), scrolled])
    }

    pub(super) fn reread_pack(&mut self) -> Task<Message> {
        let pack = self.screens.pack.as_mut();
        pack.map_or_else(Task::none, |pack| pack.reread(&self.shared).map(to_pack))
    }

    pub(super) fn show_pack(&mut self, pack: OpenPack) -> Task<Message> {
        let (pack, update) = PackScreen::new(pack);
        (self.screens.pack, self.dialog) = (Some(pack), None);
        self.notices.withdraw_all();
        self.carry_out(update, to_pack, Self::for_pack)
    }

    pub(super) fn show_levels(&mut self) -> Task<Message> {
        self.screens.home.show_levels();
        (self.screens.contest, self.screens.pack) = (None, None);
        self.show_home()
    }

    fn show_contest(
        &mut self,
        file: OpenContest,
        contest: Contest,
        first: Option<contest::Message>,
    ) -> Task<Message> {
        let (contest, update) = ContestScreen::new(file, contest, first);
        (self.screens.contest, self.screens.pack, self.dialog) = (Some(contest), None, None);
        self.screens.home.show_contests();
        Task::batch([self.show_home(), self.carry_out(update, to_contest, Self::for_contest)])
    }

    pub(super) fn show_game(
        &mut self,
        play: Journal<Play>,
        role: Role,
        origin: Origin,
    ) -> Task<Message> {
        let left_editor = self.screens.editor.take_if(|_| role == Role::Own).is_some();
        let refreshed = if left_editor { self.recatalogue() } else { Task::none() };
        let (game, update) = GameScreen::new(play, role, origin);
        (self.screens.game, self.dialog) = (Some(game), None);
        self.notices.withdraw_all();
        Task::batch([refreshed, self.carry_out(update, to_game, Self::for_game), focus::shift(0)])
    }

    pub(super) fn show(&mut self, standard: Standard) -> Task<Message> {
        self.open_dialog(match standard {
            Standard::NewLevel => Dialog::NewLevel,
            Standard::RandomGame => {
                Dialog::Generate(Generate::random_game(self.shared.settings.generate))
            }
            Standard::Settings => Dialog::Settings,
            Standard::Help => Dialog::Help,
        })
    }

    pub(super) fn open_dialog(&mut self, dialog: Dialog) -> Task<Message> {
        self.dialog = Some(dialog);
        focus::first_field()
    }

    pub(super) fn ask_name(&mut self, then: Message) -> Task<Message> {
        self.after_naming = Some(then);
        self.open_dialog(Dialog::Name(NameForm::default()))
    }

    pub(super) fn save_kept(&mut self, replay: Box<Replay>) -> Task<Message> {
        match &self.shared.settings.name {
            Some(name) => self.pick(Export::from(Item::Replay(play::signed(*replay, name))).into()),
            None => self.ask_name(Message::SaveKept(replay)),
        }
    }
}
