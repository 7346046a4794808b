//! A finished game with nothing hidden, and what it gave away about one player.

use bluffkit_core::cards::Card;
use bluffkit_core::game::{History, Info, Outcome};
use bluffkit_core::profiling::{Belief, Episode, Label, Method, Moment, Profile, Tell, tells};
use bluffkit_core::records::Record;
use bluffkit_core::scene::{Mark, Scene, Spot};
use bluffkit_core::text::counted;
use bluffkit_core::{Action, Mover, Referee, Ruleset, Seat, Seed};

use crate::players::is_friend;
use crate::services::episodes;
use crate::{Result, Services, placeholders, steered};

/// Tells are looked for in this many of a player's latest games.
const TELL_GAMES: usize = 100;
/// A profile that is rebuilt for a review learns from this many of the games before it, so that an
/// old player's game opens as quickly as a newcomer's.
const STUDIED_GAMES: usize = 200;
/// More objects than this are too many to follow one by one.
const MOST_ROWS: usize = 48;

/// So many steps of chance in a row are a deal, and are gone over as one.
const SHORTEST_DEAL: usize = 8;

/// The extractor that every deck has. It follows each card of the pack, held or not, which tells a
/// player nothing about their play.
const DECK_EXTRACTOR: &str = "cards";

/// A finished game, from one seat's side.
pub struct Review {
    /// Its rules.
    pub game: Ruleset,
    /// The game.
    pub record: Record,
    /// Whose side it is seen from.
    pub seat: Seat,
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

/// How a profile read the player.
#[non_exhaustive]
pub struct Insight {
    /// Whose beliefs these are.
    pub title: &'static str,
    /// The name of each label.
    pub labels: Vec<String>,
    /// The evidence and the belief after each change. Their steps are the review's.
    pub moments: Vec<(Moment, Belief)>,
    /// The tells, up to this game.
    pub habits: Habits,
    /// Whether each [`Suspect`] stands for all the objects that have one label. That is so when they
    /// are very many, or when their labels change, as a square's does when pieces come and go.
    pub is_by_label: bool,
}

/// A player's tells.
#[non_exhaustive]
pub struct Habits {
    /// How many games they rest on.
    pub games: usize,
    /// The strongest first.
    pub tells: Vec<Tell>,
}

/// One of the player's hidden objects at one step; or all that have one label, if [`Insight::is_by_label`].
#[non_exhaustive]
pub struct Suspect {
    /// What [`Insight::share`] calls it.
    pub row: usize,
    /// The name of the place where it started.
    pub home: String,
    /// Whether it is still in play.
    pub is_live: bool,
    /// Its label.
    pub truth: Label,
    /// Its [`Insight::share`].
    pub probability: f64,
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
        Ok(Review { game, record, seat, history, has_zones, ends, narration, insight })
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
        let reveal = |step: usize| self.game.reveal(&self.history[..self.ends[step]], self.seat);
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

    /// Who played, in words.
    pub fn players(&self) -> String {
        let info = self.game.info();
        let seats = info.all_seats().zip(&self.record.header.players);
        let named = seats.map(|(seat, player)| {
            let you = if seat == self.seat { "you, " } else { "" };
            format!("{} ({you}{})", player.name, info.seat_name(seat))
        });
        let is_duel = self.game.seats() == 2 && !self.game.is_cooperative();
        named.collect::<Vec<_>>().join(if is_duel { " against " } else { ", " })
    }

    /// How it ended, and whatever the record remarks on.
    pub fn account(&self) -> String {
        [&[self.verdict()], &self.record.remarks[..]].concat().join(" ")
    }

    /// How it ended, in a sentence.
    pub fn verdict(&self) -> String {
        let (info, structure) = (self.game.info(), self.game.structure_for(&self.record.scores));
        let outcome_for = |seat| self.record.outcome(structure, seat);
        let Some(outcome) = outcome_for(self.seat) else {
            return "The game stops here, with no result.".into();
        };
        let name = |seat| info.seat_name(seat);
        if self.record.header.players.iter().any(is_friend) {
            let (is_shared, words) =
                (structure.sides(self.game.seats()).len() == 1, self.scene(self.steps()).verdict);
            if is_shared && !words.is_empty() {
                return words;
            }
            // Several people are looking, so none of them is "you".
            let winners = info.all_seats().filter(|&seat| outcome_for(seat) == Some(Outcome::Win));
            return match (&Vec::from_iter(winners.map(name))[..], outcome) {
                ([], Outcome::Loss) if is_shared => "You all lose.".into(),
                ([], _) => "A draw.".into(),
                ([winner], _) => format!("{winner} wins."),
                (winners, _) => format!("{} win.", listed(winners)),
            };
        }
        let partners = structure
            .team_of(self.seat, self.game.seats())
            .filter(|&seat| seat != self.seat)
            .map(name);
        let team = listed(&Vec::from_iter(["You".into()].into_iter().chain(partners)));
        let result = match outcome {
            Outcome::Win => format!("{team} win"),
            Outcome::Draw => "A draw".into(),
            Outcome::Loss => format!("{team} lose"),
        };
        let score = self.record.scores[self.seat.index()];
        match (self.record.ending.blame(), self.scene(self.steps()).verdict, &structure.stakes) {
            (Some((seat, deed)), ..) if seat == self.seat => format!("{result}: you {deed}."),
            (Some((seat, deed)), ..) => format!("{result}: {} {deed}.", name(seat)),
            (None, verdict, _) if !verdict.is_empty() => verdict,
            (None, _, Some(stakes)) => {
                let amount = (stakes.of(score.into()) * 100.0).round() / 100.0 + 0.0;
                let singular = stakes.unit.strip_suffix('s').filter(|_| amount.abs() == 1.0);
                format!("{result}, with {amount} {}.", singular.unwrap_or(&stakes.unit))
            }
            _ if score == 0.0 || score == 1.0 => format!("{result}."),
            _ if score == 0.5 && outcome == Outcome::Draw => format!("{result}."),
            _ => format!("{result}, with a score of {score:.2}."),
        }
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
        || action.split_whitespace().all(|word| narration.contains(word))
        || !cards.is_empty() && cards.iter().all(is_shown)
}

/// Names as in "North, East and South".
fn listed(names: &[String]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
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

impl Insight {
    fn new(
        services: &Services,
        game: &Ruleset,
        record: &Record,
        seat: Seat,
        used: Option<Profile>,
        usual: impl FnOnce(&Ruleset) -> Option<Method>,
    ) -> Result<Option<Insight>> {
        // Partners hide nothing from each other on purpose, so they have no tells.
        if game.is_cooperative() {
            return Ok(None);
        }
        let players = &record.header.players;
        let rival = &players[seat.next(players.len()).index()];
        // An agent that had no profile may be another device's, whose options are not to be trusted.
        let agent = (rival.profile.as_ref())
            .and(rival.agent.as_ref())
            .and_then(|spec| services.registry.agent(game, &spec.parse().ok()?).ok());
        let theirs = agent.and_then(|agent| agent.method().cloned());
        let is_telling = |method: &Method| method.extractor_spec().name() != DECK_EXTRACTOR;
        let Some(method) = theirs.or_else(|| usual(game)).filter(is_telling) else {
            return Ok(None);
        };

        let player = &players[seat.index()].name;
        let mut places = services.storage.places(player, Some(game.id()))?;
        places.retain(|&place| place <= record.order);
        let earlier = &places[..places.len().saturating_sub(1)];
        let studied = &earlier[earlier.len().saturating_sub(STUDIED_GAMES)..];
        let was_used = used.is_some();
        let mut profile = match used {
            Some(profile) => profile,
            None => {
                let mut profile = method.profile()?;
                profile.learn_all(episodes(
                    services.storage(),
                    &services.registry,
                    &method,
                    player,
                    studied,
                ))?;
                profile
            }
        };
        let title = if was_used || rival.profile == Some(profile.digest()) {
            "The computer's belief"
        } else if studied.len() < earlier.len() {
            "What a profile of recent games would believe"
        } else {
            "What a profile would believe"
        };
        let episode = method.episode(game, record, seat)?;
        let beliefs = profile.read(&episode)?;
        let mut pairs = episode.moments.iter().zip(episode.moments.iter().skip(1));
        let is_by_label = pairs.any(|(old, new)| old.truth != new.truth)
            || episode.end().is_some_and(|end| end.truth.len() > MOST_ROWS);
        Ok(Some(Insight {
            title,
            is_by_label,
            labels: method.schema().labels.clone(),
            moments: episode.moments.into_iter().zip(beliefs).collect(),
            habits: Habits::new(services, &method, player, &places),
        }))
    }

    /// The moments within this many steps.
    pub fn until(&self, step: usize) -> &[(Moment, Belief)] {
        &self.moments[..self.moments.partition_point(|(moment, _)| moment.step <= step)]
    }

    /// The probability that a [`Suspect`] was given at a moment; for a group, the mean.
    pub fn share(&self, row: usize, (moment, belief): &(Moment, Belief)) -> f64 {
        if !self.is_by_label {
            return belief.marginal(row, self.shown_label(moment.truth[row]));
        }
        let alike = moment.truth.iter().enumerate().filter(|(_, truth)| truth.index() == row);
        let count = alike.clone().count().max(1);
        alike.fold(0.0, |sum, (object, &truth)| sum + belief.marginal(object, truth)) / count as f64
    }

    /// The probability that each object was given after this many steps, by its id.
    pub fn badges(&self, step: usize) -> Vec<f64> {
        let Some((moment, belief)) = self.until(step).last() else { return Vec::new() };
        let truths = moment.truth.iter().enumerate();
        truths.map(|(object, &truth)| belief.marginal(object, self.shown_label(truth))).collect()
    }

    /// The label whose probability is shown: the second of two that last, or else the true one.
    fn shown_label(&self, truth: Label) -> Label {
        if self.labels.len() == 2 && !self.is_by_label { Label(1) } else { truth }
    }

    /// What the probabilities are of.
    pub fn legend(&self) -> String {
        match &self.labels[..] {
            _ if self.is_by_label => "mean chance of the truth".into(),
            [_, second] => format!("chance of {second}"),
            _ => "chance of the truth".into(),
        }
    }
}

impl Habits {
    /// The tells in the latest of a player's games at these places.
    pub fn new(services: &Services, method: &Method, player: &str, places: &[u64]) -> Habits {
        let latest = &places[places.len().saturating_sub(TELL_GAMES)..];
        let telling = |episode: Episode| Episode {
            moments: episode.telling().cloned().into_iter().collect(),
        };
        let episodes = episodes(services.storage(), &services.registry, method, player, latest);
        let mut seen = bluffkit_core::records::SeenGames::default();
        let ends: Vec<Episode> = episodes.map(telling).filter(|e| e.is_new(&mut seen)).collect();
        Habits { games: ends.len(), tells: tells(method.schema(), &ends) }
    }

    /// A sentence for each tell, or one to say that there are none.
    pub fn sentences(&self) -> Vec<String> {
        let sentence = |tell: &Tell| {
            let text = tell.to_string();
            let mut letters = text.chars();
            String::from_iter(
                letters.next().into_iter().flat_map(char::to_uppercase).chain(letters),
            ) + "."
        };
        match (self.tells.len(), self.games) {
            (0, ..3) => vec!["None yet: it takes at least three games to spot one.".into()],
            (0, games) => vec![format!("None stands out in {}.", counted(games, "game"))],
            _ => self.tells.iter().map(sentence).collect(),
        }
    }
}
