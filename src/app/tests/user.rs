//! A user at a [`Window`]: clicks and keys go through the real widgets, and tasks really run.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake};
use std::time::{Duration, Instant};

use iced::futures::StreamExt;
use iced::futures::stream::{BoxStream, SelectAll};
use iced::keyboard::key::{Named, NativeCode, Physical};
use iced::keyboard::{self, Modifiers};
use iced::widget::Id;
use iced::{Event, Point, Rectangle, Task, Vector, mouse, window};
use iced_runtime::{Action, clipboard, task};
use repop_core::board::Cell;
use repop_picture::{extent_of, plane_of};
use tempfile::TempDir;

use super::sight::Thing;
use super::window::Window;
use crate::app::keys::Key;
use crate::app::widget::{Stage, focus};
use crate::app::{App, Message, frame};

/// How long a test waits for something, so that a broken test ends.
const TIMEOUT: Duration = Duration::from_secs(60);

const PRESS: Event = Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left));
const RELEASE: Event = Event::Mouse(mouse::Event::ButtonReleased(mouse::Button::Left));

pub type Gesture = fn(Point) -> Event;

#[derive(Default)]
struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub struct User {
    pub(super) app: App,
    pub clipboard: String,
    pub has_left: bool,
    window: Window,
    tasks: SelectAll<BoxStream<'static, Action<Message>>>,
    pub home: Rc<TempDir>,
}

impl User {
    /// A user who has turned off the sound and the system's file dialog, which no test can reach.
    pub fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let settings = r#"{"file_dialog": false, "volume": 0}"#;
        std::fs::write(home.path().join("settings.json"), settings).unwrap();
        Self::at(home.into())
    }

    /// Another window on the same data folder.
    pub fn second_window(&self) -> Self {
        self.app.shared.store().flush();
        Self::at(Rc::clone(&self.home))
    }

    fn at(home: Rc<TempDir>) -> Self {
        let ((app, task), window) = (App::new(home.path(), None), Window::new(frame::USUAL_SIZE));
        let tasks = SelectAll::new();
        let mut user = Self { app, clipboard: String::new(), has_left: false, window, tasks, home };
        user.spawn(task);
        user.send([]);
        user
    }

    fn spawn(&mut self, task: Task<Message>) {
        self.tasks.extend(task::into_stream(task));
    }

    fn update(&mut self, messages: impl IntoIterator<Item = Message>) {
        for message in messages {
            let task = self.app.update(message);
            self.spawn(task);
            self.window.invalidate();
        }
    }

    /// Updates the app, runs its tasks as far as they go without waiting, and draws a frame.
    pub(super) fn send(&mut self, messages: impl IntoIterator<Item = Message>) -> &mut Self {
        self.update(messages);
        while let Some(action) = self.next_action() {
            match action {
                Action::Output(message) => self.update([message]),
                Action::Widget(operation) => self.window.operate(&self.app, operation),
                Action::Clipboard(clipboard::Action::Write { contents, .. }) => {
                    self.clipboard = contents;
                }
                Action::Clipboard(clipboard::Action::Read { channel, .. }) => {
                    drop(channel.send(Some(self.clipboard.clone())));
                }
                Action::Exit => self.has_left = true,
                _ => {}
            }
        }
        let messages = self.window.draw(&self.app, &mut self.clipboard);
        if messages.is_empty() { self } else { self.send(messages) }
    }

    /// The next thing that a task asks for without waiting. A new task first yields, and wakes itself.
    fn next_action(&mut self) -> Option<Action<Message>> {
        loop {
            let woken = Arc::new(Woken::default());
            match self.tasks.poll_next_unpin(&mut Context::from_waker(&Arc::clone(&woken).into())) {
                Poll::Ready(action) => return action,
                Poll::Pending if woken.0.load(Ordering::Relaxed) => {}
                Poll::Pending => return None,
            }
        }
    }

    pub fn event(&mut self, event: Event) -> &mut Self {
        let messages = self.window.deliver(&self.app, event, &mut self.clipboard);
        self.send(messages)
    }

    pub fn until(&mut self, what: &str, mut holds: impl FnMut(&Self) -> bool) -> &mut Self {
        let started = Instant::now();
        while !holds(self) {
            assert!(
                started.elapsed() < TIMEOUT,
                "never saw {what} in {:?}",
                Vec::from_iter(self.texts())
            );
            std::thread::sleep(Duration::from_millis(10));
            self.send([]);
        }
        self
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.window.sight.things.iter().filter_map(|thing| thing.text.as_deref())
    }

    pub fn shows(&self, text: &str) -> bool {
        self.texts().any(|shown| shown == text)
    }

    /// Whether some text on the screen has these `words` in it.
    pub fn mentions(&self, words: &str) -> bool {
        self.texts().any(|shown| shown.contains(words))
    }

    pub fn see(&mut self, text: &str) -> &mut Self {
        self.until(text, |user| user.shows(text))
    }

    /// The first thing with this text or this id. An open dialog hides all that is behind it.
    fn find(&self, name: &str) -> Option<&Thing> {
        let (things, id) = (&self.window.sight.things, Id::from(name.to_owned()));
        let front = things.iter().rposition(|thing| thing.id == Some(focus::DIALOG)).unwrap_or(0);
        let is_named =
            |it: &&Thing| it.text.as_deref() == Some(name) || it.id.as_ref() == Some(&id);
        things[front..].iter().find(is_named)
    }

    /// Whether the text at `name` left any mark on the window.
    pub fn can_read(&self, name: &str) -> bool {
        self.window.has_ink(self.place_of(name))
    }

    pub fn place_of(&self, name: &str) -> Rectangle {
        self.find(name).unwrap().bounds
    }

    pub fn board(&self) -> Rectangle {
        let mut things = self.window.sight.things.iter();
        things.find(|thing| thing.id == Some(Stage::<()>::ID)).unwrap().bounds
    }

    pub fn point_at(&mut self, position: Point) -> &mut Self {
        self.window.cursor = mouse::Cursor::Available(position);
        self.event(Event::Mouse(mouse::Event::CursorMoved { position }))
    }

    pub fn click_at(&mut self, position: Point) -> &mut Self {
        self.point_at(position).event(PRESS).event(RELEASE)
    }

    /// Waits for the thing with this text or this id, scrolls it into sight, and clicks it.
    pub fn click(&mut self, name: &str) -> &mut Self {
        // Background work may move it as the pointer arrives.
        loop {
            self.until(name, |user| user.find(name).is_some());
            let &Thing { bounds, viewport, .. } = self.find(name).unwrap();
            if !viewport.contains(bounds.center()) {
                let delta = mouse::ScrollDelta::Pixels {
                    x: 0.0,
                    y: viewport.center_y() - bounds.center_y(),
                };
                self.point_at(viewport.center())
                    .event(Event::Mouse(mouse::Event::WheelScrolled { delta }));
                assert_ne!(self.place_of(name), bounds, "{name} is out of sight");
            } else if self.window.cursor.is_over(bounds) {
                return self.event(PRESS).event(RELEASE);
            } else {
                self.point_at(bounds.center());
            }
        }
    }

    fn press(&mut self, key: keyboard::Key, modifiers: Modifiers) -> &mut Self {
        let text = match &key {
            keyboard::Key::Character(letter) if !modifiers.command() => Some(letter.clone()),
            keyboard::Key::Named(Named::Space) => Some(" ".into()),
            _ => None,
        };
        let pressed = keyboard::Event::KeyPressed {
            modified_key: key.clone(),
            key,
            physical_key: Physical::Unidentified(NativeCode::Unidentified),
            location: keyboard::Location::Standard,
            modifiers,
            text,
            repeat: false,
        };
        let held =
            |keys| Some(keyboard::Event::ModifiersChanged(keys)).filter(|_| !modifiers.is_empty());
        for event in
            [held(modifiers), Some(pressed), held(Modifiers::empty())].into_iter().flatten()
        {
            self.event(Event::Keyboard(event));
        }
        self
    }

    fn key_with(&mut self, key: Key, modifiers: Modifiers) -> &mut Self {
        let character = |letter: char| keyboard::Key::Character(letter.to_string().into());
        match key {
            Key::Plain(letter) => self.press(character(letter), modifiers),
            Key::Command(letter) => self.press(character(letter), modifiers | Modifiers::COMMAND),
            Key::Named(named) => self.press(keyboard::Key::Named(named), modifiers),
        }
    }

    pub fn key(&mut self, key: Key) -> &mut Self {
        self.key_with(key, Modifiers::empty())
    }

    pub fn shifted(&mut self, key: Key) -> &mut Self {
        self.key_with(key, Modifiers::SHIFT)
    }

    /// Types into whatever has the focus.
    pub fn type_in(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |user, letter| user.key(Key::Plain(letter)))
    }

    /// Clicks the field with this id, selects all that is in it, and types over that.
    pub fn fill(&mut self, id: &str, text: &str) -> &mut Self {
        self.click(id).key(Key::Command('a'));
        assert_eq!(self.window.sight.focus, Some(Id::from(id.to_owned())));
        if text.is_empty() { self.key(Key::Named(Named::Backspace)) } else { self.type_in(text) }
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.clipboard = text.to_owned();
        self.key(Key::Command('v'))
    }

    /// Presses at the first of `cells`, and lets go at the last.
    pub fn drag(&mut self, cells: &[(usize, usize)]) -> &mut Self {
        let (plane, extent) = match (&self.app.screens.game, &self.app.screens.editor) {
            (Some(game), _) => (plane_of(game.play().state()), extent_of(game.play().state())),
            (None, editor) => editor.as_ref().map(|it| (it.plane(), it.extent())).unwrap(),
        };
        let board = self.board();
        for (index, &(row, col)) in cells.iter().enumerate() {
            let at = plane.centre(Cell::new(row, col)) * (board.width / extent.x);
            self.point_at(board.position() + Vector::new(at.x, at.y));
            if index == 0 {
                self.event(PRESS);
            }
        }
        self.event(RELEASE)
    }

    /// Presses on the thing with this text or id, and holds it over `place`.
    pub fn carry(&mut self, name: &str, place: Point) -> &mut Self {
        let from = self.place_of(name).center();
        self.point_at(from).event(PRESS).point_at(from + Vector::new(1.0, 1.0)).point_at(place)
    }

    pub fn let_go(&mut self) -> &mut Self {
        self.event(RELEASE)
    }

    pub fn tap(&mut self, row: usize, col: usize) -> &mut Self {
        self.drag(&[(row, col)])
    }

    /// Gives a game's board these events, each made from its place as shares of the board's size.
    pub fn on_board(&mut self, events: &[((f32, f32), Gesture)]) -> &mut Self {
        let board = self.board();
        for &((x, y), event) in events {
            let position = board.position() + Vector::new(x * board.width, y * board.height);
            self.window.cursor = mouse::Cursor::Available(position);
            self.event(event(position));
        }
        self
    }

    pub fn click_board(&mut self, at: (f32, f32)) -> &mut Self {
        self.on_board(&[(at, |_| PRESS), (at, |_| RELEASE)])
    }

    pub fn drop_file(&mut self, path: &Path) -> &mut Self {
        self.event(Event::Window(window::Event::FileDropped(path.to_owned())))
    }

    pub fn close(&mut self) -> &mut Self {
        self.event(Event::Window(window::Event::CloseRequested))
    }
}
