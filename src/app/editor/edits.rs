//! Every way in which the editor changes its level, and what must follow a change.

use iced::widget::text_editor;
use repop_core::board::EMPTY;
use repop_core::event::Event;
use repop_core::level::Level;
use repop_core::problems::is_proven;
use repop_data::design::{
    self, Anchor, Axis, DesignChange, Edit, Findings, Patch, Property, Refusal, Selection, Sheet,
    Strip, Typing, Workbench,
};
use repop_solve::analyse::{Line, with_limit};

use super::{Action, Editor, Message, Update, scene};
use crate::app::controls::area_of;
use crate::app::notices::Notice;
use crate::app::widget::focus;

fn refuse(refusal: Refusal) -> Update {
    Update::action(Action::Tell(Notice::error(refusal)))
}

impl Editor {
    /// Paints what `action` gives. A selection goes on floating.
    pub(super) fn paint(
        &mut self,
        action: impl FnOnce(&mut Workbench, &Sheet) -> Option<Patch>,
    ) -> Update {
        let Some(patch) = action(&mut self.bench, &self.sheet) else { return Update::none() };
        self.forget_typing();
        self.commit(DesignChange::Edit(Edit::Paint(patch)))
    }

    pub(super) fn delete(&mut self) -> Update {
        let cursor = self.cursor;
        self.paint(|bench, sheet| match bench.floating() {
            Some(_) => bench.delete(sheet),
            None => sheet.changes(cursor.map(|cell| (cell, EMPTY))),
        })
    }

    pub(super) fn flip(&mut self, axis: Axis) -> Update {
        match self.bench.floating() {
            Some(_) => self.paint(|bench, sheet| bench.flip(sheet, axis)),
            None => self.adopt(design::flipped(self.level(), axis)),
        }
    }

    /// Inserts or deletes at the selection, or else at the cursor.
    pub(super) fn splice(
        &mut self,
        strip: Strip,
        how: fn(Strip, &Level, Selection) -> Result<Level, Refusal>,
    ) -> Update {
        let Some(area) = self.bench.selection().or(self.cursor.map(Selection::at)) else {
            return Update::none();
        };
        let had_selection = self.bench.floating().is_some();
        let update = self.adopt(how(strip, self.level(), area));
        // Select the area again, so that the same button can be pressed twice.
        if had_selection && self.sheet.get(area.first).is_some() {
            self.bench.select(&self.sheet, area);
        }
        update
    }

    /// Rows of letters float over the board. Anything else is opened.
    pub(super) fn paste(&mut self, text: String) -> Update {
        self.aim = None;
        match self.bench.paste(&self.sheet, self.design.level().game(), &text, self.cursor) {
            Some(patch) => self.paint(|_, _| patch),
            None => Update::action(Action::OpenPasted(text)),
        }
    }

    /// If the limit breaks the solution, the shortest line takes its place where it fits.
    pub(super) fn set_limit(&mut self, limit: Option<u32>) -> Update {
        let limited = with_limit(self.level(), limit).filter(|it| it.id() != self.level().id());
        let Some(limited) = limited else { return Update::none() };
        let shortest = self.findings.analysis.shortest.clone();
        let adopted = self.adopt(Ok(limited));
        let Some(line) = shortest.filter(|_| !self.proven) else { return adopted };
        self.store_proof(&line);
        adopted.and(self.recheck())
    }

    pub(super) fn offer_solution(&mut self, line: Vec<Event>) -> Update {
        match self.design.is_improved_by(&line) {
            true => self.change(DesignChange::Edit(Edit::Prove(line))),
            false => Update::none(),
        }
    }

    pub(super) fn adopt(&mut self, level: Result<Level, Refusal>) -> Update {
        level.map_or_else(refuse, |level| self.change(DesignChange::Edit(Edit::Adopt(level))))
    }

    /// A change that was neither drawn nor typed.
    pub(super) fn change(&mut self, change: DesignChange) -> Update {
        self.bench.put_down();
        let update = self.commit(change);
        self.forget_typing();
        update
    }

    /// Every field shows the level's own value again.
    fn forget_typing(&mut self) {
        self.typing = Typing::default();
        self.note = area_of(self.level().note());
    }

    pub(super) fn type_in(&mut self, property: Property, text: String) -> Update {
        self.bench.put_down();
        let change = self.typing.enter(&self.design, (property, text), self.anchor);
        change.map_or_else(Update::none, |change| self.commit(change))
    }

    /// Hands the keys back to the board.
    pub(super) fn leave_field(&mut self) -> Update {
        self.typing.finish();
        focus::shift(0).into()
    }

    pub(super) fn choose(&mut self, property: Property, text: &str) -> Update {
        let edit = design::choice(self.level(), property, text);
        edit.map_or_else(refuse, |edit| self.change(DesignChange::Edit(edit)))
    }

    pub(super) fn edit_note(&mut self, action: text_editor::Action) -> Update {
        // A note is one paragraph.
        if matches!(action, text_editor::Action::Edit(text_editor::Edit::Enter)) {
            return self.leave_field();
        }
        let is_edit = action.is_edit();
        self.note.perform(action);
        let text = self.note.text().lines().collect::<Vec<_>>().join(" ");
        if is_edit { self.type_in(Property::Note, text) } else { Update::none() }
    }

    pub(super) fn keep_side(&mut self, anchor: Anchor) -> Update {
        self.anchor = anchor;
        self.bench.put_down();
        let change = self.typing.resize_again(&self.design, anchor);
        change.map_or_else(Update::none, |change| self.commit(change))
    }

    fn commit(&mut self, change: DesignChange) -> Update {
        let before = self.design.history().state().clone();
        if let Err(refusal) = self.design.apply(change) {
            return refuse(refusal);
        }
        let after = self.design.history().state();
        let same_board = (before.id(), before.rows()) == (after.id(), after.rows());
        if same_board && before.solution() == after.solution() {
            return Update::none();
        }
        (self.sheet, self.setting) = (Sheet::of(after), scene::setting(after));
        self.cursor.take_if(|&mut cell| self.sheet.get(cell).is_none());
        (self.aim, self.proven) = (None, is_proven(self.level()));
        self.recheck()
    }

    /// Forgets what was found, so that a stale finding is never in sight.
    pub(super) fn recheck(&mut self) -> Update {
        (self.shown, self.tour) = Default::default();
        self.findings = self.findings.carried_to(self.level());
        self.search()
    }

    /// Goes on from what was found.
    pub(super) fn search(&mut self) -> Update {
        self.findings.finished = false;
        let (level, known) = (self.level().clone(), self.findings.clone());
        let check = self.check.start(move |stop, send| {
            design::check(&level, known, stop, |findings| send(Box::new(findings)));
        });
        check.map(|(ticket, findings)| Message::Checked(ticket, findings)).into()
    }

    /// Ends the search with what it has found so far.
    pub(super) fn stop_search(&mut self) {
        self.check.stop();
        self.findings.finished = true;
        self.learn(self.findings.clone());
    }

    /// The first proof is stored at once, and the best when the check ends.
    pub(super) fn learn(&mut self, findings: Findings) {
        let proof = findings.analysis.proof().filter(|_| findings.finished || !self.proven);
        if let Some(line) = proof.filter(|it| self.design.wants_proof_scoring(it.ending.score)) {
            self.store_proof(line);
        }
        self.findings = findings;
    }

    fn store_proof(&mut self, line: &Line) {
        self.proven |= self.design.apply(DesignChange::Found(line.events())).is_ok();
    }
}
