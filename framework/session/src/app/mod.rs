//! The back end of the browser interface: one person's requests and their answers, as JSON.

mod archive;
mod playing;

use std::sync::Arc;
use std::time::Duration;

use bluffkit_core::records::RecordId;
use bluffkit_core::scene::Pick;
use bluffkit_core::{Broken, Seat};
use bluffkit_table::Input;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::lobby::{self, Caller};
use crate::{
    Edition, Enrolment, Lineup, Network, Progress, Result, Review, Services, Session, pages,
    players, shown_name,
};

/// How long `Think` goes on before it answers.
const THINKING: Duration = Duration::from_millis(1000);

#[derive(Deserialize)]
enum Request {
    Hello,
    /// The same without the games, which never change.
    Status,
    /// Turns to another of the people who share a device.
    Name(String),
    /// Gives the person a name, under which they keep their games.
    Rename(String),
    /// The rules of a game on offer, with a value for each of its settings.
    Preview(usize, Vec<usize>),
    /// The rules that the latest answer named by this key.
    Rules(String),
    New(Lineup),
    /// Turns to an unfinished game.
    Resume(RecordId),
    /// Erases one, with no record.
    Discard(RecordId),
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
        side: Option<Seat>,
    },
    Tells(usize),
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
            Request::Hello | Request::Status => self.carry_out(request),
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
            Request::Status => return self.status(),
            Request::Name(name) => return self.turn_to_player(&name),
            Request::Rename(name) => return self.rename(&name),
            Request::Preview(game, values) => {
                return Ok(pages::rules(
                    &self.edition.offer(game)?.ruleset(&self.services, &values)?,
                ));
            }
            Request::Rules(key) => return self.rules(&key),
            Request::New(lineup) => return self.begin(lineup),
            Request::Resume(game) => return self.resume(&game),
            Request::Discard(game) => return self.discard(&game),
            Request::Look => {
                self.is_covered = true;
                return self.play(None, Duration::ZERO);
            }
            Request::Think => return self.play(None, THINKING),
            Request::TakeOver => return self.take_over(),
            Request::Hint => return self.hint(),
            Request::History { skip } => return self.history(skip),
            Request::Review { number, step, side } => return self.go_over(number, (step, side)),
            Request::Tells(game) => return self.tells(game),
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
        let offer = |offer| pages::offer(&self.services, offer, self.edition.is_blind);
        let games = self.edition.games.iter().map(offer).collect::<Result<Value>>()?;
        Ok(pages::with(self.status()?, "games", games))
    }

    fn status(&self) -> Result<Value> {
        let (edition, player) = (&self.edition, &self.player);
        let played = match &self.enrolment {
            Some(part) => Progress::of(&self.services, edition, part, player)?.played,
            None => self.places()?.len(),
        };
        let study = self.enrolment.as_ref().map(|enrolment| {
            json!({"consent": enrolment.consent, "has_consented": enrolment.has_consented, "games": enrolment.schedule.len()})
        });
        let unfinished =
            self.unfinished()?.map(|saved| pages::unfinished(&saved, edition.is_blind));
        let remote = self.network.as_ref().map(|network| network.0.hello(&self.services, player));
        Ok(json!({
            "player": player, "name": shown_name(player), "may_rename": self.may_rename(),
            "is_nameless": self.may_rename() && players::is_nameless(player),
            "played": played, "unfinished": unfinished.collect::<Value>(),
            "hints": edition.hints, "tells": edition.tells, "is_private": edition.is_private,
            "study": study, "remote": remote,
        }))
    }

    fn rules(&self, key: &str) -> Result<Value> {
        let games = [
            self.session.as_ref().map(|session| session.game.clone()),
            self.review.as_ref().map(|review| review.game.clone()),
            self.network.as_ref().and_then(|network| network.0.game()),
        ];
        let game = games.into_iter().flatten().find(|game| pages::key(game) == key);
        Ok(pages::rules(&game.ok_or("another tab has opened another game; reload the page")?))
    }

    fn places(&self) -> Result<Vec<u64>> {
        Ok(self.services.storage.places(&self.player, None)?)
    }

    fn may_rename(&self) -> bool {
        self.edition.is_private || players::is_guest(&self.player)
    }

    fn turn_to_player(&mut self, name: &str) -> Result<Value> {
        let name = players::existing_name(name)?;
        self.close_for_new_name(self.edition.is_private)?;
        self.player = name;
        self.hello()
    }

    fn rename(&mut self, name: &str) -> Result<Value> {
        let name = players::renamed(&self.player, name)?;
        self.close_for_new_name(self.may_rename())?;
        if name != self.player {
            self.services.storage.rename(&self.player, &name)?;
            self.player = name;
        }
        self.status()
    }

    fn close_for_new_name(&mut self, is_allowed: bool) -> Result<()> {
        if !is_allowed {
            return Err("you cannot go by that name here".into());
        } else if self.network.as_ref().is_some_and(|network| network.0.is_open()) {
            return Err("leave your table before you change your name".into());
        }
        (self.session, self.review) = (None, None);
        Ok(())
    }
}
