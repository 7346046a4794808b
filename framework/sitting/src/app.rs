//! The back end of the browser interface: one person's requests and their answers, as JSON.

use std::sync::Arc;
use std::time::Duration;

use bluffkit_core::profiling::Method;
use bluffkit_core::records::player_name;
use bluffkit_core::scene::Pick;
use bluffkit_core::{Broken, Ruleset, Seed};
use bluffkit_table::Input;
use serde::Deserialize;

use crate::json::{Json, object};
use crate::parlour::{self, Visitor};
use crate::{
    COMPUTER, Edition, Enrolment, Left, Match, Network, Offer, Result, Review, Sitting,
    SittingError, Venue, backup, pages,
};

/// How many games one answer lists or exports.
const PAGE: usize = 30;
/// How long `Think` goes on before it answers.
const THINKING: Duration = Duration::from_millis(1000);

#[derive(Deserialize)]
enum Request {
    Hello,
    Name(String),
    /// With no opponent it is for people on one device.
    New {
        game: usize,
        opponent: Option<usize>,
        /// Whether to erase an unfinished game of the same kind. Otherwise the answer is `occupied`.
        #[serde(default)]
        replace: bool,
    },
    /// Turns to the unfinished game of one kind.
    Resume(usize),
    Look,
    Think,
    Pick(Pick),
    Text(String),
    Cancel,
    Random,
    Resign,
    Mark(u16, Option<u16>),
    Unmark,
    TakeOver,
    Hint,
    History {
        skip: usize,
    },
    Review {
        number: u64,
        step: Option<usize>,
    },
    Export {
        skip: usize,
    },
    Import(String),
    /// Anything about a game with another device.
    Remote(parlour::Request),
}

/// All that one person can do. Its answers hold nothing but what their seat may see.
pub struct App {
    venue: Venue,
    edition: Arc<Edition>,
    player: String,
    /// Their part in a study, if they have one.
    pub enrolment: Option<Enrolment>,
    /// Why no game can be opened now, if the host has no room.
    pub refusal: Option<String>,
    /// Without it there are no games with other devices.
    pub network: Option<Network>,
    sitting: Option<Sitting>,
    /// Whether the screen is hidden until the next person takes over.
    is_covered: bool,
    review: Option<Review>,
}

impl App {
    /// The app for one player.
    pub fn new(venue: Venue, edition: Arc<Edition>, player: &str) -> App {
        let (enrolment, refusal, network, sitting, review) = Default::default();
        App {
            venue,
            edition,
            player: player.into(),
            enrolment,
            refusal,
            network,
            sitting,
            is_covered: false,
            review,
        }
    }

    /// Whether it has a game open.
    pub fn is_playing(&self) -> bool {
        self.sitting.is_some() || self.network.as_ref().is_some_and(|own| own.0.is_open())
    }

    /// Carries out a request. If that fails, the answer has only `error`.
    pub fn answer(&mut self, request: &str) -> String {
        let request = serde_json::from_str(request)
            .map_err(|error| format!("the request is malformed: {error}"));
        let answer =
            request.and_then(|request| match Broken::catch_all(|| self.carry_out(request)) {
                Ok(answer) => answer.map_err(|error| error.to_string()),
                Err(cause) => {
                    self.sitting = None;
                    Err(cause)
                }
            });
        answer.unwrap_or_else(|error| object! {"error": error}).into_text()
    }

    fn carry_out(&mut self, request: Request) -> Result<Json> {
        let input = match request {
            Request::Hello => return self.hello(),
            _ if self.enrolment.as_ref().is_some_and(|own| !own.has_consented) => {
                return Err("the study needs your consent first".into());
            }
            Request::Name(name) => return self.rename(&name),
            Request::New { game, opponent, replace } => return self.begin(game, opponent, replace),
            Request::Resume(game) => return self.resume(game),
            Request::Look => {
                self.is_covered = true;
                return self.play(None, Duration::ZERO);
            }
            Request::Think => return self.play(None, THINKING),
            Request::TakeOver => {
                let sitting = self.sitting()?;
                (sitting.seat, self.is_covered) =
                    (sitting.awaited().unwrap_or(sitting.seat), false);
                return self.play(None, Duration::ZERO);
            }
            Request::Hint => return self.hint(),
            Request::History { skip } => return self.history(skip),
            Request::Review { number, step } => return self.go_over(number, step),
            Request::Export { skip } => return self.export(skip),
            Request::Import(text) => return self.import(&text),
            Request::Remote(request) => {
                let refusal = self.ensure_room().err();
                let App { venue, edition, player, network, .. } = self;
                let network =
                    network.as_mut().ok_or("there are no games with other devices here")?;
                return network.0.answer(&Visitor { venue, edition, player }, request, refusal);
            }
            Request::Pick(pick) => Input::Pick(pick),
            Request::Text(text) => Input::Text(text),
            Request::Cancel => Input::Cancel,
            Request::Random if self.enrolment.is_some() => {
                return Err("in a study, every move must be your own".into());
            }
            Request::Random => Input::Random,
            Request::Resign => Input::Resign,
            Request::Mark(place, kind) => Input::Mark(place, kind),
            Request::Unmark => Input::Unmark,
        };
        self.play(Some(input), Duration::ZERO)
    }

    fn hello(&self) -> Result<Json> {
        let games = self
            .edition
            .games
            .iter()
            .map(|offer| pages::offer(&self.venue, offer, self.enrolment.is_some()));
        let played = self.places()?.len();
        let study = self.enrolment.as_ref().map(|own| {
            object! {"consent": own.consent, "has_consented": own.has_consented, "games": own.schedule.len()}
        });
        Ok(object! {
            "player": self.player, "games": games.collect::<Result<Json>>()?, "played": played,
            "unfinished": Vec::from_iter(self.unfinished()?.map(|left| left.game.id().to_owned())),
            "hints": self.edition.hints,
            "is_private": self.edition.is_private, "study": study.unwrap_or_default(),
            "remote": self.network.as_ref().map(|own| own.0.hello(&self.venue, &self.player)).unwrap_or_default(),
        })
    }

    fn places(&self) -> Result<Vec<u64>> {
        Ok(self.venue.shelf.places(&self.player, None)?)
    }

    fn rename(&mut self, name: &str) -> Result<Json> {
        let name = player_name(name).map_err(|error| SittingError::Other(error.to_string()))?;
        if !self.edition.is_private || name == COMPUTER {
            return Err("you cannot go by that name here".into());
        }
        (self.player, self.sitting, self.review) = (name, None, None);
        self.hello()
    }

    /// The unfinished games that are on offer here, the latest first. One that would run a program
    /// is not.
    fn unfinished(&self) -> Result<impl Iterator<Item = Left>> {
        let all = self.venue.shelf.unfinished(&self.player)?.into_iter().flatten();
        let opened = all.filter_map(|so_far| Left::open(&self.venue, so_far, &self.player).ok());
        Ok(opened.filter(|left| {
            self.offer(&left.game).is_some()
                && left.agent.as_ref().is_none_or(|own| !own.runs_programs())
        }))
    }

    fn offer(&self, game: &Ruleset) -> Option<&Offer> {
        self.edition.games.iter().find(|offer| offer.is_of(game))
    }

    fn ensure_room(&self) -> Result<()> {
        self.refusal.as_deref().filter(|_| !self.is_playing()).map_or(Ok(()), |why| Err(why.into()))
    }

    fn sitting(&mut self) -> Result<&mut Sitting> {
        if self.sitting.is_none() {
            let left = self.unfinished()?.next();
            self.reopen(left)?;
        }
        Ok(self.sitting.as_mut().ok_or("you have no game in progress")?)
    }

    fn reopen(&mut self, left: Option<Left>) -> Result<()> {
        let left = left.ok_or("you have no game in progress")?;
        self.ensure_room()?;
        // It may be the same game, which only one sitting can hold.
        self.sitting = None;
        (self.sitting, self.is_covered) = (Some(Sitting::resume(&self.venue, left)?), true);
        Ok(())
    }

    fn resume(&mut self, game: usize) -> Result<Json> {
        let offer = self.edition.games.get(game).ok_or("there is no such game")?;
        let left = self.unfinished()?.find(|left| offer.is_of(&left.game));
        self.reopen(left)?;
        self.play(None, Duration::ZERO)
    }

    fn begin(&mut self, game: usize, opponent: Option<usize>, replace: bool) -> Result<Json> {
        self.ensure_room()?;
        let (name, opponent) = match &self.enrolment {
            None => (COMPUTER.to_owned(), opponent),
            Some(_) if self.unfinished()?.next().is_some() => {
                return self.play(None, Duration::ZERO);
            }
            Some(own) => {
                let (name, index) = own
                    .schedule
                    .get(self.places()?.len())
                    .ok_or("you have played all your games")?;
                (name.clone(), Some(*index))
            }
        };
        let offer = self.edition.games.get(game).ok_or("there is no such game")?;
        let game = self.venue.registry.game(&offer.game.parse()?)?;
        let opponent = opponent
            .map(|index| offer.opponents.get(index).ok_or("there is no such opponent"))
            .transpose()?;
        let agent =
            opponent.map(|spec| self.venue.registry.agent(&game, &spec.parse()?)).transpose()?;
        let old = self.unfinished()?.find(|left| offer.is_of(&left.game));
        if old.is_some() && !replace {
            return Ok(object! {"occupied": true});
        }
        self.sitting = None;
        if let Some(old) = old {
            self.venue.shelf.resume(old.so_far.id())?.0.discard()?;
        }
        let (mut new, played) =
            (Match::new(game, &self.player, agent), self.places()?.len() as u64);
        new.agent_name = name;
        new.seed = self.edition.seed.map(|seed| Seed(seed).derive(&self.player, played));
        (self.sitting, self.is_covered) = (Some(Sitting::begin(&self.venue, new)?), true);
        self.play(None, Duration::ZERO)
    }

    fn play(&mut self, input: Option<Input>, thinking: Duration) -> Result<Json> {
        self.sitting()?;
        let mut sitting = self.sitting.take().ok_or("you have no game in progress")?;
        let is_shared = sitting.is_shared();
        input
            .filter(|_| !(is_shared && self.is_covered))
            .into_iter()
            .for_each(|input| sitting.send(input));
        // After an error the game is dropped, to be opened again from the shelf.
        sitting.tick(thinking)?;
        if let Some(review) = sitting.review(|game| self.usual_method(game))? {
            let review = self.review.insert(review);
            return Ok(pages::review(review, None, self.edition.tells));
        }
        let next = sitting.awaited().unwrap_or(sitting.seat);
        if is_shared && !sitting.game.info().has_secrets {
            (sitting.seat, self.is_covered) = (next, false);
        }
        self.is_covered = is_shared && (self.is_covered || next != sitting.seat);
        let page = match self.is_covered {
            true => pages::handover(&sitting, next),
            false => pages::table(&sitting, self.enrolment.is_some())?,
        };
        self.sitting = Some(sitting);
        Ok(page)
    }

    fn usual_method(&self, game: &Ruleset) -> Option<Method> {
        self.offer(game)?.method(&self.venue, game)
    }

    fn hint(&mut self) -> Result<Json> {
        let game = self.sitting()?.game.clone();
        let adviser = self.offer(&game).and_then(|offer| offer.opponents.last());
        let adviser = adviser
            .filter(|_| self.edition.hints && !self.is_covered)
            .ok_or("there are no hints here")?
            .parse()?;
        Ok(object! {"hint": self.sitting()?.hint(&adviser)?})
    }

    fn history(&self, skip: usize) -> Result<Json> {
        let places = self.places()?;
        let records = places
            .iter()
            .rev()
            .skip(skip)
            .take(PAGE)
            .filter_map(|&place| self.venue.shelf.record(place).ok());
        let games: Json = records
            .map(|record| pages::summary(&record, &self.player, self.enrolment.is_some()))
            .collect();
        Ok(object! {"history": games, "next": next_page(skip, &places)})
    }

    fn go_over(&mut self, number: u64, step: Option<usize>) -> Result<Json> {
        let review = match self.review.take().filter(|review| review.record.order == number) {
            Some(review) => review,
            None => {
                let record =
                    self.places()?.contains(&number).then(|| self.venue.shelf.record(number));
                let record = record.ok_or("you played no such game")??;
                let seat = record.seats_of(&self.player).next().ok_or("you played no such game")?;
                Review::new(&self.venue, record, seat, None, |game| self.usual_method(game))?
            }
        };
        Ok(pages::review(self.review.insert(review), step, self.edition.tells))
    }

    fn export(&self, skip: usize) -> Result<Json> {
        if self.enrolment.is_some() {
            return Err(
                "a study's games would show its conditions; ask the researcher for them".into()
            );
        }
        let places = self.places()?;
        let next = next_page(skip, &places);
        let piece = &places[skip.min(places.len())..next.unwrap_or(places.len())];
        let text = backup::piece(&self.venue, piece, skip == 0, next.is_none())?;
        Ok(object! {"text": text, "next": next})
    }

    fn import(&self, text: &str) -> Result<Json> {
        if !self.edition.is_private {
            return Err("games are imported here with `bluffkit import`".into());
        }
        let (message, people) = backup::restore(&self.venue, text)?;
        Ok(object! {"message": message, "people": people})
    }
}

fn next_page(skip: usize, places: &[u64]) -> Option<usize> {
    skip.checked_add(PAGE).filter(|&next| next < places.len())
}
