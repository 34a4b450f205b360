//! Fetches a statement's page.

use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::describe::statement::LARGEST_STATEMENT;
use crate::text::{self, excerpt};

const PATIENCE: Duration = Duration::from_secs(20);

pub(super) fn is_url(text: &str) -> bool {
    let scheme = text.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
    matches!(scheme.as_deref(), Some("http" | "https"))
}

#[allow(
    deprecated,
    reason = "the other provider takes minutes to build, and a statement is public"
)]
pub(super) fn download(url: &str) -> Result<String> {
    // It fails only if there is a provider already.
    let _ = rustls::crypto::ring::default_provider().install_default();
    let settings = ureq::Agent::config_builder()
        .timeout_global(Some(PATIENCE))
        .user_agent(concat!("banrye/", env!("CARGO_PKG_VERSION")));
    let body = settings.build().new_agent().get(url).call().and_then(|mut response| {
        response.body_mut().with_config().limit(LARGEST_STATEMENT).read_to_vec()
    });
    let body = body.map_err(|error| {
        anyhow!(
            "cannot download {}: {error}\nMany judges serve only browsers. Open the page in one, \
             save it with Ctrl-S, and name that file instead.",
            excerpt(url, 200)
        )
    })?;
    Ok(text::unix_lines(text::decode_lossy(&body).0))
}
