//! Listing the hosts that are nearby.

use std::time::Duration;

use bluffkit_core::Transport;
use bluffkit_core::text::harmless;
use bluffkit_core::transport::Event;

use crate::{NamedTransport, Route};

const HOSTS: usize = 64;
const LONGEST_NAME: usize = 100;
/// A name of this many bytes may have been cut to fit a radio's advertisement.
const CUT: usize = 20;

/// A host that a scan has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Nearby {
    /// What it calls itself, made fit to print.
    pub name: String,
    /// How it was found, in the order of the transports.
    pub routes: Vec<Route>,
}

/// Whether two names can be one host's.
pub(crate) fn is_same(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|name| harmless(name, LONGEST_NAME));
    a == b || a.len().min(b.len()) >= CUT && (a.starts_with(&b) || b.starts_with(&a))
}

/// Adds to a list what the transports' scans have found. A name that several of them find is one host.
pub fn look<T: Transport + ?Sized>(
    transports: &mut [NamedTransport<T>],
    hosts: &mut Vec<Nearby>,
    now: Duration,
) {
    let order = Vec::from_iter(transports.iter().map(|named| named.name.clone()));
    for named in transports {
        for event in std::iter::from_fn(|| named.transport.poll(now)).take(HOSTS) {
            let Event::Found { address, name } = event else { continue };
            let route = Route { transport: named.name.clone(), address };
            if hosts.iter().any(|host| host.routes.contains(&route)) {
                continue;
            }
            let is_it = |host: &Nearby| {
                is_same(&host.name, &name) && host.routes.iter().all(|r| r.transport != named.name)
            };
            match hosts.iter().position(is_it) {
                Some(at) => {
                    let (routes, rank) = (&mut hosts[at].routes, |route: &Route| {
                        order.iter().position(|name| *name == route.transport)
                    });
                    routes
                        .insert(routes.partition_point(|known| rank(known) < rank(&route)), route);
                }
                None if hosts.len() < HOSTS => {
                    hosts.push(Nearby { name: harmless(&name, LONGEST_NAME), routes: vec![route] });
                }
                None => {}
            }
        }
    }
}
