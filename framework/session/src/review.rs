//! A finished game with nothing hidden, and what it gave away about one player.

use bluffkit_core::cards::Card;
use bluffkit_core::game::{History, Info};
use bluffkit_core::profiling::{Label, Method, Profile};
use bluffkit_core::records::Record;
use bluffkit_core::scene::{Mark, Scene, Spot};
use bluffkit_core::{Action, Mover, Referee, Ruleset, Seat, Seed};

use crate::players::is_friend;
use crate::{Insight, Result, Services, Suspect, placeholders, steered};

/// So many steps of chance in a row are a deal, and are gone over as one.
const SHORTEST_DEAL: usize = 8;

/// A finished game, from one seat's side.
pub struct Review {
    /// Its rules.
    pub game: Ruleset,
    /// The game.
    pub record: Record,
    /// Whose side it is seen from.
    pub seat: Seat,
    /// Whether several people are looking, so that none of them is "you".
    pub(crate) is_shared: bool,
    history: History,
    /// Whether its scenes have hands or piles, as a card game's do.
    has_zones: bool,
    /// How much of the history each step takes in, from step 0. In a [`steered`] game a step is a
    /// whole beat, with its chance, and in any game a deal is one step.
    ends: Vec<usize>,
    /// What that seat was told at each step, in words. Most beats have none.
    pub narration: Vec<String>,
    /// Absent for a game that has no profiling, or only a deck's, and for a co-operative one.
    pub insight: Option<Insight>,
}

impl Review {
    /// How the narration of a step ends when the seat was told nothing of it.
    pub const UNSEEN: &str = "unseen by you";

    /// `used` is the profile that the computer played with, if it is still at hand. Otherwise it
    /// is rebuilt from the player's latest earlier games, by the `usual` method if their opponent had none.
    pub fn new(
        services: &Services,
        record: Record,
        seat: Seat,
        used: Option<Profile>,
        usual: impl FnOnce(&Ruleset) -> Option<Method>,
    ) -> Result<Review> {
        let game = record.header.ruleset(&services.registry)?;
        let history = record.verify(&game)?;
        let is_steered = steered(&game).is_some();
        let has_zones = !is_steered && !game.reveal(&history, seat).zones.is_empty();
        let has_placeholders = has_zones && !record.unopened.is_empty();
        let is_unopened = |seat| has_zones && record.unopened.contains(&seat);
        let mut told = told(&game, &history, seat)?;
        if is_unopened(seat) {
            placeholders::forget_private_deals(&game, &history, seat, &mut told)?;
        }
        let ends = step_ends(&history, &told, is_steered, has_zones);
        let narrate = |bounds: &[usize]| {
            let (by, action) = history[bounds[0]];
            let who = by.seat().map_or("Chance".into(), |seat| game.info().seat_name(seat));
            let (name, words) =
                (game.name(by, action), told[bounds[0]..bounds[1]].concat().join(" "));
            let may_be_invented = by.seat().map_or(has_placeholders, is_unopened);
            match by.seat() {
                _ if is_steered => words,
                _ if words.is_empty() && bounds[1] - bounds[0] > 1 => "The deal.".into(),
                _ if words.is_empty() && may_be_invented => format!("{who}: not known"),
                _ if words.is_empty() && by == seat.into() => format!("{who}: {name}"),
                _ if words.is_empty() => format!("{who}: {name}, {}", Review::UNSEEN),
                _ if may_be_invented => words,
                Some(other) if other != seat && !mentions(game.info(), &words, &name) => {
                    format!("{words} ({name})")
                }
                _ => words,
            }
        };
        let narration = Vec::from_iter(ends.windows(2).map(narrate));
        let mut insight = Insight::new(services, &game, &record, seat, used, usual)?;
        for (moment, _) in insight.iter_mut().flat_map(|insight| &mut insight.moments) {
            moment.step = ends.partition_point(|&end| end < moment.step);
        }
        let is_shared = record.header.players.iter().any(is_friend);
        Ok(Review { game, record, seat, is_shared, history, has_zones, ends, narration, insight })
    }

    /// How many steps the game had.
    pub fn steps(&self) -> usize {
        self.narration.len()
    }

    /// How many steps are complete after this many of the record's, several of which may be one here.
    pub fn steps_within(&self, recorded: usize) -> usize {
        self.ends[1..].partition_point(|&end| end <= recorded)
    }

    /// The position after this many steps. If the game marks no move, the last is found from
    /// what has changed, since a seat's view may not know it. Placeholders in the zones of
    /// [unopened](Record::unopened) seats are face down.
    pub fn scene(&self, step: usize) -> Scene {
        self.scene_from(self.seat, step)
    }

    /// The last thing that the seat was told in words.
    pub(crate) fn last_words(&self) -> Option<&str> {
        let is_told = |line: &&String| !line.is_empty() && !line.ends_with(Review::UNSEEN);
        self.narration.iter().rfind(is_told).map(String::as_str)
    }

    /// Whether it can be seen from the other seats too, which shows what was hidden even in a game
    /// that reveals nothing by itself. Placeholders would be taken for real.
    pub(crate) fn has_other_sides(&self) -> bool {
        self.record.unopened.is_empty() && self.game.seats() > 1
    }

    pub(crate) fn scene_from(&self, side: Seat, step: usize) -> Scene {
        let side = if self.has_other_sides() { side } else { self.seat };
        let reveal = |step: usize| self.game.reveal(&self.history[..self.ends[step]], side);
        let mut scene = reveal(step);
        if step > 0
            && !scene.walled
            && scene.places.iter().all(|place| !matches!(place.mark, Some(Mark::From | Mark::To)))
        {
            mark_move(&reveal(step - 1), &mut scene);
        }
        if self.has_zones && !self.record.unopened.is_empty() {
            let history = &self.history[..self.ends[step]];
            placeholders::conceal(
                &self.game,
                history,
                self.seat,
                &self.record.unopened,
                &mut scene,
            );
        }
        scene
    }

    /// The narration, but where the seat was told nothing of a step, whatever the revealed scene
    /// says came of it.
    pub fn full_narration(&self) -> Vec<String> {
        let mut lines = self.narration.clone();
        let unseen =
            Vec::from_iter((0..lines.len()).filter(|&at| lines[at].ends_with(Review::UNSEEN)));
        let reminders = |offset: usize| {
            let ends = Vec::from_iter(unseen.iter().map(|at| self.ends[at + offset]));
            self.game.reminders(&self.history, self.seat, &ends)
        };
        // A card game's reminder stands for many steps, and is no news of one that left it as it was.
        let before = if self.has_zones { reminders(0) } else { Vec::new() };
        for (nth, (&at, reminder)) in unseen.iter().zip(reminders(1)).enumerate() {
            if !reminder.is_empty() && before.get(nth) != Some(&reminder) {
                lines[at] = reminder;
            }
        }
        lines
    }

    /// What was believed about each of the player's objects after this many steps.
    pub fn suspects(&self, step: usize) -> Vec<Suspect> {
        let Some(insight) = &self.insight else { return Vec::new() };
        let Some(latest @ (moment, _)) = insight.until(step).last() else { return Vec::new() };
        if insight.is_by_label {
            let group = |row: usize| {
                let (truth, probability) = (Label(row as u8), insight.share(row, latest));
                let is_live = moment.truth.contains(&truth);
                Suspect { row, home: String::new(), is_live, truth, probability }
            };
            return (0..insight.labels.len()).map(group).collect();
        }
        let scene = self.scene(insight.moments[0].0.step);
        let suspect = |(object, &truth): (usize, &Label)| {
            let token = scene.tokens.iter().find(|t| t.object == Some((self.seat, object as u16)));
            let place = token.and_then(|token| match token.spot {
                Spot::Place(place) => Some(scene.places.get(usize::from(place))?.name.clone()),
                _ => None,
            });
            let probability = insight.share(object, latest);
            let (home, is_live) = (place.unwrap_or_default(), moment.evidence.live[object]);
            Suspect { row: object, home, is_live, truth, probability }
        };
        moment.truth.iter().enumerate().map(suspect).collect()
    }
}

/// What a seat was told in words at each step of a history.
pub(crate) fn told(game: &Ruleset, history: &History, seat: Seat) -> Result<Vec<Vec<String>>> {
    let (mut referee, mut view) = (Referee::new(game, Seed(0)), game.view(seat));
    let mut told = Vec::with_capacity(history.len());
    for &(by, action) in history {
        referee.play(by, action, 0)?;
        let mut words = Vec::new();
        for percept in referee.news(seat) {
            words.extend(view.narrate(percept));
            view.observe(percept)?;
        }
        told.push(words);
    }
    Ok(told)
}

/// How much of the history each step of a review takes in, from step 0.
fn step_ends(
    history: &History,
    told: &[Vec<String>],
    is_steered: bool,
    has_zones: bool,
) -> Vec<usize> {
    let is_chance = |step: &(Mover, Action)| step.0 == Mover::Chance;
    let (mut ends, mut start) = (vec![0], 0);
    for run in history.chunk_by(|a, b| is_chance(b) && (is_steered || is_chance(a))) {
        let end = start + run.len();
        if !is_steered && run.len() < SHORTEST_DEAL {
            // A deck tells of a deal only at its last card, so silent steps join the next that is
            // told. Those that have none to join, such as the other seats' cards, join the last.
            let mut inner = Vec::from_iter(
                (start + 1..=end).filter(|at| !has_zones || !told[at - 1].is_empty()),
            );
            inner.pop();
            ends.extend(inner);
        }
        ends.push(end);
        start = end;
    }
    ends
}

/// Whether a narration already gives an action, by its name or word by word: "bids 3" for `bid 3`, and
/// `Q♠` for `play qs`.
fn mentions(info: &Info, narration: &str, action: &str) -> bool {
    let cards =
        Vec::from_iter(action.split_whitespace().filter_map(|word| word.parse::<Card>().ok()));
    let is_shown = |card: &Card| {
        info.art_named(&format!("{card:?}")).is_some_and(|art| narration.contains(art.glyph()))
    };
    narration.contains(action.trim_matches(['(', ')']))
        || action.split([' ', '-']).all(|word| narration.contains(word))
        || !cards.is_empty() && cards.iter().all(is_shown)
}

/// Marks the board's places that were left and reached, if any was left.
fn mark_move(before: &Scene, after: &mut Scene) {
    fn art_on(scene: &Scene, place: u16) -> Option<&str> {
        scene.tokens.iter().find(|token| token.spot == Spot::Place(place)).map(|token| &*token.art)
    }
    // A zone's places are numbered afresh in each scene, so they cannot be compared.
    let is_in_zone = |scene: &Scene, place: u16| {
        scene.places.get(usize::from(place)).is_some_and(|place| place.zone.is_some())
    };
    let change = |place| match (art_on(before, place), art_on(after, place)) {
        _ if is_in_zone(before, place) || is_in_zone(after, place) => None,
        (old, new) if old == new => None,
        (_, None) => Some(Mark::From),
        _ => Some(Mark::To),
    };
    let marks = Vec::from_iter((0..after.places.len() as u16).map(change));
    if marks.contains(&Some(Mark::From)) {
        after
            .places
            .iter_mut()
            .zip(marks)
            .for_each(|(place, mark)| place.mark = place.mark.or(mark));
    }
}
