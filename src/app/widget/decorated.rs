//! A widget that adds a little to another. All the delegation is written here, once.

use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, overlay, renderer};
use iced::{Element, Event, Length, Rectangle, Renderer, Size, Theme, Vector, mouse};

/// An event, and the means to answer it.
pub(in crate::app) struct Input<'a, 'b, M> {
    pub event: &'a Event,
    /// Where the widget is.
    pub bounds: Rectangle,
    pub clipboard: &'a mut dyn Clipboard,
    pub shell: &'a mut Shell<'b, M>,
}

/// What a [`Decorated`] widget adds to its content.
pub(in crate::app) trait Decoration<M> {
    /// It must not be `()`, which iced takes for the state of any widget that has none.
    type State: Default + 'static;

    /// Answers `input`, or calls `pass` to let the content do so.
    fn update(
        &self,
        state: &mut Self::State,
        input: Input<'_, '_, M>,
        pass: impl FnOnce(Input<'_, '_, M>),
    );

    fn operate(&self, _: &mut Self::State, _bounds: Rectangle, _: &mut dyn Operation) {}

    /// Draws over the content.
    fn draw(&self, _: &Self::State, _bounds: Rectangle, _: &mut Renderer) {}
}

pub(in crate::app) struct Decorated<'a, M, D>(pub Element<'a, M>, pub D);

impl<M, D: Decoration<M>> Widget<M, Theme, Renderer> for Decorated<'_, M, D> {
    fn size(&self) -> Size<Length> {
        self.0.as_widget().size()
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<D::State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(D::State::default())
    }

    fn children(&self) -> Vec<Tree> {
        vec![Tree::new(&self.0)]
    }

    fn diff(&self, tree: &mut Tree) {
        tree.diff_children(std::slice::from_ref(&self.0));
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        self.0.as_widget_mut().layout(&mut tree.children[0], renderer, limits)
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        self.1.operate(tree.state.downcast_mut(), layout.bounds(), operation);
        self.0.as_widget_mut().operate(&mut tree.children[0], layout, renderer, operation);
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, M>,
        viewport: &Rectangle,
    ) {
        let (content, inner) = (self.0.as_widget_mut(), &mut tree.children[0]);
        let input = Input { event, bounds: layout.bounds(), clipboard, shell };
        self.1.update(tree.state.downcast_mut(), input, |it| {
            content.update(
                inner,
                it.event,
                layout,
                cursor,
                renderer,
                it.clipboard,
                it.shell,
                viewport,
            );
        });
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
        renderer: &Renderer,
    ) -> mouse::Interaction {
        self.0.as_widget().mouse_interaction(&tree.children[0], layout, cursor, viewport, renderer)
    }

    fn overlay<'a>(
        &'a mut self,
        tree: &'a mut Tree,
        layout: Layout<'a>,
        renderer: &Renderer,
        viewport: &Rectangle,
        translation: Vector,
    ) -> Option<overlay::Element<'a, M, Theme, Renderer>> {
        self.0.as_widget_mut().overlay(
            &mut tree.children[0],
            layout,
            renderer,
            viewport,
            translation,
        )
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        style: &renderer::Style,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        self.0.as_widget().draw(
            &tree.children[0],
            renderer,
            theme,
            style,
            layout,
            cursor,
            viewport,
        );
        self.1.draw(tree.state.downcast_ref(), layout.bounds(), renderer);
    }
}
