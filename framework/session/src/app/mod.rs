//! The back end of the browser interface: one person's requests and their answers, as JSON.

mod playing;

use std::sync::Arc;
use std::time::Duration;

use bluffkit_core::Broken;
use bluffkit_core::records::{COMPUTER, FORGOTTEN, RecordId, player_name};
use bluffkit_core::scene::Pick;
use bluffkit_table::Input;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::lobby::{self, Caller};
use crate::schedule::Progress;
use crate::{
    Edition, Enrolment, Network, Result, Review, Services, Session, SessionError, backup, pages,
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
    /// A request about the game and position that an earlier answer's `at` named. If the position has
    /// changed, nothing is done, and the answer is the present one with `is_stale`.
    At {
        game: RecordId,
        position: String,
        request: Box<Request>,
    },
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
    Remote(lobby::Request),
}

impl Request {
    /// Whether it is a person's answer to what they see.
    fn is_move(&self) -> bool {
        use Request::*;
        matches!(self, Pick(_) | Text(_) | Cancel | Random | Resign | Mark(..) | Unmark | TakeOver)
    }
}

/// All that one person can do. Its answers hold nothing but what their seat may see.
pub struct App {
    services: Services,
    edition: Arc<Edition>,
    player: String,
    /// Their part in a study, if they have one.
    pub enrolment: Option<Enrolment>,
    /// Why no game can be opened now, if the host has no room.
    pub refusal: Option<String>,
    /// Without it there are no games with other devices.
    pub network: Option<Network>,
    session: Option<Session>,
    /// Whether the screen is hidden until the next person takes over.
    is_covered: bool,
    review: Option<Review>,
}

impl App {
    /// The app for one player.
    pub fn new(services: Services, edition: Arc<Edition>, player: &str) -> App {
        let (enrolment, refusal, network, session, review) = Default::default();
        App {
            services,
            edition,
            player: player.into(),
            enrolment,
            refusal,
            network,
            session,
            is_covered: false,
            review,
        }
    }

    /// Whether it has a game open.
    pub fn is_playing(&self) -> bool {
        self.session.is_some() || self.network.as_ref().is_some_and(|network| network.0.is_open())
    }

    /// Carries out a request. If that fails, the answer has only `error`.
    pub fn answer(&mut self, request: &str) -> String {
        let request = serde_json::from_str(request)
            .map_err(|error| format!("the request is malformed: {error}"));
        let answer = request.and_then(|request| match Broken::catch_all(|| self.route(request)) {
            Ok(answer) => answer.map_err(|error| error.to_string()),
            Err(cause) => {
                self.session = None;
                Err(cause)
            }
        });
        answer.unwrap_or_else(|error| json!({"error": error})).to_string()
    }

    /// Carries out a request in the game that it is meant for, unless it is stale.
    fn route(&mut self, request: Request) -> Result<Value> {
        let lacks_consent = self.enrolment.as_ref().is_some_and(|part| !part.has_consented);
        match request {
            Request::Hello => self.hello(),
            _ if lacks_consent => Err("the study needs your consent first".into()),
            Request::At { game, position, request } => {
                self.turn_to(&game)?;
                let (page, present) = self.page()?;
                match *request {
                    Request::Hint if position != present => Err("the game has moved on".into()),
                    request if position != present && request.is_move() => {
                        Ok(pages::with(page, "is_stale", true))
                    }
                    request => self.carry_out(request),
                }
            }
            request if request.is_move() => {
                self.ensure_one_game()?;
                self.carry_out(request)
            }
            request => self.carry_out(request),
        }
    }

    fn carry_out(&mut self, request: Request) -> Result<Value> {
        let input = match request {
            Request::Hello => return self.hello(),
            Request::At { .. } => return Err("a request names only one game".into()),
            Request::Name(name) => return self.rename(&name),
            Request::New { game, opponent, replace } => return self.begin(game, opponent, replace),
            Request::Resume(game) => return self.resume(game),
            Request::Look => {
                self.is_covered = true;
                return self.play(None, Duration::ZERO);
            }
            Request::Think => return self.play(None, THINKING),
            Request::TakeOver => return self.take_over(),
            Request::Hint => return self.hint(),
            Request::History { skip } => return self.history(skip),
            Request::Review { number, step } => return self.go_over(number, step),
            Request::Export { skip } => return self.export(skip),
            Request::Import(text) => return self.import(&text),
            Request::Remote(request) => {
                let refusal = self.ensure_room().err();
                let App { services, edition, player, network, .. } = self;
                let network =
                    network.as_mut().ok_or("there are no games with other devices here")?;
                return network.0.answer(&Caller { services, edition, player }, request, refusal);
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

    fn hello(&self) -> Result<Value> {
        let games = self
            .edition
            .games
            .iter()
            .map(|offer| pages::offer(&self.services, offer, self.enrolment.is_some()));
        let played = match &self.enrolment {
            Some(part) => Progress::of(&self.services, &self.edition, part, &self.player)?.played,
            None => self.places()?.len(),
        };
        let study = self.enrolment.as_ref().map(|enrolment| {
            json!({"consent": enrolment.consent, "has_consented": enrolment.has_consented, "games": enrolment.schedule.len()})
        });
        Ok(json!({
            "player": self.player, "games": games.collect::<Result<Value>>()?, "played": played,
            "unfinished": Vec::from_iter(self.unfinished()?.map(|saved| saved.game.id().to_owned())),
            "hints": self.edition.hints,
            "is_private": self.edition.is_private, "study": study.unwrap_or_default(),
            "remote": self.network.as_ref().map(|network| network.0.hello(&self.services, &self.player)).unwrap_or_default(),
        }))
    }

    fn places(&self) -> Result<Vec<u64>> {
        Ok(self.services.storage.places(&self.player, None)?)
    }

    fn rename(&mut self, name: &str) -> Result<Value> {
        let name = player_name(name).map_err(|error| SessionError::Other(error.to_string()))?;
        if !self.edition.is_private || name == COMPUTER || name == FORGOTTEN {
            return Err("you cannot go by that name here".into());
        }
        (self.player, self.session, self.review) = (name, None, None);
        self.hello()
    }

    fn history(&self, skip: usize) -> Result<Value> {
        let places = self.places()?;
        let records = places
            .iter()
            .rev()
            .skip(skip)
            .take(PAGE)
            .filter_map(|&place| self.services.storage.record(place).ok());
        let mut outcomes = bluffkit_core::records::Outcomes::new(&self.services.registry);
        let games: Value = records
            .map(|record| {
                pages::summary(&mut outcomes, &record, &self.player, self.enrolment.is_some())
            })
            .collect();
        Ok(json!({"history": games, "next": next_page(skip, &places)}))
    }

    fn go_over(&mut self, number: u64, step: Option<usize>) -> Result<Value> {
        // Read every time, since it may have been erased, or one of its players forgotten.
        let record = self.places()?.contains(&number).then(|| self.services.storage.record(number));
        let record = record.ok_or("you played no such game")??;
        let review = match self.review.take().filter(|review| review.record == record) {
            Some(review) => review,
            None => {
                let seat = record.seats_of(&self.player).next().ok_or("you played no such game")?;
                Review::new(&self.services, record, seat, None, |game| self.usual_method(game))?
            }
        };
        Ok(pages::review(self.review.insert(review), step, self.edition.tells))
    }

    fn export(&self, skip: usize) -> Result<Value> {
        if self.enrolment.is_some() {
            return Err(
                "a study's games would show its conditions; ask the researcher for them".into()
            );
        }
        // A device's backup is of everyone who plays on it. A server's games in progress stay secret.
        let (places, unfinished) = match self.edition.is_private {
            true => self.services.storage.contents()?,
            false => (self.places()?, Vec::new()),
        };
        let next = next_page(skip, &places);
        let piece = &places[skip.min(places.len())..next.unwrap_or(places.len())];
        let rest = next.is_none().then_some(&unfinished[..]);
        let (text, damaged) = backup::piece(&self.services, piece, skip == 0, rest);
        Ok(json!({"text": text, "next": next, "damaged": damaged}))
    }

    fn import(&mut self, text: &str) -> Result<Value> {
        if !self.edition.is_private {
            return Err("games are imported here with `bluffkit import`".into());
        }
        // The backup may have the end of the game that is open.
        self.session = None;
        let (message, people) = backup::restore(&self.services, text)?;
        Ok(json!({"message": message, "people": people}))
    }
}

fn next_page(skip: usize, places: &[u64]) -> Option<usize> {
    skip.checked_add(PAGE).filter(|&next| next < places.len())
}
