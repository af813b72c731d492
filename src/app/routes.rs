//! Carries out the actions of screens and dialogs. It joins them up, and decides nothing for them.

use std::path::PathBuf;
use std::sync::Arc;

use iced::Task;

use super::contest::{self, ContestScreen};
use super::dialog::{self, BestGames, Dialog, Generate, ImportForm, NewerPack, PackForm, Share};
use super::editor::{self, Editor};
use super::game::{self, GameScreen, Role};
use super::notices::Notice;
use super::opening::{Opened, Target};
use super::transfer::{self, Export, Picked, Purpose, Transfer};
use super::update::Update;
use super::widget::focus;
use super::work::{self, Ticket};
use super::{App, Message, Standard, Undo, frame, home, paste, screens, words};
use crate::contest::Contest;
use crate::design::Edit;
use crate::files::FileError;
use crate::formats::Item;
use crate::inputs::Input;
use crate::level::Pack;
use crate::library::{Arrival, Change, Origin};
use crate::play::{self, Play, Seating, Setup};
use crate::replay::Replay;
use crate::store::{Journal, Setting};
use crate::text::{counted, printable};

fn to_game(message: game::Message) -> Message {
    Message::Screen(screens::Message::Game(message))
}

fn to_editor(message: editor::Message) -> Message {
    Message::Screen(screens::Message::Editor(message))
}

fn to_contest(message: contest::Message) -> Message {
    Message::Screen(screens::Message::Contest(message))
}

impl App {
    fn carry_out<M: Send + 'static, A>(
        &mut self,
        update: Update<M, A>,
        wrap: fn(M) -> Message,
        route: fn(&mut Self, A) -> Task<Message>,
    ) -> Task<Message> {
        let routed: Vec<_> = update.actions.into_iter().map(|action| route(self, action)).collect();
        Task::batch(routed.into_iter().chain([update.task.map(wrap)]))
    }

    pub(super) fn update_screen(&mut self, message: screens::Message) -> Task<Message> {
        let update = self.screens.update(message, &self.shared);
        self.carry_out(update, Message::Screen, |app, action| match action {
            screens::Action::Home(action) => app.for_home(action),
            screens::Action::Contest(action) => app.for_contest(action),
            screens::Action::Editor(action) => app.for_editor(action),
            screens::Action::Game(action) => app.for_game(action),
        })
    }

    pub(super) fn update_dialog(&mut self, message: dialog::Message) -> Task<Message> {
        let Some(dialog) = &mut self.dialog else { return Task::none() };
        let update = dialog.update(message);
        self.carry_out(update, Message::Dialog, Self::for_dialog)
    }

    pub(super) fn update_frame(&mut self, message: frame::Message) -> Task<Message> {
        let update = self.frame.update(message, &self.shared, self.screens.is_behind());
        self.carry_out(update, Message::Frame, |app, action| {
            match action {
                frame::Action::Rescale(scale) => app.shared.rescale(scale),
                frame::Action::KeepSize(size) => app.shared.set(Setting::WindowSize(size)),
                frame::Action::Tell(notice) => return app.tell(notice),
            }
            Task::none()
        })
    }

    fn for_home(&mut self, action: home::Action) -> Task<Message> {
        use home::Action;
        match action {
            Action::Open(target) => self.open(target),
            Action::Pick(transfer) => self.pick(transfer),
            Action::Paste(purpose) => paste(purpose),
            Action::Change(change, news) => self.change(change, Some(news)),
            Action::Copy(result) => self.copy_result(result),
            Action::NewLevel => self.show(Standard::NewLevel),
            Action::RandomGame => self.show(Standard::RandomGame),
            Action::NewPack => {
                self.open_dialog(Dialog::Pack(PackForm::new(self.shared.settings.own_name())))
            }
            Action::EditPack(file, pack) => {
                self.open_dialog(Dialog::Pack(PackForm::of(file, pack)))
            }
            Action::SharePack(pack) => {
                self.open_dialog(Dialog::Share(Share::pack(pack.pack().clone()).into()))
            }
            Action::SendBest(ref pack) => match self.shared.settings.name.clone() {
                Some(name) => self.open(Target::BestGames(pack.pack().clone(), name)),
                None => self.ask_name(Message::Screen(screens::Message::Home(action.into()))),
            },
        }
    }

    fn for_contest(&mut self, action: contest::Action) -> Task<Message> {
        use contest::Action;
        match action {
            Action::Back => {
                self.screens.contest = None;
                self.show_home()
            }
            Action::Open(target) => self.open(target),
            Action::Pick(transfer) => self.pick(transfer),
            Action::Paste(purpose) => paste(purpose),
            Action::HandOut(item) => self.open_dialog(Dialog::Share(Share::of(*item).into())),
            Action::Copy { text, news } => self.copy(text, news),
            Action::Decided { news, undo } => self.offer_undo(news, Undo::Contest(undo)),
            Action::Tell(notice) => self.tell(notice),
        }
    }

    fn for_editor(&mut self, action: editor::Action) -> Task<Message> {
        use editor::Action;
        let Some(editor) = &self.screens.editor else { return Task::none() };
        let level = editor.level().clone();
        match action {
            Action::Back => self.show_home(),
            Action::Open => self.pick(Transfer::Read(Purpose::Edit)),
            Action::OpenPasted(text) => self.open(Target::pasted(Purpose::Edit, text)),
            Action::Save => self.pick(Export::from(Item::Level(level)).into()),
            Action::Share => self.open_dialog(Dialog::Share(Share::level(&level).into())),
            Action::Generate(selection) => self.open_dialog(Dialog::Generate(Generate::in_editor(
                self.shared.settings.generate,
                &level,
                selection,
            ))),
            Action::TestPlay(line) => {
                let setup = Setup { level, seating: Seating::Solo };
                let play = Journal::begin(self.shared.store(), None, setup);
                let shown = self.show_game(
                    play.expect("every game takes one player"),
                    Role::Test,
                    Origin::Outside,
                );
                let watch = line.map(|line| Task::done(to_game(game::Message::Demonstrate(line))));
                Task::batch([shown].into_iter().chain(watch))
            }
            Action::Tell(notice) => self.tell(notice),
        }
    }

    fn for_game(&mut self, action: game::Action) -> Task<Message> {
        use game::Action;
        let (Some(game), shared) = (&self.screens.game, &self.shared) else { return Task::none() };
        match action {
            Action::Back if self.screens.editor.is_some() => {
                self.screens.game = None;
                focus::shift(0)
            }
            Action::Back => self.show_home(),
            Action::Open(target) => self.open(target),
            Action::Compare => self.pick(Transfer::Read(Purpose::Compare)),
            Action::Share | Action::Save if game.needs_name(shared) => {
                self.ask_name(to_game(action.into()))
            }
            Action::Share => {
                let share = Share::game(
                    game.level(shared),
                    game.line_as_replay(shared),
                    game.better_line_as_replay(shared),
                    game.play().state(),
                );
                self.open_dialog(Dialog::Share(share.with_study(game.play()).into()))
            }
            Action::Save => {
                self.pick(Export::from(Item::Replay(game.line_as_replay(shared))).into())
            }
            Action::Copy(result) => self.copy_result(result),
            Action::SaveStudy => match game.play().study() {
                Ok(study) => self.pick(Export::from(Item::Study(study)).into()),
                Err(cause) => self.tell(Notice::error(format!("cannot make a study: {cause}"))),
            },
            Action::Moved => {
                // Ctrl+Z must now undo that move.
                self.notices.withdraw_news();
                Task::none()
            }
            Action::Keep { replay, borrowed } => {
                shared.store().keep_replay(*replay, borrowed);
                self.recatalogue()
            }
            Action::Prove(line) => Task::done(to_editor(editor::Message::Apply(Edit::Prove(line)))),
            Action::DeletedLine(tip) => self.offer_undo("Deleted a line", Undo::DeletedLine(tip)),
            Action::Tell(notice) => self.tell(notice),
        }
    }

    /// Every action but a setting ends its dialog.
    fn for_dialog(&mut self, action: dialog::Action) -> Task<Message> {
        use dialog::Action;
        self.dialog.take_if(|_| !matches!(action, Action::Set(_)));
        match action {
            Action::Close => Task::none(),
            Action::Set(setting) => {
                self.shared.set(setting);
                Task::none()
            }
            Action::Named(name) => {
                self.shared.set(Setting::Name(name));
                self.after_naming.take().map_or_else(Task::none, Task::done)
            }
            Action::Open(target) => self.open(target),
            Action::Chose(transfer, path) => self.transfer(transfer, path),
            Action::Save(export) => self.pick(export.into()),
            Action::Copy { code, news } => self.copy(code, news),
            Action::Adopt(level) => {
                Task::done(to_editor(editor::Message::Apply(Edit::Adopt(level))))
            }
            Action::Change(change, news) => {
                Task::batch([self.show_levels(), self.change(change, Some(news))])
            }
        }
    }

    pub(super) fn open(&mut self, target: Target) -> Task<Message> {
        // The opener would keep only the last of several files that are dropped together.
        if let Target::Path(Purpose::Entries | Purpose::EntriesFolder, path) = target {
            return Task::done(to_contest(contest::Message::AddPath(path)));
        }
        self.screens.make_way(&target);
        let (library, known) = (self.shared.library.clone(), Arc::clone(&self.shared.catalogue));
        let editing = self.screens.editor.as_ref().map(|editor| editor.level().game());
        let waiting = target.progress().map(|news| self.tell(Notice::news(news)));
        let opened = self.opener.open(target, library, known, editing).map(Message::Opened);
        Task::batch(waiting.into_iter().chain([opened]))
    }

    pub(super) fn opened(&mut self, ticket: Ticket) -> Task<Message> {
        let report = self.opener.finish(ticket).unwrap_or_default();
        let shown = report.opened.map(|opened| match opened {
            Opened::Game(play, origin) => self.show_game(*play, Role::Own, origin),
            Opened::Editor(design) => {
                let (editor, update) = Editor::new(*design);
                (self.screens.editor, self.screens.game, self.dialog) = (Some(editor), None, None);
                self.notices.withdraw_news();
                Task::batch([self.carry_out(update, to_editor, Self::for_editor), focus::shift(0)])
            }
            Opened::Level(level) => {
                Task::batch([self.recatalogue(), self.open(Target::solo(level, Origin::Outside))])
            }
            Opened::Import(pending) => {
                self.open_dialog(Dialog::Import(ImportForm::new(*pending).into()))
            }
            Opened::Pack(pack, arrival) => self.show_arrival(pack, arrival),
            Opened::ToCompare(replay, source) => {
                Task::done(to_game(game::Message::compare_with(replay, source)))
            }
            Opened::ToSave(replay) => self.save_kept(replay),
            Opened::BestGames(pack, games) => {
                self.open_dialog(Dialog::Best(BestGames::new(&pack, games)))
            }
            Opened::Contest(contest, entries) => self.show_contest(*contest, entries),
            Opened::ContestLevels(levels) => {
                Task::done(to_contest(contest::Message::AddLevels(levels)))
            }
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

    fn show_home(&mut self) -> Task<Message> {
        (self.screens.game, self.screens.editor) = (None, None);
        self.notices.withdraw_news();
        let contest = self.screens.contest.as_ref().map(ContestScreen::scroll_back);
        let scrolled = contest.unwrap_or_else(|| self.screens.home.scroll_back());
        Task::batch([self.recatalogue(), focus::shift(0), scrolled])
    }

    fn show_levels(&mut self) -> Task<Message> {
        self.screens.home.show_levels();
        self.screens.contest = None;
        self.show_home()
    }

    fn show_contest(&mut self, contest: Journal<Contest>, entries: Option<Input>) -> Task<Message> {
        let (contest, update) = ContestScreen::new(contest, entries);
        (self.screens.contest, self.dialog) = (Some(contest), None);
        self.screens.home.show_contests();
        Task::batch([self.show_home(), self.carry_out(update, to_contest, Self::for_contest)])
    }

    fn show_game(&mut self, play: Journal<Play>, role: Role, origin: Origin) -> Task<Message> {
        let left_editor = self.screens.editor.take_if(|_| role == Role::Own).is_some();
        let refreshed = if left_editor { self.recatalogue() } else { Task::none() };
        let (game, update) = GameScreen::new(play, role, origin, &self.shared);
        (self.screens.game, self.dialog) = (Some(game), None);
        self.notices.withdraw_news();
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
        let first = self.dialog.insert(dialog).first_message().map(Message::Dialog);
        Task::batch(first.map(Task::done).into_iter().chain([focus::first_field()]))
    }

    fn ask_name(&mut self, then: Message) -> Task<Message> {
        self.after_naming = Some(then);
        self.open_dialog(Dialog::name())
    }

    pub(super) fn recatalogue(&mut self) -> Task<Message> {
        let (library, known) = (self.shared.library.clone(), Arc::clone(&self.shared.catalogue));
        let task = self.cataloguing.start(move |_, send| send(Arc::new(library.catalogue(&known))));
        task.map(|(ticket, catalogue)| Message::Catalogued(ticket, catalogue))
    }

    /// With `news`, the user is told, and offered to undo it.
    fn change(&mut self, change: Change, news: Option<String>) -> Task<Message> {
        let library = self.shared.library.clone();
        work::writing(self.shared.store(), move || Message::Changed(library.apply(change), news))
    }

    pub(super) fn changed(
        &mut self,
        undo: Result<Change, FileError>,
        news: Option<String>,
    ) -> Task<Message> {
        let told = match (undo, news) {
            (Err(error), _) => self.fail(error),
            (Ok(undo), Some(news)) => self.offer_undo(news, Undo::Library(undo)),
            (Ok(_), None) => Task::none(),
        };
        Task::batch([told, self.recatalogue()])
    }

    pub(super) fn undo(&mut self, undo: Undo) -> Task<Message> {
        match undo {
            Undo::Library(change) => self.change(change, None),
            Undo::Contest(amendment) => Task::done(to_contest(contest::Message::Amend(amendment))),
            Undo::DeletedLine(tip) => Task::done(to_game(game::Message::GoTo(tip))),
        }
    }

    fn copy(&mut self, text: String, news: Notice) -> Task<Message> {
        Task::batch([iced::clipboard::write(text), self.tell(news.of_copying())])
    }

    pub(super) fn toggle_sound(&mut self) -> Task<Message> {
        let on = !self.shared.settings.sound;
        self.shared.set(Setting::Sound(on));
        self.tell(Notice::news(if on { "Sound is on" } else { "Sound is off. S turns it on" }))
    }

    pub(super) fn tell(&mut self, notice: Notice) -> Task<Message> {
        self.notices.post(notice, None).map(Message::Notice)
    }

    fn copy_result(&mut self, result: String) -> Task<Message> {
        let news = Notice::news("Copied your result, to paste into a chat. It gives no move away");
        self.copy(result, news)
    }

    fn offer_undo(&mut self, news: impl ToString, undo: Undo) -> Task<Message> {
        self.notices.post(Notice::news(news), Some(undo)).map(Message::Notice)
    }

    fn fail(&mut self, error: FileError) -> Task<Message> {
        self.frame.cancel_closing();
        self.tell(Notice::error(error))
    }

    pub(super) fn pick(&mut self, transfer: Transfer) -> Task<Message> {
        if !self.shared.settings.file_dialog {
            self.open_dialog(Dialog::path(transfer, None))
        } else if std::mem::replace(&mut self.picking, true) {
            Task::none()
        } else {
            Task::perform(transfer::pick(transfer.clone()), |picked| {
                Message::Picked(transfer, picked)
            })
        }
    }

    pub(super) fn picked(&mut self, transfer: Transfer, picked: Picked) -> Task<Message> {
        self.picking = false;
        match picked {
            Picked::Cancelled => Task::none(),
            Picked::NoDialog => self.open_dialog(Dialog::path(transfer, None)),
            Picked::Taken(path) => self.open_dialog(Dialog::path(transfer, Some(path))),
            Picked::File(path) => self.transfer(transfer, path),
        }
    }

    fn transfer(&mut self, transfer: Transfer, path: PathBuf) -> Task<Message> {
        match transfer {
            Transfer::Read(purpose) => self.open(Target::Path(purpose, path)),
            Transfer::Write(export) => {
                let saving =
                    self.tell(Notice::news(printable(&format!("Saving {}", path.display()))));
                let write = move || Message::Saved(export.write(&path).map(|()| path));
                Task::batch([saving, work::writing(self.shared.store(), write)])
            }
        }
    }

    pub(super) fn saved(&mut self, saved: Result<PathBuf, FileError>) -> Task<Message> {
        match saved {
            Ok(path) => self.tell(Notice::news(printable(&format!("Saved {}", path.display())))),
            Err(error) => self.fail(error),
        }
    }

    pub(super) fn save_kept(&mut self, replay: Box<Replay>) -> Task<Message> {
        match &self.shared.settings.name {
            Some(name) => self.pick(Export::from(Item::Replay(play::signed(*replay, name))).into()),
            None => self.ask_name(Message::SaveKept(replay)),
        }
    }
}
