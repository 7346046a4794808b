//! A clock that runs on while the device sleeps.

use std::time::Duration;

use crate::Services;

/// The date is in whole seconds and gets small corrections, so it may gain this much without a sleep.
const SLACK: Duration = Duration::from_secs(2);

/// A system's steady clock stops when the device is suspended. The date does not, so what that
/// gains between two readings is added.
#[derive(Default)]
pub(super) struct Clock {
    /// The steady clock and the date, when they were last read.
    last: Option<(Duration, i64)>,
    slept: Duration,
}

impl Clock {
    pub(super) fn now(&mut self, services: &Services) -> Duration {
        let (steady, date) = (services.host.now(), (services.date)());
        if let Some((earlier, earlier_date)) = self.last.replace((steady, date)) {
            let by_date = Duration::from_secs(date.saturating_sub(earlier_date).max(0) as u64);
            let gained = by_date.saturating_sub(steady.saturating_sub(earlier));
            if gained > SLACK {
                self.slept += gained;
            }
        }
        steady + self.slept
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    use std::sync::{Arc, Mutex};

    use bluffkit_core::playing::Host;
    use bluffkit_core::records::Player;
    use bluffkit_core::{Registry, Seed};
    use bluffkit_link::{NamedTransport, Route, Stage};

    use super::*;
    use crate::{BrowserStorage, Entrant, NetworkSession};

    /// The time that the devices have been awake and suspended for.
    static AWAKE_MS: AtomicU64 = AtomicU64::new(0);
    static SUSPENDED_MS: AtomicU64 = AtomicU64::new(0);

    struct AwakeClock;

    impl Host for AwakeClock {
        fn now(&self) -> Duration {
            Duration::from_millis(AWAKE_MS.load(Relaxed))
        }
    }

    fn run(devices: &mut [(NetworkSession, [NamedTransport; 1])], seconds: u64) {
        for _ in 0..10 * seconds {
            AWAKE_MS.fetch_add(100, Relaxed);
            for (network, transports) in &mut *devices {
                network.tick(transports, Duration::ZERO).unwrap();
                if let Stage::Confirming { code, .. } = network.link.stage() {
                    network.link.confirm(&code, true);
                }
            }
        }
    }

    #[test]
    fn a_suspension_that_only_the_date_shows_bars_a_claim() {
        for suspended_ms in [0, 100_000] {
            let registry =
                Registry::with(&[bluffkit_toys::register, bluffkit_memory::register]).unwrap();
            let services = || {
                let storage = Arc::new(BrowserStorage::open(Mutex::new(BTreeMap::new())).unwrap());
                let date = || (AWAKE_MS.load(Relaxed) + SUSPENDED_MS.load(Relaxed)) as i64 / 1000;
                Services::new(registry.clone(), storage, Arc::new(AwakeClock), || Ok([7; 16]), date)
            };
            let [mut hosts, guests] = [1, 2].map(|seed| {
                let transport = registry.transport(&"memory".parse().unwrap(), Seed(seed)).unwrap();
                [NamedTransport { name: "memory".into(), transport }]
            });
            let address = hosts[0].transport.listen("ann").unwrap();
            let routes = vec![Route { transport: "memory".into(), address }];
            let entrant = |name| Entrant::new(Player::named(name), Seed(0));
            let game = registry.game(&"kuhn".parse().unwrap()).unwrap();
            let host =
                NetworkSession::host(&services(), entrant("ann"), (&game, false), Vec::new())
                    .unwrap();
            let guest = NetworkSession::join(&services(), entrant("bo"), routes, None).unwrap();
            let mut devices = vec![(guest, guests), (host, hosts)];
            run(&mut devices, 5);

            devices.pop();
            SUSPENDED_MS.fetch_add(suspended_ms, Relaxed);
            run(&mut devices, 70);
            let presence = devices[0].0.presence();
            assert_eq!(presence.may_claim, suspended_ms == 0, "{}", presence.status);
            assert_eq!(presence.status.contains("cannot claim"), suspended_ms > 0);
        }
    }
}
