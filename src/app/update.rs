//! What a screen or a dialog gives back for a message.

use iced::Task;

/// Work whose results come back to the same screen, and actions that lie beyond it.
#[must_use]
pub(super) struct Update<Message, Action> {
    pub task: Task<Message>,
    pub actions: Vec<Action>,
}

impl<Message: Send + 'static, Action> Update<Message, Action> {
    pub fn none() -> Self {
        Task::none().into()
    }

    pub fn action(action: Action) -> Self {
        Self::actions([action])
    }

    pub fn actions(actions: impl IntoIterator<Item = Action>) -> Self {
        Self { task: Task::none(), actions: actions.into_iter().collect() }
    }

    pub fn all(updates: impl IntoIterator<Item = Self>) -> Self {
        updates.into_iter().fold(Self::none(), Self::and)
    }

    pub fn and(mut self, other: impl Into<Self>) -> Self {
        let other = other.into();
        self.actions.extend(other.actions);
        Self { task: Task::batch([self.task, other.task]), actions: self.actions }
    }

    /// Wraps the messages and actions in those of the parent.
    pub fn map<M: Send + 'static, A>(
        self,
        message: fn(Message) -> M,
        action: impl FnMut(Action) -> A,
    ) -> Update<M, A> {
        let actions = self.actions.into_iter().map(action).collect();
        Update { task: self.task.map(message), actions }
    }
}

impl<Message, Action> From<Task<Message>> for Update<Message, Action> {
    fn from(task: Task<Message>) -> Self {
        Self { task, actions: Vec::new() }
    }
}
