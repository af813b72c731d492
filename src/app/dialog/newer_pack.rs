//! Asks whether a pack that was just opened takes the place of one like it.

use std::sync::Arc;

use iced::widget::{Column, column, row};
use repop_core::level::Pack;
use repop_core::text::{counted, listed};
use repop_data::library::{Differences, LibraryChange, LinkedPack};
use repop_data::store::FileId;

use super::Action;
use crate::app::look::Look;
use crate::app::words;

#[derive(Clone, Copy, Debug)]
pub(in crate::app) enum Message {
    Replace,
    KeepBoth,
}

pub(in crate::app) struct NewerPack {
    new: Arc<LinkedPack>,
    file: FileId,
    old: Arc<LinkedPack>,
    differences: Differences,
}

impl NewerPack {
    pub fn new(pack: Pack, file: FileId, old: Arc<LinkedPack>) -> Self {
        let differences = Differences::between(old.pack(), &pack);
        Self { new: old.replaced_by(&pack).into(), file, old, differences }
    }

    pub fn update(&self, message: Message) -> Action {
        let name = words::or(self.new.pack().title(), "an untitled pack");
        match message {
            Message::Replace => {
                let (before, after) = (Arc::clone(&self.old), Arc::clone(&self.new));
                let revise = LibraryChange::RevisePack { file: self.file.clone(), before, after };
                Action::Change(revise, format!("Replaced {name}"))
            }
            Message::KeepBoth => {
                let pack = LinkedPack::received(self.new.pack().clone());
                Action::Change(LibraryChange::AddPack(pack.into()), format!("Added {name}"))
            }
        }
    }

    pub fn view<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let describe = |which: &str, pack: &Pack| {
            let detail = format!("{which}, with {}", counted(pack.levels().len(), "level"));
            look.titled(words::or(pack.title(), "Untitled pack"), detail)
        };
        let Differences { added, changed, removed } = &self.differences;
        let lists = [("Adds", added), ("Changes", changed), ("Takes out", removed)];
        let lists =
            lists.into_iter().filter(|(_, levels)| !levels.is_empty()).map(|(verb, levels)| {
                format!("{verb} {}.", listed(&Vec::from_iter(levels.iter().map(words::title))))
            });
        let summary = lists.reduce(|above, line| format!("{above}\n{line}"));
        column![
            describe("In your library", self.old.pack()),
            describe("Just opened", self.new.pack()),
            look.text(summary.unwrap_or_else(|| "The levels are the same. Their order, or the pack's words, differ.".to_owned())),
            look.dim("Either way your replays stay, and so do your scores on the levels that have not changed."),
            row![
                look.button("Replace", Message::Replace).primary().wide(),
                look.button("Keep both", Message::KeepBoth).wide()
            ]
            .spacing(8),
        ]
    }
}
