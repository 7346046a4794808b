//! Announcing a listener and finding others, by DNS-SD over multicast DNS.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use bluffkit_core::Seed;
use bluffkit_core::transport::Event;
use mdns_sd::{IfKind, Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

use crate::listener::own_addresses;

const SERVICE: &str = "_bluffkit._tcp.local.";
const NAME_KEY: &str = "name";
/// In bytes. A TXT entry holds 255, with its key.
const NAME_LIMIT: usize = 240;
/// How long a listener that died without a goodbye is still found, in seconds.
const LIFETIME: u32 = 15;
const MOST_LISTENERS: usize = 256;

pub(crate) struct Discovery {
    daemon: ServiceDaemon,
    /// The full name of the service that this end announces.
    announced: Option<String>,
    news: Option<Receiver<ServiceEvent>>,
    /// The name that each service has been reported under since the last scan.
    reported: BTreeMap<String, String>,
}

impl Discovery {
    pub(crate) fn start() -> mdns_sd::Result<Discovery> {
        let daemon = ServiceDaemon::new()?;
        Ok(Discovery { daemon, announced: None, news: None, reported: BTreeMap::new() })
    }

    pub(crate) fn announce(&mut self, name: &str, bound: SocketAddr) -> mdns_sd::Result<()> {
        // Named after its place, so that players may share a name, and so that a restarted
        // listener replaces its old records and is not found twice.
        let place = format!("{bound} {:?}", own_addresses());
        let label = format!("bluffkit-{:016x}", Seed(0).derive(&place, 0).0);
        let host = format!("{label}.local.");
        let text = [(NAME_KEY, &name[..name.floor_char_boundary(NAME_LIMIT)])];
        let mut service = if bound.ip().is_unspecified() {
            ServiceInfo::new(SERVICE, &label, &host, (), bound.port(), &text[..])?
                .enable_addr_auto()
        } else {
            ServiceInfo::new(SERVICE, &label, &host, bound.ip(), bound.port(), &text[..])?
        };
        if bound.is_ipv4() {
            service.set_interfaces(vec![IfKind::IPv4]);
        }
        service.set_host_ttl(LIFETIME)?;
        let full_name = service.get_fullname().to_owned();
        if let Some(old) = self.announced.replace(full_name.clone()).filter(|old| *old != full_name)
        {
            self.daemon.unregister(&old)?;
        }
        self.daemon.register(service)
    }

    pub(crate) fn scan(&mut self) -> mdns_sd::Result<()> {
        self.news = Some(self.daemon.browse(SERVICE)?);
        self.reported.clear();
        Ok(())
    }

    /// A listener that has not been reported since the last scan.
    pub(crate) fn poll(&mut self) -> Option<Event> {
        for _ in 0..MOST_LISTENERS {
            match self.news.as_ref()?.try_recv().ok()? {
                ServiceEvent::ServiceResolved(service) => {
                    if let Some(found) = self.report(&service) {
                        return Some(found);
                    }
                }
                ServiceEvent::ServiceRemoved(_, service) => drop(self.reported.remove(&service)),
                _ => {}
            }
        }
        None
    }

    fn report(&mut self, service: &ResolvedService) -> Option<Event> {
        let id = service.get_fullname();
        // Anyone on the network can choose this text, and it will be shown in a terminal.
        let name = service.get_property_val_str(NAME_KEY)?.replace(char::is_control, "\u{FFFD}");
        let ip = best(service.get_addresses().iter().map(|ip| ip.to_ip_addr()))?;
        let is_new = match self.reported.get(id) {
            Some(reported) => *reported != name,
            None => self.reported.len() < MOST_LISTENERS && self.announced.as_deref() != Some(id),
        };
        is_new.then(|| {
            self.reported.insert(id.into(), name.clone());
            Event::Found { address: SocketAddr::new(ip, service.get_port()).to_string(), name }
        })
    }
}

/// The address likeliest to work. A link-local IPv6 address is no use without its interface.
fn best(addresses: impl Iterator<Item = IpAddr>) -> Option<IpAddr> {
    addresses
        .filter(|ip| !matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local()))
        .min_by_key(|&ip| (ip.is_loopback(), ip))
}

impl Drop for Discovery {
    fn drop(&mut self) {
        // The daemon says goodbye as it stops, which the program's exit must not cut short.
        self.news = None;
        if let Ok(stopped) = self.daemon.shutdown() {
            let _ = stopped.recv_timeout(Duration::from_millis(300));
        }
    }
}
