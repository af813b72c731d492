//! iced panics where it finds no display or lacks an X library, so Repop looks for both first.
//!
//! Upstream: <https://github.com/iced-rs/iced/issues/2694>

use crate::app::words;

/// Says why no window can open, if so. Keep the result: an X server resets when its last client leaves.
pub(in crate::app) fn check() -> Result<Option<impl Sized>, String> {
    const LIBRARIES: [(&str, &str); 5] = [
        ("libX11.so.6", "libx11-6"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libXcursor.so.1", "libxcursor1"),
        ("libXi.so.6", "libxi6"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
    ];
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    if variable("WAYLAND_SOCKET").is_some() {
        return Ok(None);
    }
    if let Some(socket) = variable("WAYLAND_DISPLAY") {
        let socket =
            std::path::Path::new(&variable("XDG_RUNTIME_DIR").unwrap_or_default()).join(socket);
        let refused = |cause| {
            words::no_window(&format!("WAYLAND_DISPLAY names no running display ({cause})"))
        };
        return std::os::unix::net::UnixStream::connect(socket).map(|_| None).map_err(refused);
    }
    if variable("DISPLAY").is_none() {
        return Err(words::no_window("there is no display"));
    }
    let missing = LIBRARIES.iter().filter(|(file, _)| is_missing(file));
    let packages: Vec<&str> = missing.map(|&(_, package)| package).collect();
    if !packages.is_empty() {
        let packages = packages.join(" ");
        return Err(format!(
            "the window needs X libraries that are not installed. On Debian or Ubuntu, run: sudo apt install {packages}"
        ));
    }
    x11rb::connect(None).map(Some).map_err(|cause| {
        words::no_window(&format!("DISPLAY names no display that answers ({cause})"))
    })
}

#[expect(unsafe_code, reason = "only loading a library shows that it can be loaded")]
fn is_missing(file: &str) -> bool {
    // SAFETY: these are system libraries that the toolkit is about to load in the same way.
    unsafe { libloading::Library::new(file) }.map(std::mem::forget).is_err()
}
