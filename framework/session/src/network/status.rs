//! How a network session stands, for the screen.

use std::time::Duration;

use bluffkit_core::Seat;
use bluffkit_core::game::Outcome;
use bluffkit_core::records::Ending;
use bluffkit_core::text::listed;
use bluffkit_link::{Attendee, Other, Seated, Stage, Trust};

use super::NetworkSession;
use crate::{Pause, Presence, shown_name};

fn name_of(other: &Other<'_>) -> String {
    shown_name(&other.player.name)
}

impl NetworkSession {
    /// How it stands now.
    pub fn presence(&self) -> Presence {
        let (seated, away) = (self.link.seated(), self.away());
        let is_running = seated.as_ref().is_some_and(|seated| seated.record.is_none());
        let (pause, about_pause) = self.pause();
        let status = match &seated {
            Some(seated) => about_pause.or_else(|| self.status_in_play(seated, &away)),
            None => Some(self.status_before_play()),
        };
        let resigned = seated.as_ref().is_some_and(|seated| is_running && seated.has_resigned);
        let shown =
            |text: String, other: &Other<'_>| text.replace(&other.player.name, &name_of(other));
        let news = self.link.news().map(|text| self.link.others().iter().fold(text.into(), shown));
        let words = [resigned.then_some("You have resigned."), news.as_deref()];
        let is_routine = status.is_none() && words == [None, None];
        let status = status.or_else(|| is_running.then(|| self.links())).unwrap_or_default();
        let absence = |(name, time): &(String, Duration)| {
            format!("{name} has been away for {}:{:02}.", time.as_secs() / 60, time.as_secs() % 60)
        };
        let replaceable = self.link.substitutable().zip(seated);
        Presence {
            trust: self.trust(),
            status: Vec::from_iter(words.into_iter().flatten().chain([&*status])).join(" "),
            is_routine,
            absences: away.iter().filter(|_| is_running).map(absence).collect(),
            is_lost: !away.is_empty(),
            may_claim: self.link.may_claim(),
            claim_wins: self.link.claimed_ending().is_some_and(|ending| self.wins_by(ending)),
            replaceable: replaceable
                .map(|(seat, seated)| shown_name(&seated.header.players[seat.index()].name)),
            pause,
        }
    }

    /// Those that this device has no link to, and those that the host has none to.
    fn away(&self) -> Vec<(String, Duration)> {
        let others = self.link.others();
        let lost = |other: &Other<'_>| {
            Some((name_of(other), other.reach.err().filter(|_| !other.is_gone)?))
        };
        let away = Vec::from_iter(others.iter().filter_map(lost));
        match self.link.roster().filter(|_| away.is_empty() && !self.link.is_host()) {
            Some(roster) => {
                let others =
                    (0..).map(Seat).zip(roster.seats).filter(|(at, _)| roster.own != Some(*at));
                others
                    .filter_map(|(_, other)| Some((shown_name(&other.player?.name), other.away?)))
                    .collect()
            }
            None => away,
        }
    }

    fn wins_by(&self, ending: Ending) -> bool {
        let (Some((game, _)), Some(Seated { seat: Some(seat), .. })) =
            (self.link.terms(), self.link.seated())
        else {
            return false;
        };
        let scores = game.structure().scores_after(ending, game.seats());
        game.structure().outcome(&scores, seat) == Outcome::Win
    }

    fn pause(&self) -> (Pause, Option<String>) {
        if self.link.is_paused() {
            return (Pause::Agreed, Some("The game is paused, for up to a day.".into()));
        }
        let Some(roster) = self.link.roster() else { return (Pause::None, None) };
        let name = |asker: &Attendee| Some(shown_name(&asker.player.as_ref()?.name));
        let asker = roster.seats.iter().find(|attendee| attendee.wants_pause).and_then(name);
        match (roster.own.and_then(|seat| roster.seats.get(seat.index())), asker) {
            (Some(own), _) if own.wants_pause => {
                (Pause::Asked, Some("You have asked for a pause.".into()))
            }
            (_, Some(name)) => (Pause::Offered, Some(format!("{name} asks for a pause."))),
            _ => (Pause::None, None),
        }
    }

    fn status_before_play(&self) -> String {
        match (self.link.stage(), self.link.others().first()) {
            (_, Some(host)) => format!("Waiting for {} to begin the game.", name_of(host)),
            (Stage::Confirmed(name), _) => {
                format!("Waiting for {} to confirm the code.", shown_name(name))
            }
            (Stage::Waiting(0), _) if self.link.is_host() => "Everyone is here.".into(),
            (Stage::Waiting(0), _) => "Calling the host.".into(),
            (Stage::Waiting(1), _) => "Waiting for a player.".into(),
            (Stage::Waiting(more), _) => format!("Waiting for {more} players."),
            _ => String::new(),
        }
    }

    /// What there is to say once a game has begun, if anything.
    fn status_in_play(&self, seated: &Seated<'_>, away: &[(String, Duration)]) -> Option<String> {
        let others = self.link.others();
        let first = |test: fn(&&Other<'_>) -> bool| others.iter().find(test).map(name_of);
        let away = listed(&Vec::from_iter(away.iter().map(|(name, _)| name.clone())));
        Some(match first(|other| other.is_gone && !other.is_replaced) {
            Some(name) => format!("{name} has left."),
            None if self.link.is_stranded() => format!(
                "Waiting for the link to {away}. This device was away too, so it cannot claim the game."
            ),
            None if !away.is_empty() => format!("Waiting for the link to {away}."),
            None if seated.record.is_none() => return None,
            None if seated.wants_rematch => "You have asked for a rematch.".into(),
            None => format!("{} wants a rematch.", first(|other| other.wants_rematch)?),
        })
    }

    fn links(&self) -> String {
        let others = self.link.others();
        let by = |other: &Other<'_>| {
            Some(format!("{} by {}", name_of(other), self.transport_names.get(other.reach.ok()?)?))
        };
        match Vec::from_iter(others.iter().filter_map(by)).join(", ") {
            none if none.is_empty() => none,
            links => format!("Linked to {links}."),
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
