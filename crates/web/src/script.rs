//! Joins the modules of the page's script into one, so that a build needs no JavaScript tool.
//!
//! Joining works line by line, so a module must import plain names and export only declarations,
//! no two modules may export one name, and no string may run over a line end.

macro_rules! modules {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../page/src/", $name, ".js")))),*]
    };
}

/// The modules of every page, each after those that it imports.
const MODULES: &[(&str, &str)] = modules!(
    "engine/storage" "engine/connect" "engine/engine"
    "picture/plane" "picture/look" "picture/paint" "picture/camera"
    "screen/dom" "screen/hooks" "screen/echoes" "screen/settings" "screen/sound" "screen/stage" "screen/pointer"
    "screen/status" "screen/sharing" "screen/keys" "screen/lists" "screen/table" "screen/menu"
    "screen/routes"
);
/// Those that only a contest's pages have.
pub(super) const CONTEST: &[(&str, &str)] = modules!(
    "contest/server" "contest/wording" "contest/outbox" "contest/tables" "contest/contest"
);
const MAIN: &[(&str, &str)] = modules!("main");

/// The script, with these `more` modules.
pub(super) fn joined(more: &[(&str, &str)]) -> String {
    [MODULES, more, MAIN].concat().iter().map(|(_, source)| scoped(source)).collect()
}

/// A module as a block that keeps its other names to itself, and gives out its exports.
fn scoped(source: &str) -> String {
    let (mut body, mut exports) = (String::new(), Vec::new());
    let mut lines = source.lines().map(str::trim).filter(|line| !is_comment(line));
    while let Some(mut line) = lines.next() {
        if line.starts_with("import ") {
            while !line.ends_with(';') {
                line = lines.next().expect("an import ends");
            }
            continue;
        }
        if let Some(declaration) = line.strip_prefix("export ") {
            let words = declaration.split([' ', '(']);
            exports.extend(words.filter(|&word| word != "async").nth(1));
            line = declaration;
        }
        body.extend([line, "\n"]);
    }
    let exports = exports.join(", ");
    format!("const {{ {exports} }} = (() => {{\n{body}return {{ {exports} }};\n}})();\n")
}

fn is_comment(line: &str) -> bool {
    let ends_in_code = line.contains("*/") && !line.ends_with("*/");
    let in_block = line.starts_with("/**") || line.starts_with('*');
    line.is_empty() || line.starts_with("//") || in_block && !ends_in_code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_becomes_a_block() {
        let module = "// What it does.\nimport {\n  a,\n} from \"./a.js\";\n\n/**\n * Adds.\n */\n\
            export async function sum(b) {\n  /** @type {N} */ (a).add(b);\n}\nexport const c = 1;\n";
        let block = "const { sum, c } = (() => {\nasync function sum(b) {\n\
            /** @type {N} */ (a).add(b);\n}\nconst c = 1;\nreturn { sum, c };\n})();\n";
        assert_eq!(scoped(module), block);
    }

    #[test]
    fn each_module_follows_those_that_it_imports() {
        let file = |path: &'static str| path.rsplit('/').next();
        let all = [MODULES, CONTEST, MAIN].concat();
        for (place, (name, source)) in all.iter().enumerate() {
            for import in source.lines().filter_map(|line| line.strip_suffix(".js\";")) {
                let known = all[..place].iter().any(|(earlier, _)| file(earlier) == file(import));
                assert!(known, "{name}: {import}");
            }
        }
    }
}
