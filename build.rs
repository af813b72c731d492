//! Builds the files in `levels/` into the binary.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=levels");
    let variable = |name| PathBuf::from(env::var_os(name).expect("Cargo sets this"));
    let mut paths = Vec::new();
    for game in ["samegame", "bubble"] {
        for entry in variable("CARGO_MANIFEST_DIR").join("levels").join(game).read_dir()? {
            paths.push(entry?.path());
        }
    }
    paths.retain(|path| path.to_string_lossy().ends_with(".level.json"));
    paths.sort();
    let literal = |path: &Path| Ok(format!("{:?}", fs::read_to_string(path)?));
    let levels = paths.iter().map(|path| literal(path)).collect::<io::Result<Vec<_>>>()?;
    fs::write(variable("OUT_DIR").join("levels.rs"), format!("&[{}]", levels.join(",")))
}
