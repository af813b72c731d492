//! A scrolling list whose rows have known heights, so that only those in sight are built.

use std::ops::Range;

use iced::widget::{Id, column, container, right, space, stack};
use iced::{Element, Fill, padding};

use super::look::Look;
use super::workarounds::repainted_once;

/// The scroll bar's own thumb shrinks to a dot, so one of this length is drawn over it.
const SHORTEST_THUMB: f32 = 28.0;
/// A row keeps its state, which is its focus and its laid-out text, while it keeps its place among the
/// children. So empty ones stand in for those above: one for each whole block of this many, and then one a row.
const BLOCK: usize = 256;

/// How far a list is scrolled, and the height of the room that it is seen in.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    pub offset: f32,
    pub height: f32,
}

pub(super) struct LongList<'a, M> {
    sight: Sight,
    /// Rows this far out of sight are built too, so that Tab can reach them.
    reach: f32,
    /// In blocks, with their stand-ins.
    built: Vec<Vec<Element<'a, M>>>,
    /// From the top of the first row that was built to the foot of the last.
    span: Range<f32>,
    /// How many rows have been pushed, built or not.
    pub rows: usize,
    height: f32,
}

impl<'a, M: 'a> LongList<'a, M> {
    pub fn new(sight: Sight, reach: f32) -> Self {
        Self { sight, reach, built: Vec::new(), span: 0.0..0.0, rows: 0, height: 0.0 }
    }

    pub fn push(&mut self, height: f32, build: impl FnOnce() -> Element<'a, M>) {
        let (top, foot, sight) = (self.height, self.height + height, self.sight);
        if top < sight.offset + sight.height + self.reach && foot > sight.offset - self.reach {
            self.span = if self.built.is_empty() { top } else { self.span.start }..foot;
            self.built.resize_with(self.rows / BLOCK + 1, Vec::new);
            let block = &mut self.built[self.rows / BLOCK];
            block.resize_with(self.rows % BLOCK, || space().into());
            block.push(column![build()].height(height).into());
        }
        (self.rows, self.height) = (self.rows + 1, foot);
    }

    /// The list's rows, with gaps for those out of sight, and its whole height.
    pub fn finish(self) -> (Element<'a, M>, f32) {
        let gaps = padding::top(self.span.start).bottom(self.height - self.span.end);
        let blocks = self.built.into_iter().map(|rows| column(rows).width(Fill).into());
        (column(blocks).padding(gaps).width(Fill).into(), self.height)
    }
}

impl Sight {
    /// Clamps the offset, so that a list that has shrunk to `whole` is not scrolled past its end.
    pub fn within(self, whole: f32) -> Self {
        Self { offset: self.offset.min(whole - self.height).max(0.0), ..self }
    }

    /// Makes `content` scroll, and reports its offset. `whole` is its height, if known.
    pub fn scrolling<'a, M: 'a>(
        self,
        content: impl Into<Element<'a, M>>,
        whole: Option<f32>,
        (id, scrolled): (Id, impl Fn(f32) -> M + 'a),
        look: &'a Look,
    ) -> Element<'a, M> {
        let list = look.scrolling(content).id(id);
        let list = list.on_scroll(move |view| scrolled(view.absolute_offset().y));
        let is_long = |whole: &f32| self.height * self.height < SHORTEST_THUMB * whole;
        let thumb = whole.filter(is_long).map(|whole| {
            let along = (self.offset / (whole - self.height)).min(1.0);
            let thumb = container(space()).width(6).height(SHORTEST_THUMB);
            right(thumb.style(look.surface(look.palette.dim, 3.0)))
                .padding(padding::top((self.height - SHORTEST_THUMB) * along).right(3))
        });
        stack![repainted_once(list, self.offset), thumb].into()
    }
}

#[cfg(test)]
mod tests {
    use iced::advanced::widget::Tree;
    use iced::advanced::widget::tree::{State, Tag};
    use iced::widget::{button, text_input};

    use super::*;

    fn list_of(row: impl Into<Element<'static, ()>>) -> Element<'static, ()> {
        let mut list = LongList::new(Sight { offset: 0.0, height: 100.0 }, 0.0);
        list.push(20.0, || row.into());
        list.finish().0
    }

    fn kinds(tree: &Tree) -> Vec<Tag> {
        [tree.tag].into_iter().chain(tree.children.iter().flat_map(kinds)).collect()
    }

    /// The states of the rows that are built.
    fn rows(list: &mut Tree) -> Vec<&mut Tree> {
        let all = list.children.iter_mut().flat_map(|block| &mut block.children);
        all.filter(|row| !row.children.is_empty()).collect()
    }

    #[test]
    fn a_row_that_becomes_another_widget_gets_that_widgets_state() {
        let (before, after) = (list_of(button("Show all")), list_of(text_input("Search", "")));
        let mut state = Tree::new(&before);
        state.diff(&after);
        assert_eq!(kinds(&state), kinds(&Tree::new(&after)));
    }

    #[test]
    fn a_row_keeps_its_state_when_one_leaves_at_the_top_and_one_comes_at_the_foot() {
        let scrolled_to = |row: usize| {
            let mut list =
                LongList::<()>::new(Sight { offset: 20.0 * row as f32, height: 40.0 }, 0.0);
            (0..600).for_each(|_| list.push(20.0, || space().into()));
            list.finish().0
        };
        let mut state = Tree::new(scrolled_to(0));
        for top in 1..590 {
            rows(&mut state).pop().unwrap().state = State::new(top);
            state.diff(scrolled_to(top));
            assert_eq!(*rows(&mut state)[0].state.downcast_ref::<usize>(), top);
        }
    }
}
