//! A contest's two pages: the one that its server gives, and the one of its results.

use data_encoding::BASE64;
use repop_core::Digest;
use serde_json::Value;

use super::{NO_ICON, Options, STYLE, assemble, script};

const MARKUP: &str = include_str!("../page/contest.html");
const CONTEST_STYLE: &str = include_str!("../page/contest.css");

/// The page that a server gives to anyone. All that it shows, it asks the server for.
pub struct Served {
    /// The page.
    pub html: String,
    /// Its `Content-Security-Policy`, which lets only its own script and style run.
    pub policy: String,
}

/// The page for a contest's server.
pub fn served() -> Served {
    let hash = |text: String| BASE64.encode(Digest::of(&[text.as_bytes()]).as_bytes());
    let (style, script) = (hash(style()), hash(script::joined(script::CONTEST)));
    let policy = format!(
        "default-src 'none'; script-src 'sha256-{script}' 'wasm-unsafe-eval'; \
         style-src 'sha256-{style}'; worker-src blob:; connect-src 'self'; img-src data:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    );
    Served { html: page("A Repop contest", ""), policy }
}

/// One file that shows the contest with this `name`, from an `archive` of its server's answers.
pub fn results(name: &str, archive: &Value) -> String {
    // No name can then close the element.
    let json = archive.to_string().replace('<', r"\u003c");
    page(name, &format!(r#"<script id="archive" type="application/json">{json}</script>"#))
}

/// A browser hashes a style with its line ends made plain, however the sources were checked out.
fn style() -> String {
    [STYLE, CONTEST_STYLE].concat().replace('\r', "")
}

fn page(name: &str, archive: &str) -> String {
    let head = format!("{NO_ICON}\n{archive}\n<template id=\"contest-parts\">{MARKUP}</template>");
    let options = Options { hints: false, dailies: false };
    assemble(name, &head, options, &style(), &script::joined(script::CONTEST))
}
