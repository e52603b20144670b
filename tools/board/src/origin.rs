//! The server's own names: keeping other sites' pages out, and telling players where it is.

use std::net::{IpAddr, SocketAddr};

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};

/// The names by which this server may be addressed.
pub struct Hosts {
    names: Vec<String>,
    is_public: bool,
}

impl Hosts {
    pub fn new(listen: Option<&str>, mut names: Vec<String>) -> Hosts {
        names.extend(["localhost"].into_iter().chain(listen).map(str::to_owned));
        let names = names.iter().filter_map(|name| host_of(name)).collect();
        Hosts { names, is_public: listen.is_some() }
    }

    /// An unknown name may be a stranger's that was pointed at us. An IP address cannot be.
    pub fn check(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let authority = text(header::HOST).unwrap_or_default();
        let host = host_of(authority).unwrap_or_default();
        let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
        if !(self.names.contains(&host)
            || address.is_ok_and(|address| self.is_public || address.is_loopback()))
        {
            return Err(
                "This server does not go by that name. Start it with --listen and --host NAME.",
            );
        }
        let is_ours = |origin: &str| {
            origin.split_once("://").is_some_and(|(_, from)| from.eq_ignore_ascii_case(authority))
        };
        if text(header::ORIGIN).is_none_or(is_ours) {
            Ok(())
        } else {
            Err("Pages from other sites may not use this server.")
        }
    }
}

/// Where other computers reach a server that is bound to `bound`, if they can.
pub fn public_address(bound: SocketAddr, names: &[String]) -> Option<String> {
    if let Some(name) = names.first().and_then(|name| host_of(name)) {
        // A named server on loopback is behind a TLS proxy.
        let is_proxied = bound.ip().is_loopback();
        return Some(if is_proxied {
            format!("https://{name}/")
        } else {
            format!("http://{name}:{}/", bound.port())
        });
    }
    let own = if bound.ip().is_unspecified() {
        let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
        let usable =
            interfaces.filter(|interface| !interface.is_loopback() && !interface.is_link_local());
        usable.map(|interface| interface.ip()).find(IpAddr::is_ipv4)?
    } else {
        Some(bound.ip()).filter(|address| !address.is_loopback())?
    };
    Some(format!("http://{}/", SocketAddr::new(own, bound.port())))
}

fn host_of(authority: &str) -> Option<String> {
    Some(authority.parse::<Authority>().ok()?.host().to_ascii_lowercase())
}
