//! A pack that is being edited. Each edit is stored at once, and can be undone.

use std::sync::Arc;

use parking_lot::Mutex;
use repop_core::ReadError;
use repop_core::event::Event;
use repop_core::level::{About, Level, Pack};

use super::designs::copy_of;
use super::packs::{ENDING, Old};
use super::{Entry, Library, LinkedPack, Origin, Slot, merge};
use crate::files::FileError;
use crate::store::{FileId, Shelf};

/// A text of a pack's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// The pack's title.
    Title,
    /// The author's name.
    Author,
    /// The note for the player.
    Note,
    /// The title of the chapter that is this entry.
    Chapter(usize),
}

/// A change to a pack. Each number is a place among its [entries](OpenPack::entries).
#[derive(Clone, Debug)]
pub enum PackEdit {
    /// A run of typing in one field is undone as one.
    Type(Field, String),
    /// Puts levels at the end.
    Add(Vec<Slot>),
    /// Makes a new level of the user's, at the end.
    Create(Level),
    /// Makes a new level of the user's like this one, and puts it next.
    Duplicate(usize),
    /// Starts a chapter before this entry, or at the end.
    StartChapter(usize),
    /// Takes out a level, or a chapter's title but not its levels.
    Remove(usize),
    /// Moves a level so that it ends up at the place `to`.
    Move {
        /// Where it is.
        from: usize,
        /// Where it goes.
        to: usize,
    },
    /// Moves this chapter, with its levels, before the chapter above it.
    RaiseChapter(usize),
    /// Sorts the levels of each chapter by these numbers, one for each entry. Equals keep their order.
    Sort(Vec<f32>),
}

/// The pack before an edit, and after it.
type Step = [Arc<LinkedPack>; 2];

/// What the writing thread needs to know.
struct Saving {
    /// The pack as this window had it when it last read or wrote the file.
    saved: Arc<LinkedPack>,
    latest: Arc<LinkedPack>,
    /// What this window last wrote. Undo has that version, so the trash need not.
    written: Option<LinkedPack>,
}

/// A pack that is being edited. No method waits for the disk.
pub struct OpenPack {
    library: Library,
    file: FileId,
    /// Whether there is a file, or a reason for one.
    is_stored: bool,
    pack: Arc<LinkedPack>,
    entries: Vec<Entry>,
    undos: Vec<Step>,
    redos: Vec<Step>,
    typing: Option<Field>,
    saving: Arc<Mutex<Saving>>,
}

impl Library {
    /// A pack with no levels, which is stored from its first edit.
    pub fn new_pack(&self, author: &str) -> OpenPack {
        let blank = |about| LinkedPack::new(about, Vec::new(), true);
        let signed = blank(About { author: author.to_owned(), ..About::default() });
        let pack = signed.or_else(|_| blank(About::default())).expect("it has nothing too long");
        OpenPack { is_stored: false, ..self.open_pack(Shelf::Packs.fresh_file("", ENDING), pack) }
    }

    /// Starts to edit `pack`, which was read from `file`.
    pub fn open_pack(&self, file: FileId, pack: LinkedPack) -> OpenPack {
        let pack = Arc::new(pack);
        let saving = Saving { saved: Arc::clone(&pack), latest: Arc::clone(&pack), written: None };
        OpenPack {
            library: self.clone(),
            file,
            is_stored: true,
            entries: pack.entries(),
            pack,
            undos: Vec::new(),
            redos: Vec::new(),
            typing: None,
            saving: Arc::new(saving.into()),
        }
    }

    /// Applies all that is not yet saved to the pack as it is now stored. If another window has
    /// deleted the pack, this window's work brings it back.
    fn save_pack(&self, file: &FileId, saving: &Mutex<Saving>) -> Result<(), FileError> {
        let [saved, latest] = {
            let saving = saving.lock();
            [&saving.saved, &saving.latest].map(Arc::clone)
        };
        if saved == latest {
            return Ok(());
        }
        let _turn = self.store.take_turn()?;
        let stored = self.read_pack(file)?;
        let merged = merge::packs(&saved, &latest, stored.as_ref().unwrap_or(&saved))
            .map_err(|cause| FileError::new("change", &self.store.path(file), cause))?;
        let old = if stored == saving.lock().written { Old::Dropped } else { Old::Trashed };
        self.write_pack(file, &merged, old)?;
        let mut saving = saving.lock();
        (saving.saved, saving.written) = (latest, Some(merged));
        Ok(())
    }
}

impl OpenPack {
    /// The pack's file. `None` until its first edit.
    pub fn file(&self) -> Option<&FileId> {
        self.is_stored.then_some(&self.file)
    }

    /// The pack as it is now. It may have no level.
    pub fn pack(&self) -> &Pack {
        self.pack.pack()
    }

    /// The levels and the chapters' titles, in playing order.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The level that is this entry.
    pub fn level(&self, entry: usize) -> Option<&Level> {
        Some(&self.entries.get(entry)?.slot()?.level)
    }

    /// How many levels come before this entry.
    pub fn index(&self, entry: usize) -> usize {
        self.entries.iter().take(entry).filter_map(Entry::slot).count()
    }

    /// The entry that is the level at this place in the playing order.
    pub fn entry(&self, index: usize) -> Option<usize> {
        (0..self.entries.len()).filter(|&entry| self.level(entry).is_some()).nth(index)
    }

    /// Where the library has the level that is this entry.
    pub fn origin(&self, entry: usize) -> Origin {
        Origin::Pack { pack: self.file.clone(), index: self.index(entry) }
    }

    /// Whether there is an edit to undo.
    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    /// Whether there is an edit to redo.
    pub fn can_redo(&self) -> bool {
        !self.redos.is_empty()
    }

    /// Makes `edit`, unless that would pass a limit. One for an entry that is gone does nothing.
    pub fn apply(&mut self, edit: PackEdit) -> Result<(), ReadError> {
        let field = if let PackEdit::Type(field, _) = edit { Some(field) } else { None };
        let (mut about, mut entries) = (self.pack().about().clone(), self.entries.clone());
        self.change(edit, &mut about, &mut entries);
        if (&about, &entries) == (self.pack().about(), &self.entries) {
            return Ok(());
        }
        let after = Arc::new(LinkedPack::new(about, entries, true)?);
        let amended = self.undos.pop_if(|_| field.is_some() && field == self.typing);
        let before = amended.map_or_else(|| Arc::clone(&self.pack), |[before, _]| before);
        self.undos.push([before, Arc::clone(&after)]);
        self.redos.clear();
        self.typing = field;
        self.store(after);
        Ok(())
    }

    fn change(&self, edit: PackEdit, about: &mut About, entries: &mut Vec<Entry>) -> Option<()> {
        let own = |level: Level| {
            Entry::Level(Slot { design: Some(self.library.keep_design(level.clone())), level })
        };
        let is_chapter = |entry: &Entry| entry.slot().is_none();
        match edit {
            PackEdit::Type(Field::Title, text) => about.title = text,
            PackEdit::Type(Field::Author, text) => about.author = text,
            PackEdit::Type(Field::Note, text) => about.note = text,
            PackEdit::Type(Field::Chapter(at), text) => {
                *entries.get_mut(at).filter(|entry| is_chapter(entry))? = Entry::Chapter(text);
            }
            PackEdit::Add(slots) => entries.extend(slots.into_iter().map(Entry::Level)),
            PackEdit::Create(level) => entries.push(own(level)),
            PackEdit::Duplicate(at) => {
                entries.insert(at + 1, own(copy_of(self.level(at)?.clone())))
            }
            PackEdit::StartChapter(at) => {
                let titles = (self.pack().chapters().len() + 1..).map(|n| format!("Chapter {n}"));
                let chapter = titles.map(Entry::Chapter).find(|it| !entries.contains(it))?;
                entries.insert(at.min(entries.len()), chapter);
            }
            PackEdit::Remove(at) => drop((at < entries.len()).then(|| entries.remove(at))),
            PackEdit::Move { from, to } => {
                let entry = (from.max(to) < entries.len()).then(|| entries.remove(from))?;
                entries.insert(to, entry);
            }
            PackEdit::RaiseChapter(at) => {
                let start = entries.get(..at)?.iter().rposition(is_chapter)?;
                let levels = entries.get(at + 1..)?.iter().take_while(|it| !is_chapter(it)).count();
                entries[start..=at + levels].rotate_left(at - start);
            }
            PackEdit::Sort(keys) => {
                (keys.len() == entries.len()).then_some(())?;
                let mut keyed = Vec::from_iter(entries.drain(..).zip(keys));
                for chapter in keyed.split_mut(|(entry, _)| is_chapter(entry)) {
                    chapter.sort_by(|one, other| one.1.total_cmp(&other.1));
                }
                entries.extend(keyed.into_iter().map(|(entry, _)| entry));
            }
        }
        Some(())
    }

    /// Takes back the last edit, and leaves what the editor or another window has changed since.
    pub fn undo(&mut self) -> Result<(), ReadError> {
        let Some([before, after]) = self.undos.pop() else { return Ok(()) };
        self.redos.push([Arc::clone(&before), Arc::clone(&after)]);
        self.follow(&after, &before)
    }

    /// Makes the last edit that was undone again.
    pub fn redo(&mut self) -> Result<(), ReadError> {
        let Some([before, after]) = self.redos.pop() else { return Ok(()) };
        self.undos.push([Arc::clone(&before), Arc::clone(&after)]);
        self.follow(&before, &after)
    }

    fn follow(&mut self, from: &LinkedPack, to: &LinkedPack) -> Result<(), ReadError> {
        self.typing = None;
        merge::packs(from, to, &self.pack).map(|pack| self.store(pack.into()))
    }

    /// Makes the pack the user's own, so that editing one of its levels changes the pack.
    pub fn claim(&mut self) {
        if !self.pack.is_own {
            self.store_entries(self.entries.clone());
        }
    }

    /// Stores a `line` that clears `level` as its solution, with no step to undo. A level of the
    /// user's gets its own in the editor, and someone else's pack stays as it came.
    pub fn prove(&mut self, level: &Level, line: &[Event]) {
        let unproven = Entry::Level(level.clone().into());
        if let Some(at) = self.entries.iter().position(|it| self.pack.is_own && *it == unproven) {
            let mut entries = self.entries.clone();
            let level = level.clone().with_solution(Some(line.to_vec()));
            entries[at] = Entry::Level(level.into());
            self.store_entries(entries);
        }
    }

    fn store_entries(&mut self, entries: Vec<Entry>) {
        let pack = LinkedPack::new(self.pack().about().clone(), entries, true);
        self.store(pack.expect("it has as many entries as before").into());
    }

    /// Takes the pack as it has just been read, unless an edit has yet to reach the disk.
    pub fn refresh(&mut self, stored: LinkedPack) {
        let mut saving = self.saving.lock();
        if saving.saved != saving.latest {
            return;
        }
        for (old, new) in newly_linked(&self.pack.slots(), &stored.slots()) {
            for pack in self.undos.iter_mut().chain(&mut self.redos).flatten() {
                *pack = pack.relinked(old, new).into();
            }
        }
        (self.entries, self.pack) = (stored.entries(), stored.into());
        (saving.saved, saving.latest) = (Arc::clone(&self.pack), Arc::clone(&self.pack));
    }

    fn store(&mut self, pack: Arc<LinkedPack>) {
        (self.entries, self.is_stored) = (pack.entries(), true);
        self.saving.lock().latest = Arc::clone(&pack);
        self.pack = pack;
        let (file, saving) = (self.file.clone(), Arc::clone(&self.saving));
        self.library.store.persist(self.library.store.path(&file), move |store| {
            Library { store: store.clone() }.save_pack(&file, &saving)
        });
    }
}

/// The levels that the editor has made the user's own, as they were and as they are. Undo must know
/// that each pair is one level.
fn newly_linked<'a>(
    old: &'a [Slot],
    new: &'a [Slot],
) -> impl Iterator<Item = (&'a Slot, &'a Slot)> {
    old.iter().zip(new).filter(|&(before, after)| {
        let is_new_link = after.design.is_some() && old.iter().all(|it| it.design != after.design);
        is_new_link && !new.contains(before)
    })
}
