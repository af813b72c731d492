//! A user at a window with no display: clicks go through the real widgets, and tasks really run.

use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use iced::futures::StreamExt;
use iced::futures::stream::{BoxStream, SelectAll};
use iced::{Event, Task, mouse};
use iced_test::runtime::{Action, clipboard, task};
use iced_test::selector::Candidate;
use iced_test::{Simulator, simulator};

use crate::app::keys::{Key, Press};
use crate::app::widget::Stage;
use crate::app::{App, Message, frame, launch};
use crate::board::Cell;
use crate::picture::{Plane, Point, extent_of, plane_of};

/// Only so that a broken test ends.
const PATIENCE: Duration = Duration::from_secs(30);

pub type Gesture = fn(iced::Point) -> Event;

pub struct User {
    pub(super) app: App,
    pub clipboard: String,
    pub has_left: bool,
    tasks: SelectAll<BoxStream<'static, Action<Message>>>,
    pub home: tempfile::TempDir,
}

impl User {
    pub fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let (mut app, task) = App::new(home.path(), None);
        app.shared.settings.file_dialog = false;
        app.shared.settings.volume = 0;
        let mut user =
            Self { app, clipboard: String::new(), has_left: false, tasks: SelectAll::new(), home };
        user.spawn(task);
        user
    }

    fn spawn(&mut self, task: Task<Message>) {
        self.tasks.extend(task::into_stream(task));
    }

    pub(super) fn send(&mut self, messages: impl IntoIterator<Item = Message>) {
        for message in messages {
            let task = self.app.update(message);
            self.spawn(task);
        }
        while let Poll::Ready(Some(action)) =
            self.tasks.poll_next_unpin(&mut Context::from_waker(Waker::noop()))
        {
            match action {
                Action::Output(message) => self.send([message]),
                Action::Clipboard(clipboard::Action::Write { contents, .. }) => {
                    self.clipboard = contents
                }
                Action::Clipboard(clipboard::Action::Read { channel, .. }) => {
                    drop(channel.send(Some(self.clipboard.clone())))
                }
                Action::Exit => self.has_left = true,
                _ => {}
            }
        }
    }

    fn window(&self) -> Simulator<'_, Message> {
        Simulator::with_size(launch::settings(), frame::USUAL_SIZE, self.app.view())
    }

    fn act(&mut self, action: impl FnOnce(&mut Simulator<'_, Message>)) -> &mut Self {
        let mut window = self.window();
        action(&mut window);
        let messages: Vec<Message> = window.into_messages().collect();
        self.send(messages);
        self
    }

    pub fn until(&mut self, what: &str, mut holds: impl FnMut(&Self) -> bool) -> &mut Self {
        let started = Instant::now();
        while !holds(self) {
            assert!(started.elapsed() < PATIENCE, "never saw {what}");
            std::thread::sleep(Duration::from_millis(10));
            self.send([]);
        }
        self
    }

    pub fn shows(&self, text: &str) -> bool {
        self.window().find(text).is_ok()
    }

    /// Whether some text on the screen has these `words` in it.
    pub fn mentions(&self, words: &str) -> bool {
        let has_words = |candidate: Candidate<'_>| {
            matches!(candidate, Candidate::Text { content, .. } if content.contains(words))
                .then_some(())
        };
        self.window().find(has_words).is_ok()
    }

    pub fn place_of(&self, text: &str) -> iced::Rectangle {
        self.window().find(text).unwrap().bounds()
    }

    pub fn board_width(&self) -> f32 {
        self.window().find(Stage::<()>::ID).unwrap().bounds().width
    }

    pub fn redraw(&mut self) -> &mut Self {
        let frame = Event::Window(iced::window::Event::RedrawRequested(Instant::now()));
        self.act(|window| drop(window.simulate([frame])))
    }

    pub fn see(&mut self, text: &str) -> &mut Self {
        self.until(text, |user| user.shows(text))
    }

    pub fn click(&mut self, text: &str) -> &mut Self {
        self.see(text).act(|window| drop(window.click(text).unwrap()))
    }

    pub fn key(&mut self, key: Key) -> &mut Self {
        self.send([Message::Key(Press { key, shift: false })]);
        self
    }

    pub fn shifted(&mut self, key: Key) -> &mut Self {
        self.send([Message::Key(Press { key, shift: true })]);
        self
    }

    /// Replaces what is in the field with this id.
    pub fn fill(&mut self, id: &'static str, text: &str) -> &mut Self {
        let field = iced::widget::Id::new(id);
        self.until(id, |user| user.window().find(field.clone()).is_ok()).act(|window| {
            window.click(field).unwrap();
            window.tap_key(iced::keyboard::key::Named::End);
            for _ in 0..200 {
                window.tap_key(iced::keyboard::key::Named::Backspace);
            }
            window.typewrite(text);
        })
    }

    /// Presses at the first of `cells`, and lets go at the last.
    pub fn drag(&mut self, cells: &[(usize, usize)]) -> &mut Self {
        let (plane, extent): (Plane, Point) =
            match (&self.app.screens.game, &self.app.screens.editor) {
                (Some(game), _) => (plane_of(game.play().state()), extent_of(game.play().state())),
                (None, editor) => editor.as_ref().map(|it| (it.plane(), it.extent())).unwrap(),
            };
        self.act(|window| {
            let board = window.find(Stage::<()>::ID).unwrap().bounds();
            for (index, &(row, col)) in cells.iter().enumerate() {
                let at = plane.centre(Cell::new(row, col)) * (board.width / extent.x);
                let position = iced::Point::new(board.x + at.x, board.y + at.y);
                window.point_at(position);
                window.simulate([Event::Mouse(mouse::Event::CursorMoved { position })]);
                window.simulate(simulator::click().take(usize::from(index == 0)));
            }
            window.simulate(simulator::click().skip(1));
        })
    }

    /// Gives a game's board these events, each made from its place as shares of the board's size.
    pub fn on_board(&mut self, events: &[((f32, f32), Gesture)]) -> &mut Self {
        self.act(|window| {
            let board = window.find(Stage::<()>::ID).unwrap().bounds();
            for &((x, y), event) in events {
                let position =
                    board.position() + iced::Vector::new(x * board.width, y * board.height);
                window.point_at(position);
                window.simulate([event(position)]);
            }
        })
    }

    pub fn tap(&mut self, row: usize, col: usize) -> &mut Self {
        self.drag(&[(row, col)])
    }

    pub fn drop_file(&mut self, path: &std::path::Path) -> &mut Self {
        self.send([Message::Dropped(path.to_owned())]);
        self
    }

    pub fn close(&mut self) -> &mut Self {
        self.send([Message::Frame(frame::Message::CloseRequested)]);
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.clipboard = text.to_owned();
        self.key(Key::Command('v'))
    }
}
