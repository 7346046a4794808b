//! How a network session stands, for the screen.

use bluffkit_link::{Other, Stage, Trust};

use super::NetworkSession;
use crate::Presence;

impl NetworkSession {
    /// How it stands now.
    pub fn presence(&self) -> Presence {
        let (others, seated) = (self.link.others(), self.link.seated());
        let is_running = seated.as_ref().is_some_and(|seated| seated.record.is_none());
        let lost = others
            .iter()
            .find_map(|other| Some((other, other.reach.err().filter(|_| !other.is_gone)?)));
        let first = |test: fn(&&Other<'_>) -> bool| {
            others.iter().find(test).map(|other| &other.player.name)
        };
        let status = match (&seated, lost) {
            (None, _) => match (self.link.stage(), others.first()) {
                (_, Some(host)) => format!("Waiting for {} to begin the game.", host.player.name),
                (Stage::Confirmed(name), _) => format!("Waiting for {name} to confirm the code."),
                (Stage::Waiting(0), _) => "Calling the host.".into(),
                (Stage::Waiting(1), _) => "Waiting for a player.".into(),
                (Stage::Waiting(more), _) => format!("Waiting for {more} players."),
                _ => String::new(),
            },
            _ if let Some(name) = first(|other| other.is_gone) => format!("{name} has left."),
            (_, Some((other, _))) if self.link.is_stranded() => format!(
                "Waiting for the link to {}. This device was away too, so it cannot claim the game.",
                other.player.name
            ),
            (_, Some((other, _))) => format!("Waiting for the link to {}.", other.player.name),
            _ if is_running => {
                let by = |other: &Other<'_>| {
                    format!(
                        "{} by {}",
                        other.player.name,
                        self.transport_names[other.reach.unwrap_or(0)]
                    )
                };
                format!("Linked to {}.", Vec::from_iter(others.iter().map(by)).join(", "))
            }
            (Some(seated), _) if seated.wants_rematch => "You have asked for a rematch.".into(),
            _ => first(|other| other.wants_rematch)
                .map_or(String::new(), |name| format!("{name} wants a rematch.")),
        };
        let resigned =
            seated.filter(|seated| is_running && seated.has_resigned).map(|_| "You have resigned.");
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
