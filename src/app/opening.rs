//! What happens to a file or a pasted code once it has been read.

use std::path::Path;

use iced::Task;

use super::dialog::Dialog;
use super::notices::Notice;
use super::request::Request;
use super::transfer::Reading;
use super::{App, Message, game, library, words, work};
use crate::formats::{Entry, Item};
use crate::inputs::Input;
use crate::level::{About, Pack};
use crate::text::counted;

/// An input with what it holds.
pub(super) struct Found {
    input: Input,
    entries: Vec<Entry>,
}

pub(super) fn pasted(text: String) -> Input {
    Input::text("the clipboard", text.into_bytes())
}

pub(super) fn read(reading: Reading, input: Input) -> Task<Message> {
    work::background(move || {
        let for_contest =
            input.is_folder() || matches!(reading, Reading::Entries | Reading::EntriesFolder);
        let (reading, entries) = if for_contest {
            (Reading::Entries, Vec::new())
        } else {
            (reading, input.contents().items())
        };
        Message::Read(reading, Found { input, entries })
    })
}

impl App {
    pub(super) fn take(
        &mut self,
        reading: Reading,
        Found { input, entries }: Found,
    ) -> Task<Message> {
        let replays = entries.iter().filter(|entry| matches!(entry, Ok(Item::Replay(_)))).count();
        if reading == Reading::Entries || reading == Reading::Open && replays > 1 {
            let judged = self.update(Message::Library(library::Message::Judge(input)));
            return Task::batch([judged, self.show_library()]);
        }
        let (items, faults): (Vec<_>, Vec<_>) = entries.into_iter().partition(Result::is_ok);
        let mut tasks = Vec::new();
        if let Some(Err(first)) = faults.first() {
            let more = if faults.len() > 1 {
                format!(" (and {} more)", faults.len() - 1)
            } else {
                String::new()
            };
            let verb = if items.is_empty() { "cannot read" } else { "left out part of" };
            tasks.push(
                self.grant(Request::Tell(Notice::error(format!("{verb} {input}: {first}{more}")))),
            );
        }
        let items: Vec<Item> = items.into_iter().flatten().collect();
        tasks.extend(gathered(items).map(|item| self.use_item(reading, item, &input)));
        Task::batch(tasks)
    }

    fn use_item(&mut self, reading: Reading, item: Item, input: &Input) -> Task<Message> {
        let refuse =
            |why: String| Request::Tell(Notice::error(format!("cannot use {input}: {why}")));
        let request = match (reading, item) {
            (Reading::Compare, Item::Replay(replay)) => {
                Request::ToGame(game::Message::Compare(replay.into(), input.to_string()).into())
            }
            (Reading::Compare, item) => refuse(format!("it is a {}, not a replay", item.noun())),
            (Reading::ContestLevel, item) => match item.levels() {
                [level] => {
                    return self
                        .update(Message::Library(library::Message::Expect(Some(level.clone()))));
                }
                levels => refuse(format!(
                    "it holds {}, and a contest takes one",
                    counted(levels.len(), "level")
                )),
            },
            (_, Item::Pack(pack)) => return self.shelve(pack, input),
            (_, Item::Replay(replay)) => Request::Watch { replay: replay.into(), mine: false },
            (_, Item::Study(study)) => Request::solo(study.level().clone()),
            (Reading::Edit, Item::Level(level)) => Request::Edit(level),
            (_, Item::Level(level)) => {
                if self.shared.catalogue.find(&level).is_none() {
                    self.shared.store.keep_level(level.clone());
                }
                return Task::batch([self.recatalogue(), self.grant(Request::solo(level))]);
            }
        };
        self.grant(request)
    }

    /// Adds a pack to the library, unless it is there already or may be a newer copy of one that is.
    fn shelve(&mut self, pack: Pack, input: &Input) -> Task<Message> {
        let pack = named_after(input, pack);
        if self.cataloguing.is_running() {
            // At the start, the packs that are already there may not have been read yet.
            self.shared.catalogue = self.shared.store.catalogue(&self.shared.catalogue).into();
        }
        let packs = &self.shared.catalogue.packs;
        let name = words::or(pack.title(), "an untitled pack");
        if packs.iter().any(|old| *old.item == pack) {
            let known = Notice::news(format!("The library already has {name}"));
            Task::batch([self.show_library(), self.grant(Request::Tell(known))])
        } else if let Some(old) = packs.iter().find(|old| is_copy(&old.item, &pack)) {
            self.open_dialog(Dialog::NewerPack { pack, old: old.clone() })
        } else {
            let added = Notice::news(format!(
                "Added {name}, with {}",
                counted(pack.levels().len(), "level")
            ));
            self.library.show_levels();
            Task::batch([
                self.grant(Request::KeepPack(pack, None)),
                self.grant(Request::Tell(added)),
            ])
        }
    }
}

/// Whether two packs have one title and author, or most of their levels in common.
fn is_copy(old: &Pack, new: &Pack) -> bool {
    let named_alike =
        !new.title().is_empty() && (old.title(), old.author()) == (new.title(), new.author());
    let shared =
        new.levels().iter().filter(|level| old.levels().iter().any(|had| had.id() == level.id()));
    named_alike || 2 * shared.count() > old.levels().len().max(new.levels().len())
}

/// A set of levels from another program has no title, so its file gives it one.
fn named_after(input: &Input, pack: Pack) -> Pack {
    let stem = input.path().and_then(Path::file_prefix).filter(|_| pack.title().is_empty());
    let about =
        stem.map(|stem| About { title: stem.to_string_lossy().into(), ..pack.about().clone() });
    about.and_then(|about| Pack::new(about, pack.levels().to_vec()).ok()).unwrap_or(pack)
}

/// The one thing to open. A message with the codes of several levels makes a pack.
fn gathered(mut items: Vec<Item>) -> Option<Item> {
    if let Some(replay) = items.iter().position(|item| matches!(item, Item::Replay(_))) {
        return Some(items.swap_remove(replay));
    }
    let levels = items.iter().flat_map(Item::levels).cloned().collect();
    let pack = Pack::new(About::default(), levels).ok().filter(|_| items.len() > 1);
    pack.map(Item::Pack).or_else(|| items.into_iter().next())
}
