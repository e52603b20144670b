//! Who is asking, and how many connections each may have.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::{Result, ensure};
use axum::http::HeaderMap;

use crate::limits;

/// An IPv4 address, or an IPv6 /64, since one household has all of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Visitor(IpAddr);

impl From<IpAddr> for Visitor {
    fn from(address: IpAddr) -> Visitor {
        Visitor(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

pub struct Visitors {
    trusts_proxy: bool,
    most_each: usize,
    connections: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    all: usize,
    each: HashMap<Visitor, usize>,
}

/// One connection's place, which is given back when this is dropped.
pub struct Admission {
    pub visitor: Visitor,
    visitors: Arc<Visitors>,
}

impl Visitors {
    pub fn new(trusts_proxy: bool, games_each: usize) -> Arc<Visitors> {
        let most_each = games_each.saturating_mul(limits::CONNECTIONS_PER_GAME);
        Arc::new(Visitors { trusts_proxy, most_each, connections: Mutex::default() })
    }

    /// Only the last forwarded address is the proxy's own word. The visitor may have sent the rest.
    pub fn identify(&self, peer: SocketAddr, headers: &HeaderMap) -> Visitor {
        let forwarded = || {
            let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
            let last = list.rsplit(',').next()?.trim();
            last.parse().ok().or_else(|| Some(last.parse::<SocketAddr>().ok()?.ip()))
        };
        self.trusts_proxy.then(forwarded).flatten().unwrap_or(peer.ip()).into()
    }

    pub fn admit(self: &Arc<Self>, visitor: Visitor) -> Result<Admission> {
        let mut counts = self.counts();
        ensure!(
            counts.all < limits::CONNECTIONS,
            "the server is full: it allows {} connections",
            limits::CONNECTIONS
        );
        let own = counts.each.entry(visitor).or_default();
        ensure!(
            *own < self.most_each,
            "the server allows {} connections from one address",
            self.most_each
        );
        *own += 1;
        counts.all += 1;
        Ok(Admission { visitor, visitors: Arc::clone(self) })
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.connections.lock().expect("nothing panics under this lock")
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        let mut counts = self.visitors.counts();
        counts.all -= 1;
        if let Some(own @ 2..) = counts.each.remove(&self.visitor) {
            counts.each.insert(self.visitor, own - 1);
        }
    }
}
