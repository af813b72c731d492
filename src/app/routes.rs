//! Carries out the actions of screens and dialogs. It joins them up, and decides nothing for them.

use iced::Task;
use repop_core::Item;
use repop_core::play::{Seating, Setup};
use repop_data::design::Edit;
use repop_data::library::{LibraryChange, Origin};
use repop_data::store::Journal;

use super::contest;
use super::dialog::{self, Calendar, Dialog, Generate};
use super::editor;
use super::game::{self, Role};
use super::notices::Notice;
use super::offers::Sharing;
use super::opening::Target;
use super::settings::Setting;
use super::transfer::{Export, Picked, Purpose, Transfer};
use super::update::Update;
use super::widget::focus;
use super::{App, Message, Standard, Undo, frame, home, pack, paste, picker, screens};

pub(super) fn to_game(message: game::Message) -> Message {
    Message::Screen(screens::Message::Game(message))
}

pub(super) fn to_editor(message: editor::Message) -> Message {
    Message::Screen(screens::Message::Editor(message))
}

pub(super) fn to_contest(message: contest::Message) -> Message {
    Message::Screen(screens::Message::Contest(message))
}

pub(super) fn to_pack(message: pack::Message) -> Message {
    Message::Screen(screens::Message::Pack(message))
}

impl App {
    pub(super) fn carry_out<M: Send + 'static, A>(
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
            screens::Action::Pack(action) => app.for_pack(action),
            screens::Action::Editor(action) => app.for_editor(action),
            screens::Action::Game(action) => app.for_game(action),
        })
    }

    pub(super) fn update_dialog(&mut self, message: dialog::Message) -> Task<Message> {
        let Some(dialog) = &mut self.dialog else { return Task::none() };
        let update = dialog.update(message);
        self.carry_out(update, Message::Dialog, Self::for_dialog)
    }

    pub(super) fn update_picker(&mut self, message: picker::Message) -> Task<Message> {
        let update = self.picker.update(message, &self.shared);
        self.carry_out(update, Message::Picker, |app, action| match action {
            picker::Action::AskPath(transfer, taken) => {
                app.open_dialog(Dialog::path(transfer, taken))
            }
            picker::Action::Open(target) => app.open(target),
            picker::Action::Tell(notice) => app.tell(notice),
            picker::Action::Failed(error) => app.fail(error),
        })
    }

    pub(super) fn pick(&mut self, transfer: Transfer) -> Task<Message> {
        self.update_picker(picker::Message::Pick(transfer))
    }

    pub(super) fn update_frame(&mut self, message: frame::Message) -> Task<Message> {
        let update = self.frame.update(message, &self.shared);
        self.carry_out(update, Message::Frame, |app, action| {
            match action {
                frame::Action::Rescale(scale) => app.shared.rescale(scale),
                frame::Action::KeepSize(size) => app.shared.set(Setting::WindowSize(size)),
                frame::Action::AskToClose(cause) => {
                    let covered = app.dialog.take().and_then(Dialog::uncovered).map(Box::new);
                    return app.open_dialog(Dialog::Unsaved(cause, covered));
                }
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
                self.show_pack(self.shared.library.new_pack(self.shared.settings.own_name()))
            }
            Action::Calendar => {
                self.open_dialog(Dialog::Calendar(Calendar::new(&self.shared.catalogue)))
            }
            Action::SendBest(ref pack) => match self.shared.settings.name.clone() {
                Some(name) => self.open(Target::BestGames(pack.clone(), name)),
                None => self.ask_name(Message::Screen(screens::Message::Home(action.into()))),
            },
        }
    }

    pub(super) fn for_contest(&mut self, action: contest::Action) -> Task<Message> {
        use contest::Action;
        match action {
            Action::Back => {
                self.screens.contest = None;
                self.show_home()
            }
            Action::Open(target) => self.open(target),
            Action::Pick(transfer) => self.pick(transfer),
            Action::Paste(purpose) => paste(purpose),
            Action::HandOut { levels, hints } => self.share(Sharing::HandOut { levels, hints }),
            Action::Host(path, ip) => {
                let store = self.shared.store().clone();
                self.shared.hosting.start(&store, path, ip).map(Message::HostingStarted)
            }
            Action::StopHosting => {
                self.shared.hosting.stop();
                Task::none()
            }
            Action::Copy { text, news } => self.copy(text, news),
            Action::Decided { news, undo } => self.offer_undo(news, Undo::Contest(undo)),
            Action::Tell(notice) => self.tell(notice),
        }
    }

    pub(super) fn for_pack(&mut self, action: pack::Action) -> Task<Message> {
        use pack::Action;
        match action {
            Action::Back => {
                self.screens.pack = None;
                self.show_home()
            }
            Action::Open(target) => self.open(target),
            Action::Delete(file, news) => Task::batch([
                self.show_levels(),
                self.change(LibraryChange::Delete(file), Some(news)),
            ]),
            Action::Tell(notice) => self.tell(notice),
        }
    }

    pub(super) fn for_editor(&mut self, action: editor::Action) -> Task<Message> {
        use editor::Action;
        let Some(editor) = &self.screens.editor else { return Task::none() };
        let level = editor.level().clone();
        match action {
            Action::Back => self.show_home(),
            Action::Turn(by) => {
                let card = editor.neighbour(by, &self.shared).cloned();
                card.map_or_else(Task::none, |card| self.open(Target::NextInPack(card)))
            }
            Action::Open => self.pick(Transfer::Read(Purpose::Edit)),
            Action::OpenPasted(text) => self.open(Target::pasted(Purpose::Edit, text)),
            Action::Save => self.pick(Export::from(Item::Level(level)).into()),
            Action::Share => self.share(Sharing::Level(level)),
            Action::Generate(selection) => {
                let form = Generate::in_editor(self.shared.settings.generate, &level, selection);
                self.open_dialog(Dialog::Generate(form))
            }
            Action::TestPlay(line) => {
                let setup = Setup { level, seating: Seating::Solo };
                let play = Journal::begin(self.shared.store(), None, setup);
                let play = play.expect("every game takes one player");
                let shown = self.show_game(play, Role::Test, Origin::Outside);
                let watch = line.map(|line| Task::done(to_game(game::Message::Demonstrate(line))));
                Task::batch([shown].into_iter().chain(watch))
            }
            Action::Tell(notice) => self.tell(notice),
        }
    }

    pub(super) fn for_game(&mut self, action: game::Action) -> Task<Message> {
        use game::Action;
        let (Some(game), shared) = (&self.screens.game, &self.shared) else { return Task::none() };
        match action {
            Action::Back if self.screens.editor.is_some() => {
                self.screens.game = None;
                self.notices.withdraw_all();
                focus::shift(0)
            }
            Action::Back => self.show_home(),
            Action::Open(target) => self.open(target),
            Action::Compare => self.pick(Transfer::Read(Purpose::Compare)),
            Action::Share | Action::Save if game.needs_name(shared) => {
                self.ask_name(to_game(action.into()))
            }
            Action::Share => self.share(game.sharing(shared)),
            Action::Save => {
                self.pick(Export::from(Item::Replay(game.line_as_replay(shared))).into())
            }
            Action::Copy(result) => self.copy_result(result),
            Action::SaveStudy => match game.play().study() {
                Ok(study) => self.pick(Export::from(Item::Study(study)).into()),
                Err(cause) => self.tell(Notice::error(format!("cannot make a study: {cause}"))),
            },
            Action::Moved => {
                // Ctrl+Z must now undo the move, and not what a notice offers to undo.
                self.notices.withdraw_news();
                Task::none()
            }
            Action::Keep { replay, borrowed } => {
                shared.store().keep_replay(*replay, borrowed);
                self.recatalogue()
            }
            Action::Prove(line) => Task::done(to_editor(editor::Message::Tested(line))),
            Action::DeletedLine(tip) => self.offer_undo("Deleted a line", Undo::DeletedLine(tip)),
            Action::Tell(notice) => self.tell(notice),
        }
    }

    /// Every action but a setting ends its dialog.
    fn for_dialog(&mut self, action: dialog::Action) -> Task<Message> {
        use dialog::Action;
        if let Some(Dialog::Unsaved(_, covered)) =
            self.dialog.take_if(|_| !matches!(action, Action::Set(_)))
        {
            self.dialog = covered.map(|covered| *covered);
        }
        match action {
            Action::Close => Task::none(),
            Action::Exit => iced::exit(),
            Action::Recover(paths, input) => self.recover(paths, input),
            Action::Set(setting) => {
                self.shared.set(setting);
                Task::none()
            }
            Action::Named(name) => {
                self.shared.set(Setting::Name(name));
                self.after_naming.take().map_or_else(Task::none, Task::done)
            }
            Action::Open(target) => self.open(target),
            Action::Chose(transfer, path) => {
                self.update_picker(picker::Message::Picked(transfer, Picked::File(path)))
            }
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

    fn share(&mut self, sharing: Sharing) -> Task<Message> {
        self.open(Target::Share(sharing))
    }

    fn copy(&mut self, text: String, news: Notice) -> Task<Message> {
        Task::batch([iced::clipboard::write(text), self.tell(news.of_copying())])
    }

    pub(super) fn toggle_sound(&mut self) -> Task<Message> {
        let on = !self.shared.settings.sound;
        self.shared.set(Setting::Sound(on));
        self.tell(Notice::news(if on { "Sound is on" } else { "Sound is off. S turns it on" }))
    }

    fn copy_result(&mut self, result: String) -> Task<Message> {
        let news = Notice::news("Copied your result, to paste into a chat. It gives no move away");
        self.copy(result, news)
    }
}
