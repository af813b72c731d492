//! What is typed into the editor's form. A run of typing in one field is one edit.

use std::collections::HashMap;

use repop_core::level::{Level, Values};

use super::draft::{Design, DesignChange, Edit, Refusal};
use super::fields::Property;
use super::reshape::{Anchor, resized};
use super::sheet::Sheet;

/// The text in the form's fields, where it may differ from the level's values.
#[derive(Default)]
pub struct Typing {
    /// What is in each field that has been typed in, and what is wrong with it.
    typed: HashMap<Property, (String, Option<Refusal>)>,
    /// The property that the last edit was typed into. More typing there amends that edit.
    amending: Option<Property>,
    /// Whether the run of typing has ended, so that more typing is another edit.
    is_finished: bool,
}

impl Typing {
    /// What the field of `property` shows.
    pub fn text(&self, property: Property, level: &Level) -> String {
        self.typed.get(&property).map_or_else(|| property.get(level), |(text, _)| text.clone())
    }

    /// What is wrong with the text in the field of `property`, if anything.
    pub fn refusal(&self, property: Property) -> Option<&Refusal> {
        self.typed.get(&property)?.1.as_ref()
    }

    /// Ends the run of typing. A bad value stays in sight.
    pub fn finish(&mut self) {
        self.is_finished = true;
    }

    /// The change to make now that a field holds `text`, if any.
    pub fn enter(
        &mut self,
        design: &Design,
        (property, text): (Property, String),
        anchor: Anchor,
    ) -> Option<DesignChange> {
        let amends = !std::mem::take(&mut self.is_finished) && self.amending == Some(property);
        let before = if amends { design.before_last_edit() } else { design.level().clone() };
        let edit = edit(&before, property, &text, anchor);
        // Typing 200, or clearing a count, passes through 20, which was not meant and is undone.
        // Any other bad text keeps the last good value.
        let passing = amends && is_a_count(property) && text.chars().all(|it| it.is_ascii_digit());
        self.typed.insert(property, (text, edit.as_ref().err().cloned()));
        self.amending = Some(property).filter(|_| edit.is_ok() || amends && !passing);
        match edit {
            Ok(edit) if amends => Some(DesignChange::Amend(edit)),
            Ok(edit) => Some(DesignChange::Edit(edit)),
            Err(_) => passing.then_some(DesignChange::Undo),
        }
    }

    /// Redoes the resize that was just typed, with another `anchor`.
    pub fn resize_again(&mut self, design: &Design, anchor: Anchor) -> Option<DesignChange> {
        let side = self.amending.filter(|it| matches!(it, Property::Width | Property::Height))?;
        self.is_finished = false;
        self.enter(design, (side, side.get(design.level())), anchor)
    }
}

fn is_a_count(property: Property) -> bool {
    match property {
        Property::Width | Property::Height | Property::Quota(_) => true,
        Property::Rule(rule) => matches!(rule.values, Values::Number(_) | Values::NumberOrZero(_)),
        Property::Title | Property::Author | Property::Note | Property::Stars => false,
    }
}

fn edit(level: &Level, property: Property, text: &str, anchor: Anchor) -> Result<Edit, Refusal> {
    let value = property.parse(level, text)?;
    let edited = property.set(level, &value)?;
    if !matches!(property, Property::Width | Property::Height) {
        return Ok(Edit::Put(property, value));
    }
    let layout = Sheet::of(&edited).layout;
    resized(level, (layout.cols, layout.rows), anchor).map(Edit::Adopt)
}

#[cfg(test)]
mod tests {
    use repop_core::level::Game;

    use super::*;

    /// The value of `key` in a bubble level, after its field has held each of `texts` in turn.
    fn after(key: &str, texts: &[&str]) -> String {
        let mut design = Design::new(Level::new(Game::Bubble, &["RGB"]).unwrap());
        let (mut typing, property) = (Typing::default(), key.parse().unwrap());
        for text in texts {
            let change =
                typing.enter(&design, (property, text.to_string()), Anchor::of(Game::Bubble));
            if let Some(change) = change {
                design.apply(&change).unwrap();
            }
        }
        property.get(design.level())
    }

    #[test]
    fn a_slip_keeps_the_last_good_value() {
        assert_eq!(after("queue", &["R", "RG", "RGX"]), "RG");
        assert_eq!(after("queue", &["R", "RG", "RG1", "RGB"]), "RGB");
        assert_eq!(after("shots", &["2", "25", "25x"]), "25");
        assert_eq!(after("stars", &["1 2 3", "1 2 3x"]), "1 2 3");
    }

    #[test]
    fn a_number_on_the_way_to_a_bad_one_is_taken_back() {
        assert_eq!(after("width", &["2", "20", "200"]), "3");
        assert_eq!(after("shots", &["10", "1", ""]), "100");
    }
}
