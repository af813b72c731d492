//! `repop serve`: runs a contest until it is stopped.

use std::net::TcpListener;
use std::path::PathBuf;

use repop_server::Server;
use serde_json::json;

use super::{Failure, output};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The contest
    file: PathBuf,
    /// Where to listen. Port 0 picks a free one, and 0.0.0.0:8080 lets the home network in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    listen: String,
    /// The address that players use, if a proxy stands in front
    #[arg(long, value_name = "URL")]
    url: Option<String>,
    /// Print the link and the invitation as one line of JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(Args { file, listen, url, json }: Args) -> Result<(), Failure> {
    let listener = TcpListener::bind(&listen)
        .map_err(|cause| Failure::unable(format!("cannot listen on {listen}: {cause}")))?;
    // The page asks for `api/…`, which is beside it only if its address ends in a slash.
    let address = url.as_deref().and_then(repop_web::link_start);
    let address = address.map(|start| format!("{}/", start.trim_end_matches(['#', '/'])));
    let server = Server::start(&file, listener, address, output::warn).map_err(Failure::unable)?;
    if json {
        output::json(&json!({ "url": server.link(), "invitation": server.invitation() }))?;
    } else {
        output::line(server.link())?;
        output::note(output::dim(
            "Hand out that link. Ctrl+C stops the server, and loses nothing.",
        ));
    }
    loop {
        std::thread::park();
    }
}
