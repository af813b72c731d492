//! Random levels of many kinds. The solver was tuned on seeds from 1,000 up, and is measured on the rest.

use repop_core::game::State;
use repop_core::level::Level;

/// A sort of level, of which any number can be drawn.
pub struct Kind {
    pub name: &'static str,
    game: &'static str,
    /// JSON keys and values.
    rules: &'static str,
    size: (usize, usize),
    /// Each cell is one of these, at random.
    symbols: &'static str,
}

const fn tiles(
    name: &'static str,
    side: usize,
    symbols: &'static str,
    rules: &'static str,
) -> Kind {
    Kind { name, game: "samegame", rules, size: (side, side), symbols }
}

const fn bubbles(
    name: &'static str,
    size: (usize, usize),
    symbols: &'static str,
    rules: &'static str,
) -> Kind {
    Kind { name, game: "bubble", rules, size, symbols }
}

pub const STANDARD: Kind = tiles("15x15", 15, "RGBYP", "");
const CLASSIC: Kind = bubbles(
    "classic bubbles",
    (17, 9),
    "RGBYPO",
    r#""rows":15,"shots":500,"equal_rows":true,"push":5"#,
);

pub const FOR_SCORE: &[Kind] = &[
    tiles("8x8, 4 colours", 8, "RGBY", ""),
    tiles("10x10", 10, "RGBYP", ""),
    STANDARD,
    tiles("15x15, 3 colours", 15, "RGB", ""),
    tiles("15x15, 8 colours", 15, "RGBYPOCM", ""),
    tiles("20x20", 20, "RGBYP", ""),
    tiles("30x30", 30, "RGBYP", ""),
    tiles("50x50", 50, "RGBYP", ""),
    tiles("hex", 15, "RGBYPO", r#""grid":"hex""#),
    tiles("walls", 15, "RRRRGGGGBBBBYYYYPPPP#", ""),
    tiles("groups of 3", 15, "RGBY", r#""min_group":3"#),
    tiles("n(n-1), no bonus", 15, "RGBYP", r#""scoring":"n(n-1)","clear_bonus":0,"penalty":false"#),
    tiles("scoring n", 15, "RGBYPOC", r#""scoring":"n""#),
    tiles("20 moves", 15, "RGBYP", r#""moves":20"#),
    tiles("crates, ice, bombs", 15, "RRRRRGGGGGBBBBBYYYYYPPPPP+12!", ""),
    tiles("gems", 12, "RRRRRGGGGGBBBBBYYYYYPPPPP+1$", ""),
    tiles("gems, 12 moves", 9, "RRRRRRGGGGGGBBBBBBYYYYYY+1$", r#""moves":12"#),
    tiles(
        "5n^2, few left",
        10,
        "RGBYP",
        r#""scoring":"5n^2","left_bonus":[900,600,300],"penalty":false"#,
    ),
    tiles(
        "sliding right",
        12,
        "RGBYP",
        r#""scoring":"n(n-1)","close":"right","slide":true,"penalty":false"#,
    ),
    tiles(
        "quotas, refills",
        9,
        "RGBY",
        r#""scoring":"n","close":"none","refill":"top","earn_bomb":7,"moves":20,"penalty":false,"goal":{"R":35,"G":35}"#,
    ),
    bubbles("bubbles", (11, 7), "RGBYP", ""),
    bubbles(
        "tall, with gems",
        (11, 24),
        "RRRRGGGGBBBBYYYY+1$",
        r#""rows":34,"shots":50,"scroll":true"#,
    ),
    CLASSIC,
];

pub const FOR_CLEARING: &[Kind] = &[
    tiles("10x10, 7 colours", 10, "RGBYPOC", ""),
    tiles("15x15, 8 colours", 15, "RGBYPOCM", ""),
    tiles("25x25, 8 colours", 25, "RGBYPOCM", ""),
    tiles("groups of 3", 15, "RGBY", r#""min_group":3"#),
    tiles("walls", 15, "RRRRGGGGBBBBYYYYPPPP#", ""),
    tiles("18 moves", 10, "RGBY", r#""moves":18"#),
    tiles("gems, 12 moves", 9, "RRRRRRGGGGGGBBBBBBYYYYYY+1$", r#""moves":12"#),
    bubbles("8 colours of bubble", (8, 7), "RGBYPOCM", r#""descend":9,"swap":false"#),
];

/// The largest boards, with the rules that make a move dearest.
pub const LARGEST: &[Kind] = &[
    STANDARD,
    tiles("32x32", 32, "RGBYP", ""),
    tiles("100x100", 100, "RGBYP", ""),
    tiles("100x100, groups of 5", 100, "RGB", r#""min_group":5"#),
    tiles("100x100, every piece", 100, "RRRRRGGGGGBBBBBYPOCMW123456789+X!$", ""),
    tiles(
        "100x100, refills",
        100,
        "RGBYP",
        r#""close":"none","refill":"top","moves":10000,"penalty":false"#,
    ),
    bubbles("100x90, never dealt", (100, 90), "G", r#""rows":100,"shots":10000,"queue":"R""#),
    bubbles("100x50 bubbles", (100, 50), "RGBYP", r#""rows":100,"shots":10000"#),
];

impl Kind {
    pub fn start(&self, seed: u64) -> State {
        let (mut rng, (width, height)) = (fastrand::Rng::with_seed(seed), self.size);
        let is_bubbles = self.game == "bubble";
        let row = |row: usize| -> String {
            let is_short = is_bubbles && row % 2 == 1 && !self.rules.contains("equal_rows");
            // A gem on the ceiling could never drop.
            let symbols = self.symbols.chars().filter(|&it| !(is_bubbles && row == 0 && it == '$'));
            let symbols: Vec<char> = symbols.collect();
            (0..width - usize::from(is_short)).filter_map(|_| rng.choice(&symbols)).collect()
        };
        let (Self { game, rules, .. }, board) = (self, Vec::from_iter((0..height).map(row)));
        let file = format!(
            r#"{{"format":"repop-level","version":3,"game":"{game}","rules":{{{rules}}},"board":{board:?}}}"#
        );
        State::new(&Level::from_json(file).unwrap())
    }
}
