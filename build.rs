//! Builds the files in `levels/` into the binary, in playing order, and on Windows the icon.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    #[cfg(feature = "windows")]
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!("cargo::rerun-if-changed=packaging/repop.ico");
        winresource::WindowsResource::new()
            .set_icon("packaging/repop.ico")
            .set("FileDescription", "Repop")
            .compile()?;
    }
    println!("cargo::rerun-if-changed=levels");
    let mut levels = Vec::new();
    for folder in ["levels/samegame", "levels/bubble"] {
        let mut paths =
            fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        for path in paths.iter().filter(|path| path.to_string_lossy().ends_with(".level.json")) {
            levels.push(fs::read_to_string(path)?);
        }
    }
    let out = env::var_os("OUT_DIR").expect("Cargo sets this");
    fs::write(Path::new(&out).join("levels.rs"), format!("&{levels:?}"))
}
