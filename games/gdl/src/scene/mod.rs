//! What a person sees and reads.

mod art;
mod layout;
mod picks;

use std::collections::{BTreeMap, BTreeSet};

use bluffkit_core::game::{Capabilities, Info};
use bluffkit_core::scene::{Mark, Place, Scene, Spot, Token};
use bluffkit_core::{Broken, Seed};

use crate::machine::Move;
use crate::reasoner::{End, Stage};
use crate::{Gdl, Percept, State, View};
pub(crate) use layout::Layout;
use layout::words;

pub(crate) fn describe(game: &Gdl, info: &mut Info) {
    let roles = Vec::from_iter(info.seats.iter().map(String::as_str));
    info.art = art::all(&game.layout().kinds, &roles);
    let sight = match game.hides {
        true => "You are told only your own moves and what the sheet says that you see.",
        false => "Everyone sees every move.",
    };
    info.rules_text = format!(
        "{}{}This game's rules are a GDL rulesheet. Each role ({}) ends with a goal from 0 to 100, and \
         more is better. {sight}\nPick the places that a move names, in order, or its button; or type it. \
         When your only move is a single word, such as noop, it is played for you.",
        game.preface,
        if game.preface.is_empty() { "" } else { "\n" },
        roles.join(", ")
    );
    info.initials = "abcdefghijklmnopqrstuvwxyz".into();
}

pub(crate) fn install(can: &mut Capabilities<Gdl>) {
    can.scene = Some(picks::answer);
    can.interpret = Some(picks::interpret);
    can.reveal = Some(|game, state: &State, view| position(game, &state.stage, &state.last, view));
    can.narrate = Some(narrate);
}

impl Gdl {
    fn layout(&self) -> &Layout {
        self.reasoner.layout.get_or_init(|| Layout::new(&self.possible_facts()))
    }

    /// All the facts of a network, or else those of some random play.
    fn possible_facts(&self) -> Vec<String> {
        const STEPS: usize = 200;
        let reasoner = &self.reasoner;
        if let Some(net) = &reasoner.net {
            return net.facts.iter().map(|fact| reasoner.sheet().symbols.spell(fact)).collect();
        }
        let (mut facts, mut rng, mut stage) =
            (BTreeSet::new(), Seed(0).rng(), Stage::clone(&self.first));
        // A sheet that breaks a limit here is left to break it in a game, where that is reported.
        _ = Broken::catch(|| {
            for _ in 0..STEPS {
                facts.extend(reasoner.facts(&stage.position));
                let joint: Option<Vec<Move>> =
                    stage.legal.iter().map(|legal| rng.pick(legal)).collect();
                stage = match joint.filter(|_| facts.len() < 20_000) {
                    Some(joint) => reasoner.after(&stage, &joint, &[], u32::MAX).0,
                    None => Stage::clone(&self.first),
                };
            }
        });
        facts.into_iter().collect()
    }
}

fn empty_board(layout: &Layout) -> Scene {
    let (mut scene, [columns, rows]) = (Scene::default(), layout.size());
    if layout.is_board() {
        (scene.columns, scene.rows) =
            (layout.names(0), layout.names(1).into_iter().rev().collect());
        scene.places.extend((0..columns * rows).map(|at| {
            let (coordinates, is_dark) = layout.coordinates(at);
            let mut place = Place::new(
                coordinates.join(" "),
                (at % columns) as u16,
                (rows - 1 - at / columns) as u16,
            );
            place.dark = is_dark;
            place
        }));
    }
    scene
}

/// Some facts on one line, cut short if they are many.
fn listed(facts: &[String]) -> String {
    const SHOWN: usize = 40;
    let plain =
        Vec::from_iter(facts.iter().take(SHOWN).map(|fact| words(fact).join(" "))).join(", ");
    if facts.len() > SHOWN { format!("{plain} and {} more", facts.len() - SHOWN) } else { plain }
}

/// The scene with nothing to pick.
fn known(game: &Gdl, view: &View) -> Scene {
    if let Some((stage, last)) = &view.stage {
        return position(game, stage, last, view);
    }
    // Of a hidden board it knows only what was last said about each place.
    let (layout, mut scene) = (game.layout(), empty_board(game.layout()));
    for text in view.seen.iter().flat_map(|(did, sees)| [did].into_iter().chain(sees)) {
        layout
            .places_in(text)
            .into_iter()
            .for_each(|at| scene.places[at].caption = words(text)[0].into());
    }
    let latest = view.seen.iter().rev().map(|(_, sees)| sees).find(|sees| !sees.is_empty());
    scene.reminder =
        latest.map_or_else(String::new, |sees| format!("You last saw: {}.", listed(sees)));
    scene
}

fn position(game: &Gdl, stage: &Stage, last: &[Move], view: &View) -> Scene {
    let (layout, mut scene, mut others) = (game.layout(), empty_board(game.layout()), Vec::new());
    let mut contents = Vec::new();
    for fact in game.reasoner.facts(&stage.position) {
        match layout.content(&words(&fact)) {
            Some(content) => contents.push(content),
            None => others.push(fact),
        }
    }
    // Where several things share a place the rarest is drawn, and a number, such as a height, is listed.
    let mut counts = BTreeMap::<String, usize>::new();
    contents.iter().for_each(|(_, kind)| *counts.entry(kind.clone()).or_default() += 1);
    contents
        .sort_by_key(|(_, kind)| (kind.starts_with(|c: char| c.is_ascii_digit()), counts[kind]));
    for (at, kind) in contents {
        let spot = Spot::Place(at as u16);
        match layout.kinds.iter().position(|known| *known == kind) {
            Some(index) if scene.tokens.iter().all(|token| token.spot != spot) => {
                scene.tokens.push(Token::new((index << 10 | at) as u32, spot, kind));
            }
            _ if layout.blanks.contains(&kind) => {}
            _ => others.push(format!("{kind} at {}", scene.places[at].name)),
        }
    }
    for places in last.iter().map(|&choice| layout.places_in(&game.reasoner.moves.get(choice).text))
    {
        places.first().into_iter().for_each(|&at| scene.places[at].mark = Some(Mark::From));
        places.last().into_iter().for_each(|&at| scene.places[at].mark = Some(Mark::To));
    }
    scene.reminder = listed(&others);
    if let Some((end, goals)) = &stage.end {
        scene.verdict = verdict(game, *end, goals, view.role);
    }
    scene
}

fn verdict(game: &Gdl, end: End, goals: &[u8], our_role: usize) -> String {
    let name = |role| game.reasoner.role_name(role);
    let cause = match end {
        End::Terminal => String::new(),
        End::Stuck(role) => {
            format!("The sheet gives {} no legal move, so the game is stopped. ", name(role))
        }
        End::Cut => format!("The game is cut off after {} steps. ", game.most_steps),
    };
    let others = game.seats.iter().filter(|&&role| role != our_role);
    let scores: String =
        others.clone().map(|&role| format!(", {} {}", name(role), goals[role])).collect();
    let result = match others.map(|&role| goals[role]).max().map(|best| goals[our_role].cmp(&best))
    {
        None => "You score",
        Some(std::cmp::Ordering::Greater) => "You win: you",
        Some(std::cmp::Ordering::Equal) => "A draw: you",
        Some(std::cmp::Ordering::Less) => "You lose: you",
    };
    format!("{cause}{result} {}{scores}.", goals[our_role])
}

fn narrate(game: &Gdl, view: &View, percept: &Percept) -> Option<String> {
    let line = match percept {
        Percept::Chose(_) => return None,
        Percept::Stepped(actions) => {
            let legal = &view.stage.as_ref()?.0.legal;
            let is_forced = !legal.iter().any(|choice| game.is_asked(choice));
            let shown = actions
                .iter()
                .zip(legal)
                .enumerate()
                .filter(|(_, choice)| is_forced || game.is_asked(choice.1));
            let deed = |(role, (&action, _)): (usize, (_, _))| {
                let who = if role == view.role { "you" } else { game.reasoner.role_name(role) };
                format!(
                    "{who}: {}",
                    words(&game.reasoner.moves.text(action).unwrap_or_default()).join(" ")
                )
            };
            Vec::from_iter(shown.map(deed)).join("; ")
        }
        Percept::Saw { did, sees, .. } if sees.is_empty() => {
            format!("you: {}", words(did).join(" "))
        }
        Percept::Saw { did, sees, .. } => {
            format!("you: {}; you see {}", words(did).join(" "), listed(sees))
        }
    };
    Some(format!("{}. {line}", view.steps + 1))
}
