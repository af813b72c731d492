//! What a click on a rule set, an option or a quota does, beyond setting that one thing.

use repop_core::level::{Close, Level, Quota, Refill, RuleSet, Rules};

use super::draft::{Edit, Refusal};
use super::fields::Property;

/// The limit that a level is given when it starts to refill.
const USUAL_MOVES: u32 = 20;
/// What a new quota asks for, where the board does not suggest an amount.
const USUAL_PIECES: u32 = 20;
const USUAL_POINTS: u32 = 100;

/// The edit that gives `property` the value in `text`. An option that needs others brings them along.
pub fn choice(level: &Level, property: Property, text: &str) -> Result<Edit, Refusal> {
    let value = property.parse(level, text)?;
    let mut rules = level.rules().clone();
    let (Property::Rule(rule), Some(chosen)) = (property, &value) else {
        return Ok(Edit::Put(property, value));
    };
    rules.set(rule, chosen)?;
    let Rules::SameGame(asked) = rules else { return Ok(Edit::Put(property, value)) };
    let sideways = if asked.close == Close::None { Close::Left } else { asked.close };
    let limited =
        asked.penalty(false).moves(if asked.moves == 0 { USUAL_MOVES } else { asked.moves });
    let fitting = match (rule.key, asked.refill) {
        ("refill", Refill::Top) => limited.close(Close::None).slide(false),
        ("refill", Refill::Columns) => limited.close(sideways),
        ("slide", Refill::Top) if asked.slide => asked.close(sideways).refill(Refill::Columns),
        ("slide", _) if asked.slide => asked.close(sideways),
        _ => return Ok(Edit::Put(property, value)),
    };
    Ok(Edit::Adopt(level.under(fitting)?))
}

/// `level` under the options of `set`. It keeps its grid, its goal, and any limit that its author set.
pub fn with_rule_set(level: &Level, set: RuleSet) -> Result<Level, Refusal> {
    let Rules::SameGame(old) = level.rules() else { return Ok(level.clone()) };
    let usual_limit = RuleSet::of(level.rules()).map_or(0, |old| old.rules().moves);
    let new = set.rules().grid(old.grid).goal(old.goal);
    let new = if [0, usual_limit].contains(&old.moves) { new } else { new.moves(old.moves) };
    Ok(level.under(if new.refill == Refill::None { new } else { new.seed(old.seed) })?)
}

/// What `quota` asks for when it is first chosen: all such pieces that are drawn, if there are any.
pub fn usual_amount(level: &Level, quota: Quota) -> u32 {
    let board = level.drawn_board();
    let drawn = board.pieces().filter(|&(_, piece)| Quota::served_by(piece).any(|it| it == quota));
    match (quota, drawn.count()) {
        (Quota::Score, _) => USUAL_POINTS,
        (_, 0) => USUAL_PIECES,
        (_, drawn) => drawn as u32,
    }
}

#[cfg(test)]
mod tests {
    use repop_core::history::Fold;
    use repop_core::level::Game;

    use super::*;

    fn options(level: &Level) -> String {
        let changed = level.rules().changed().map(|(rule, value)| format!("{}:{value}", rule.key));
        Vec::from_iter(changed).join(" ")
    }

    fn choose(level: &mut Level, key: &str, text: &str) -> Result<String, Refusal> {
        choice(level, key.parse().unwrap(), text)?.fold(level)?;
        Ok(options(level))
    }

    #[test]
    fn a_refill_or_a_slide_brings_the_options_that_it_needs() {
        let level = &mut Level::new(Game::SameGame, &["RRG"]).unwrap();
        assert_eq!(
            choose(level, "refill", "top").unwrap(),
            "moves:20 penalty:false close:none refill:top"
        );
        let refusal = choose(level, "close", "left").unwrap_err().to_string();
        assert!(refusal.contains("needs `close` \"none\""), "{refusal}");
        assert_eq!(
            choose(level, "slide", "true").unwrap(),
            "moves:20 penalty:false slide:true refill:columns"
        );
    }

    #[test]
    fn a_rule_set_keeps_the_goal_and_the_authors_own_limit() {
        let level = &mut Level::new(RuleSet::Blast.rules(), &["RRG"]).unwrap();
        choose(level, "goal R", "5").unwrap();
        let lenient = |level: &Level| options(&with_rule_set(level, RuleSet::NoPenalty).unwrap());
        assert_eq!(lenient(level), "penalty:false goal:R=5");
        choose(level, "moves", "7").unwrap();
        assert_eq!(lenient(level), "moves:7 penalty:false goal:R=5");
    }
}
