//! How a meeting stands, for the screen.

use bluffkit_link::{Other, Stage, Trust};

use super::NetworkSession;

/// What a person should know of the other devices.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Presence {
    /// Who can see what.
    pub trust: String,
    /// How the link stands, or who wants a rematch.
    pub status: String,
    /// Whether a device is out of reach.
    pub is_lost: bool,
    /// Whether one has kept the game waiting for so long that it can be claimed.
    pub may_claim: bool,
}

impl NetworkSession {
    /// How it stands now.
    pub fn presence(&self) -> Presence {
        let (others, seated) = (self.link.others(), self.link.seated());
        let is_running = seated.as_ref().is_some_and(|own| own.record.is_none());
        let lost =
            others.iter().find_map(|own| Some((own, own.reach.err().filter(|_| !own.is_gone)?)));
        let first =
            |test: fn(&&Other<'_>) -> bool| others.iter().find(test).map(|own| &own.player.name);
        let status = match (&seated, lost) {
            (None, _) => match (self.link.stage(), others.first()) {
                (_, Some(host)) => format!("Waiting for {} to begin the game.", host.player.name),
                (Stage::Confirmed(name), _) => format!("Waiting for {name} to confirm the code."),
                (Stage::Waiting(0), _) => "Calling the host.".into(),
                (Stage::Waiting(1), _) => "Waiting for a player.".into(),
                (Stage::Waiting(more), _) => format!("Waiting for {more} players."),
                _ => String::new(),
            },
            _ if let Some(name) = first(|own| own.is_gone) => format!("{name} has left."),
            (_, Some((other, _))) if self.link.is_stranded() => format!(
                "Waiting for the link to {}. This device was away too, so it cannot claim the game.",
                other.player.name
            ),
            (_, Some((other, _))) => format!("Waiting for the link to {}.", other.player.name),
            _ if is_running => {
                let by = |own: &Other<'_>| {
                    format!("{} by {}", own.player.name, self.ways[own.reach.unwrap_or(0)])
                };
                format!("Linked to {}.", Vec::from_iter(others.iter().map(by)).join(", "))
            }
            (Some(own), _) if own.wants_rematch => "You have asked for a rematch.".into(),
            _ => first(|own| own.wants_rematch)
                .map_or(String::new(), |name| format!("{name} wants a rematch.")),
        };
        let resigned =
            seated.filter(|own| is_running && own.has_resigned).map(|_| "You have resigned.");
        Presence {
            trust: self.trust(),
            status: [resigned, self.link.news(), Some(&status)]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" "),
            is_lost: lost.is_some(),
            may_claim: self.link.may_claim(),
        }
    }

    fn trust(&self) -> String {
        match (self.link.terms().map(|(_, trust)| trust), self.link.is_host()) {
            (None, _) => "",
            (Some(Trust::Sealed), _) => "Sealed: neither device knows the other's secrets.",
            (Some(_), true) => "This device referees, so it knows every player's secrets.",
            (Some(Trust::Host), false) => {
                "The host's device referees, so it knows your secrets and rolls any dice."
            }
            (Some(_), false) => {
                "A third device referees. It knows your secrets, and the other players' do not."
            }
        }
        .into()
    }
}
