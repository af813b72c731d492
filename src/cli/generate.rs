//! `repop generate`: makes a random level, or a pack of them.

use std::path::PathBuf;

use clap::value_parser;
use rayon::prelude::*;
use repop_core::level::{About, Game, Level, MAX_LEVELS, MAX_NAME, Pack, RuleSet};
use repop_core::text::{counted, shorten};
use repop_data::design::Fill;
use repop_solve::Stop;
use repop_solve::analyse::Difficulty;
use repop_solve::generate::{
    Demand, GenerateError, Recipe, USUAL_COLOURS, generate, size_for, usual_size,
};

use super::input::Pick;
use super::values::{GameName, rule_set, size};
use super::{Failure, output};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game
    #[arg(value_enum, required_unless_present_any = ["like", "rules"])]
    game: Option<GameName>,
    /// A named rule set of SameGame, which also has a usual size and number of colours
    #[arg(long, value_name = "NAME", value_parser = rule_set(), conflicts_with = "classic")]
    rules: Option<RuleSet>,
    /// The columns and the rows [default: 15x15, 8x6 for bubbles, or one that suits --rules or --difficulty]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(usize, usize)>,
    /// The classic Bubble Shooter: even rows, and a new one after five misses
    #[arg(long, conflicts_with_all = ["size", "like"])]
    classic: bool,
    /// Keep this level's shape, rules and special pieces, and draw new colours
    #[arg(long, value_name = "LEVEL", conflicts_with = "size")]
    like: Option<PathBuf>,
    #[command(flatten)]
    pick: Pick,
    /// How many colours to draw from, 1 to 9 [default: 5, 6 with --classic, or those of --like or --rules]
    #[arg(long, visible_alias = "colors", value_name = "N")]
    colours: Option<usize>,
    /// The same seed gives the same level [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Make sure that the level can be cleared, and include the solution
    #[arg(long)]
    clearable: bool,
    /// Make only clearable levels that `analyse` rates so, from 1 to 5
    #[arg(long, value_name = "N", value_parser = difficulty)]
    difficulty: Option<Difficulty>,
    /// Make a pack of N levels, from the seed and those that follow it
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_LEVELS as u64))]
    count: Option<u64>,
    /// Write the level or the pack here [default: standard output]
    #[arg(short, long)]
    out: Option<PathBuf>,
}

fn difficulty(text: &str) -> Result<Difficulty, &'static str> {
    text.parse::<u8>().unwrap_or_default().try_into()
}

impl Args {
    /// The level of `--like`, once the flags are known to agree on the game.
    fn model(&self) -> Result<Option<Level>, Failure> {
        let model = self.like.as_deref().map(|file| self.pick.level(file)).transpose()?;
        let needed = model.as_ref().map(Level::game).or(self.classic.then_some(Game::Bubble));
        let given = self.game.map(Game::from);
        if self.rules.is_some() && [needed, given].contains(&Some(Game::Bubble)) {
            return Err(Failure::unable(
                "--rules names a rule set of SameGame, not of Bubble Shooter",
            ));
        }
        match needed.zip(given) {
            Some((needed, given)) if needed != given => {
                let flag = if self.classic { "--classic" } else { "the level of --like" };
                Err(Failure::unable(format!("{flag} is {}, not {}", needed.title(), given.title())))
            }
            _ => Ok(model),
        }
    }

    fn recipe(&self, model: Option<&Level>, seed: u64) -> Result<Recipe, GenerateError> {
        let game = self.game.map_or(Game::SameGame, Game::from);
        let mut recipe = match (model, self.rules) {
            (Some(model), _) => Fill::Shape.recipe(model, seed),
            _ if self.classic => Recipe::classic(seed),
            (None, set) => {
                let (width, height, colours) = match (set, self.difficulty) {
                    (Some(set), _) => set.usual_board(),
                    (None, wanted) => {
                        let (width, height) =
                            wanted.map_or(usual_size(game), |it| size_for(game, it));
                        (width, height, USUAL_COLOURS)
                    }
                };
                let (width, height) = self.size.unwrap_or((width, height));
                Recipe::rectangle(game, width, height, colours, seed)?
            }
        };
        if let Some(colours) = self.colours {
            recipe = recipe.with_colours(colours)?;
        }
        if let Some(set) = self.rules {
            recipe = recipe.under(set);
        }
        let least = if self.clearable { Demand::Clearable } else { Demand::Playable };
        Ok(Recipe { demand: self.difficulty.map_or(least, Demand::Difficulty), ..recipe })
    }
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let model = args.model()?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let count = args.count.unwrap_or(1);
    let recipe = |index: u64| args.recipe(model.as_ref(), seed.wrapping_add(index));

    let bar = output::progress(count as usize, "levels");
    let level = |index| generate(&recipe(index)?, &Stop::default()).inspect(|_| bar.inc(1));
    let levels: Result<Vec<Level>, GenerateError> = (0..count).into_par_iter().map(level).collect();
    bar.finish_and_clear();
    let levels = levels.map_err(Failure::unable)?;

    let text = match args.count {
        None => levels[0].to_json(),
        Some(_) => {
            let title = format!("{}, from seed {seed}", recipe(0).map_err(Failure::unable)?.name);
            let about = About::titled(shorten(&title, MAX_NAME));
            Pack::new(about, levels).map_err(Failure::unable)?.to_json()
        }
    };
    output::document(args.out.as_deref(), &text)?;
    output::note(format!("Generated {} from seed {seed}", counted(count as usize, "level")));
    Ok(())
}
