//! The tags that say who played, and when.

use bluffkit_core::game::Transcript;
use bluffkit_core::records::{Ending, Player};

use crate::{Dialect, Sheet};

pub(crate) const ID: &str = "BluffkitId";

impl Sheet<'_> {
    /// A transcript with all that the tags say of who played, and when.
    pub fn heading(&self) -> Transcript {
        let mut transcript = Transcript::default();
        for (side, tag) in self.dialect.seats.into_iter().zip(self.seat_tags()) {
            let mut player = Player::named(self.tag(tag).unwrap_or_default());
            player.agent = self.tag(&format!("{side}Agent")).map(String::from);
            player.profile = self.tag(&format!("{side}Profile")).map(String::from);
            transcript.players.push(player);
        }
        transcript.date = self.date();
        transcript.id = self.tag(ID).and_then(|id| id.to_owned().try_into().ok());
        let marks = ["Event", "Site", "Round", "White", "Black"].map(|name| self.tag(name));
        let marks = marks.into_iter().chain([transcript.date.as_deref().or(self.tag("Date"))]);
        let occasion = Vec::from_iter(marks.map(Option::unwrap_or_default)).join("\n");
        transcript.occasion = Some(occasion).filter(|occasion| !occasion.trim().is_empty());
        transcript
    }

    /// The tags that name this game's players, by seat.
    pub(crate) fn seat_tags(&self) -> [&'static str; 2] {
        let mut tags = self.dialect.seats;
        let unnamed = tags.iter_mut().find(|seat| self.tag(seat).is_none());
        if let Some((seat, other)) = unnamed.zip(self.dialect.other_colour) {
            *seat = other;
        }
        tags
    }

    /// A date that is not written year first is passed on as it is, for the host to remark on.
    fn date(&self) -> Option<String> {
        let three = |text: &str| {
            let numbers = text.split(['.', '-', '/', ':']).map(|part| part.trim().parse().ok());
            <[u16; 3]>::try_from(numbers.collect::<Option<Vec<_>>>()?).ok()
        };
        let text = self.tag("UTCDate").or(self.tag("Date")).filter(|text| !text.contains('?'))?;
        let Some([year @ 1000..=9999, month, day]) = three(text) else { return Some(text.into()) };
        let time = self.tag("UTCTime").or(self.tag("Time")).and_then(three);
        let time = time.map(|[hour, minute, second]| format!("T{hour:02}:{minute:02}:{second:02}"));
        Some(format!("{year}-{month:02}-{day:02}{}", time.unwrap_or_default()))
    }
}

/// The tags of the occasion that every exported game has, where its annotations do not say better.
pub(crate) fn standard_tags(
    dialect: &Dialect,
    transcript: &Transcript,
) -> Vec<(&'static str, String)> {
    let moment = transcript.date.as_deref().filter(|date| date.find('-') == Some(4));
    let moment = moment.map(|date| date.split_once('T').unwrap_or((date, "")));
    let date = moment.map_or("????.??.??".into(), |(date, _)| date.replace('-', "."));
    let mut tags = vec![
        ("Event", dialect.event.into()),
        ("Site", "?".into()),
        ("Date", date.clone()),
        ("Round", "-".into()),
    ];
    // A file that gave a local time, or none, did not say when it was in UTC.
    let kept = |name| transcript.annotations.tag(name).is_some();
    let is_local = (kept("Time") || kept("Date")) && !kept("UTCTime");
    if let Some((_, time)) = moment.filter(|(_, time)| !time.is_empty() && !is_local) {
        tags.extend([("UTCDate", date), ("UTCTime", time.into())]);
    }
    let termination = match transcript.ending {
        Ending::Timeout(_) => "time forfeit",
        Ending::Abandoned(_) => "abandoned",
        Ending::Cheated(_) => "rules infraction",
        Ending::Forfeited(_) => "adjudication",
        Ending::Adjourned => "unterminated",
        _ => "normal",
    };
    tags.push(("Termination", termination.into()));
    tags
}
