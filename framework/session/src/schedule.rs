//! How far a participant has come in a study.

use bluffkit_core::Seat;

use crate::{Edition, Enrolment, Result, Services};

/// How far a participant has come. It is worked out from the games that are stored, so one that is deleted is played again, in its
/// own condition and seat.
#[non_exhaustive]
pub struct Progress {
    /// How many of the schedule's games have been played.
    pub played: usize,
    /// The others, as indices into the schedule.
    pub open: Vec<usize>,
    /// The first that has not, as an index into the schedule, and the participant's seat in it.
    pub(crate) next: Option<(usize, Seat)>,
}

impl Progress {
    /// A participant's progress.
    pub fn of(
        services: &Services,
        edition: &Edition,
        enrolment: &Enrolment,
        player: &str,
    ) -> Result<Progress> {
        let offer = edition.games.first().ok_or("there is no such game")?;
        let game = services.registry.game(&offer.game.parse()?)?;
        let (schedule, seat_in) = (&enrolment.schedule, |turn| Seat((turn % game.seats()) as u8));
        let mut open = Vec::from_iter(0..schedule.len());
        for place in services.storage.places(player, Some(game.id()))? {
            let record = services.storage.record(place)?;
            let (players, seat) = (&record.header.players, record.seats_of(player).next());
            let is_named = |turn: usize| players.iter().any(|other| other.name == schedule[turn].0);
            // A condition may have been renamed, and in a game for one no record names it.
            let has_no_name = !(0..schedule.len()).any(is_named);
            let has_agent = |turn: usize| {
                let spec = offer.opponents.get(schedule[turn].1).and_then(|spec| spec.parse().ok());
                let plan = spec.and_then(|spec| services.registry.agent(&game, &spec).ok());
                let settings = plan.map(|plan| plan.spec().to_string());
                settings.is_some() && players.iter().any(|other| other.agent == settings)
            };
            let fits =
                |turn| is_named(turn) || has_no_name && (game.seats() == 1 || has_agent(turn));
            let same_seat = open.iter().position(|&turn| fits(turn) && Some(seat_in(turn)) == seat);
            if let Some(index) = same_seat.or_else(|| open.iter().position(|&turn| fits(turn))) {
                open.remove(index);
            }
        }
        let next = open.first().map(|&turn| (turn, seat_in(turn)));
        Ok(Progress { played: schedule.len() - open.len(), open, next })
    }
}
