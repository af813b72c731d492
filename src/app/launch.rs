//! What iced needs to open the window.

use std::sync::Once;

use iced::advanced::graphics::text::font_system;
use iced::{Settings, Size, window};
use repop_picture::{add_typeface, logo, straight_rgba};

use super::frame::LEAST_SIZE;
use super::look::REGULAR;

pub(super) fn settings() -> Settings {
    static TYPEFACE: Once = Once::new();
    TYPEFACE.call_once(|| {
        add_typeface(font_system().write().expect("nothing has drawn yet").raw().db_mut())
    });
    Settings {
        id: Some("repop".to_owned()),
        default_font: REGULAR,
        default_text_size: 14.into(),
        ..Settings::default()
    }
}

pub(super) fn window(size: Size) -> window::Settings {
    window::Settings {
        size,
        min_size: Some(LEAST_SIZE),
        icon: icon(),
        exit_on_close_request: false,
        // The window's class, by which a desktop matches it to `packaging/repop.desktop`.
        #[cfg(target_os = "linux")]
        platform_specific: window::settings::PlatformSpecific {
            application_id: "repop".to_owned(),
            ..Default::default()
        },
        ..Default::default()
    }
}

fn icon() -> Option<window::Icon> {
    let picture = logo(128);
    window::icon::from_rgba(straight_rgba(&picture), picture.width(), picture.height()).ok()
}
