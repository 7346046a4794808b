//! `bluffkit menu`

use anyhow::{Result, bail};
use bluffkit_core::records::Record;
use bluffkit_core::text::capital;
use bluffkit_core::{Ruleset, Seat, Spec};
use bluffkit_session::{Edition, Limits, Lineup, SavedGame, Services, Session, Sitter, label};
use bluffkit_store::SharedStore;

use super::play::play_on_screen;
use crate::context::Context;
use crate::terminal::{self, Choice, Field, Screen};
use crate::{Usage, output};

/// What an agent takes when nothing holds it back.
const LIMITS: Limits = Limits::new(1, 500, 256);
/// How many of the games in progress are listed.
const UNFINISHED: usize = 5;
const ADVICE: &str =
    "A friend shares this terminal. For friends on other devices, see `bluffkit host --help`.";

#[derive(clap::Args)]
pub(crate) struct Menu {
    /// Your name, which your games and profile are kept under [default: your login]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

/// The new game as it has been set up so far.
struct Draft<'a> {
    services: &'a Services,
    edition: &'a Edition,
    titles: Vec<String>,
    lineup: Lineup,
    game: Ruleset,
}

impl Menu {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        if context.json || !terminal::is_available() {
            bail!(Usage("the menu needs a terminal; `play --seats` takes the same choices".into()));
        }
        let player = context.person(self.player.as_deref())?;
        let services = context.services(&SharedStore::new(context.store()?));
        let mut edition = context.edition(LIMITS)?;
        edition.is_private = true;
        let latest = services.storage().places(&player, None)?.pop();
        let latest = latest.and_then(|place| services.storage().record(place).ok());
        let mut draft = Draft::new(&services, &edition)?;
        latest.into_iter().for_each(|record| _ = draft.repeat(&record, &player));

        let all = services.storage().unfinished(&player)?.into_iter().flatten();
        let opened = all.flat_map(|so_far| SavedGame::open(&services, so_far, &player));
        let mut saved =
            Vec::from_iter(opened.filter(|saved| !saved.runs_programs()).take(UNFINISHED));
        let mut screen = Screen::open(context.keys()?)?;
        let begin = |draft: &Draft<'_>| -> Result<Session> {
            Ok(Session::begin(&services, draft.lineup.new_game(&services, &edition, &player)?)?)
        };
        let (mut cursor, mut note) = (0, ADVICE.to_owned());
        let session = loop {
            let fields = Vec::from_iter(saved.iter().map(resumption).chain(draft.fields()));
            let choice = terminal::choose(&mut screen, ("New game", &note), &fields, &mut cursor)?;
            let begun = match (choice, cursor.checked_sub(saved.len())) {
                (Choice::Quit, _) => return Ok(()),
                (Choice::Value(value), Some(row)) => draft.change(row, value).map(|()| None),
                (_, Some(_)) => begin(&draft).map(Some),
                (_, None) => {
                    Session::resume(&services, saved.remove(cursor)).map(Some).map_err(Into::into)
                }
            };
            note = match begun {
                Ok(Some(session)) => break session,
                Ok(None) => ADVICE.into(),
                Err(error) => capital(&error.to_string()),
            };
        };
        let farewell = play_on_screen(context, screen, session, |_| begin(&draft))?;
        output::note(farewell.as_deref().unwrap_or("The game is saved. `bluffkit menu` lists it."));
        Ok(())
    }
}

fn resumption(saved: &SavedGame) -> Field {
    let (title, others) = (&saved.game.info().title, saved.others());
    let label = match others.is_empty() {
        true => format!("Go on with {title}"),
        false => format!("Go on with {title}: {others}"),
    };
    Field { label, values: Vec::new(), chosen: 0 }
}

impl<'a> Draft<'a> {
    fn new(services: &'a Services, edition: &'a Edition) -> Result<Draft<'a>> {
        let games = edition.games.iter().map(|offer| offer.ruleset(services, &[]));
        let games = games.collect::<Result<Vec<_>, _>>()?;
        let titles = games.iter().map(|game| game.info().title.clone()).collect();
        let Some(game) = games.into_iter().next() else { bail!("there is no game to play") };
        let mut draft = Draft { services, edition, titles, lineup: Lineup::default(), game };
        draft.turn_to(0)?;
        Ok(draft)
    }

    fn turn_to(&mut self, game: usize) -> Result<()> {
        let values = self.edition.games[game].settings.iter().map(|setting| setting.usual);
        (self.lineup.game, self.lineup.seats) = (game, vec![Sitter::Me]);
        self.set(values.collect())
    }

    fn set(&mut self, values: Vec<usize>) -> Result<()> {
        self.game = self.edition.games[self.lineup.game].ruleset(self.services, &values)?;
        self.lineup.values = values;
        self.lineup.seats.resize(self.game.seats(), Sitter::Computer(0));
        if !self.lineup.seats.contains(&Sitter::Me) {
            self.lineup.seats[0] = Sitter::Me;
        }
        Ok(())
    }

    /// Takes the choices of a game that was played, as far as they are on offer.
    fn repeat(&mut self, record: &Record, player: &str) -> Option<()> {
        let (header, offers) = (&record.header, &self.edition.games);
        let name_of = |spec: &str| spec.parse::<Spec>().ok().map(|spec| spec.name().to_owned());
        let game = offers.iter().position(|offer| name_of(&offer.game) == name_of(&header.game))?;
        let (played, offer) = (header.game.parse::<Spec>().ok()?, &offers[game]);
        let values = offer.settings.iter().map(|setting| {
            let given = played.option(&setting.option);
            setting
                .values
                .iter()
                .position(|value| Some(&*value.ron) == given)
                .unwrap_or(setting.usual)
        });
        self.turn_to(game).and_then(|()| self.set(values.collect())).ok()?;
        let (own, labels) = (record.seats_of(player).next()?, self.opponents());
        let sitter = |(seat, agent): (Seat, Option<Spec>)| match agent {
            _ if seat == own => Sitter::Me,
            Some(agent) => Sitter::Computer(
                labels.iter().position(|known| *known == label(&agent)).unwrap_or(0),
            ),
            None => Sitter::Friend(String::new()),
        };
        let agents = header.players.iter().map(|seated| seated.agent.as_ref()?.parse().ok());
        let seats = Vec::from_iter((0..).map(Seat).zip(agents).map(sitter));
        (seats.len() == self.game.seats()).then(|| self.lineup.seats = seats)
    }

    fn opponents(&self) -> Vec<String> {
        let opponents = &self.edition.games[self.lineup.game].opponents;
        opponents
            .iter()
            .map(|spec| spec.parse().map(|spec| label(&spec)).unwrap_or_default())
            .collect()
    }

    /// Whoever may have a seat.
    fn sitters(&self) -> Vec<(Sitter, String)> {
        let people =
            [(Sitter::Me, "Me".into()), (Sitter::Friend(String::new()), "A friend here".into())];
        let computers = self.opponents().into_iter().enumerate();
        let computer = |(index, label)| (Sitter::Computer(index), format!("Computer ({label})"));
        people.into_iter().chain(computers.map(computer)).collect()
    }

    /// The game, its settings and its seats.
    fn fields(&self) -> Vec<Field> {
        let (lineup, sitters) = (&self.lineup, self.sitters());
        let game = Field { label: "Game".into(), values: self.titles.clone(), chosen: lineup.game };
        let settings = self.edition.games[lineup.game].settings.iter().zip(&lineup.values);
        let settings = settings.map(|(setting, &chosen)| Field {
            label: setting.label.clone(),
            values: setting.values.iter().map(|value| value.label.clone()).collect(),
            chosen,
        });
        let seats = self.game.info().seats.iter().zip(&lineup.seats).map(|(name, sitter)| Field {
            label: name.clone(),
            values: sitters.iter().map(|(_, words)| words.clone()).collect(),
            chosen: sitters.iter().position(|(known, _)| known == sitter).unwrap_or(0),
        });
        [game].into_iter().chain(settings).chain(seats.filter(|_| lineup.seats.len() > 1)).collect()
    }

    fn change(&mut self, row: usize, value: usize) -> Result<()> {
        let mut values = self.lineup.values.clone();
        let Some(setting) = row.checked_sub(1) else { return self.turn_to(value) };
        if let Some(seat) = setting.checked_sub(values.len()) {
            self.lineup.seats[seat] = self.sitters().swap_remove(value).0;
            return Ok(());
        }
        values[setting] = value;
        self.set(values)
    }
}
