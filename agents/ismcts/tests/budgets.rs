//! The agent within its budget.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use bluffkit_core::playing::{Bot, Host};
use bluffkit_core::{PartError, Registry, Seat, Seed};
use bluffkit_lab::NativeHost;

/// A clock that moves on a millisecond each time it is read.
#[derive(Default)]
struct Ticking(AtomicU64);

impl Host for Ticking {
    fn now(&self) -> Duration {
        Duration::from_millis(self.0.fetch_add(1, Ordering::Relaxed))
    }
}

fn bot(game: &str, agent: &str, seed: u64) -> Result<Bot, PartError> {
    let registry = Registry::with(&[bluffkit_toys::register, bluffkit_ismcts::register])?;
    registry.agent(&registry.game(&game.parse()?)?, &agent.parse()?)?.seat(Seat(0), Seed(seed))
}

#[test]
fn it_stops_at_its_deadline_and_can_be_paused_before() {
    let (mut bot, host) = (bot("pennies", "ismcts(time_ms: 100)", 1).unwrap(), Ticking::default());
    assert_eq!(bot.think(&host, Duration::from_millis(10)), Ok(None));
    bot.decide(&host).unwrap();
    assert!((100..105).contains(&host.now().as_millis()));
}

#[test]
fn a_busy_host_brings_the_deadline_forward() {
    struct Busy(Ticking);
    impl Host for Busy {
        fn now(&self) -> Duration {
            self.0.now()
        }

        fn allow(&self, wanted: Duration) -> Duration {
            wanted / 4
        }
    }
    let host = Busy(Ticking::default());
    bot("pennies", "ismcts(time_ms: 100)", 1).unwrap().decide(&host).unwrap();
    assert!((25..30).contains(&host.now().as_millis()));
}

#[test]
fn with_a_node_budget_neither_the_clock_nor_real_threads_change_the_move() {
    let choices = |host: &dyn Host| -> Vec<_> {
        let agent = "ismcts(nodes: 301, threads: 3)";
        (0..40).map(|seed| bot("pennies", agent, seed).unwrap().decide(host).unwrap()).collect()
    };
    let moves = choices(&Ticking::default());
    assert_eq!(moves, choices(&NativeHost::default()));
    assert!(moves.iter().any(|&action| action != moves[0]), "the seed should matter");
}

#[test]
fn bad_options_are_refused() {
    let error = |game, agent| bot(game, agent, 1).err().unwrap().to_string();
    assert!(error("pennies", "ismcts(time: 5)").ends_with("did you mean `time_ms`?"));
    assert!(error("pennies", "default(nodes: 0)").contains("from 1 to"));
    assert!(error("pennies", "ismcts(exploration: NaN)").contains("from 0 to 100"));
}
