//! What a person sees, with their own side at the bottom.

use std::cmp::Ordering;

use bluffkit_core::scene::{Answer, Art, Button, Mark, Pick, Scene, Spot, Token, Tone};
use bluffkit_core::{Action, Game, Seat, Seats, Turn};

use crate::field::{
    ARMY, COLUMNS, Field, Move, Piece, ROWS, SQUARES, is_lake, square_name, turned,
};
use crate::rank::{self, FLAG, Rank};
use crate::rules::{Attack, Percept, SHUFFLE, State};

const SIGNS: &str = "FMS23456789X";
const ENEMY_SIGNS: &str = "ⒻⓂⓈ②③④⑤⑥⑦⑧⑨Ⓧ";

pub(crate) fn art() -> Vec<Art> {
    let draw =
        |name: &str, about: &str, tone, sign: char, [left, right]: [char; 2], inside: char| {
            Art::new(name, about, tone, &[&sign.to_string(), &format!("{left}{inside}{right}")])
        };
    let mut art = vec![draw("unseen", "an enemy of unknown rank", Tone::Red, '?', ['(', ')'], '?')];
    for ((rank, sign), ringed) in rank::all().zip(SIGNS.chars()).zip(ENEMY_SIGNS.chars()) {
        let [friendly, enemy] = [true, false].map(|is_own| art_name(rank, is_own));
        art.push(draw(&friendly, rank::name(rank), Tone::Blue, sign, ['[', ']'], sign));
        art.push(draw(&enemy, &enemy, Tone::Red, ringed, ['(', ')'], sign));
    }
    art
}

fn art_name(rank: Rank, is_own: bool) -> String {
    format!("{} {}", if is_own { "own" } else { "enemy" }, rank::name(rank))
}

pub(crate) fn scene(game: &Attack, view: &(Seat, Field), draft: &[Pick]) -> Answer {
    let (&(seat, ref field), mut legal) = (view, Vec::new());
    game.legal(view, &mut legal);
    let square = |pick: &Pick| match *pick {
        Pick::Place(at) if at < SQUARES.into() => Some(turned(seat, at as u8)),
        _ => None,
    };
    let action = match draft {
        [] => return show(game, seat, field, None).into(),
        [.., Pick::Button(id)] => Some(Action((*id).into())),
        [.., from, to] => square(from).zip(square(to)).map(|(from, to)| Move { from, to }.action()),
        [_] => None,
    };
    let picked = draft.last().and_then(square);
    let can_move =
        legal.iter().filter_map(|&action| Move::of(action)).any(|step| Some(step.from) == picked);
    match action.filter(|action| legal.contains(action)) {
        Some(action) => Answer::Play(action),
        None if can_move => show(game, seat, field, picked).into(),
        None if field.unranked(seat).is_some() => {
            Answer::Illegal("Choose a rank with the buttons.".into())
        }
        None if draft.len() == 1 => Answer::Illegal("Pick a piece of yours that can move.".into()),
        None => Answer::Illegal("It cannot go there.".into()),
    }
}

fn show(game: &Attack, seat: Seat, field: &Field, picked: Option<u8>) -> Scene {
    let mut scene = Scene::grid(COLUMNS, ROWS);
    if seat == Seat(1) {
        scene.columns.reverse();
        scene.rows.reverse();
    }
    let next = field.unranked(seat).map(|id| turned(seat, id as u8));
    let moves: Vec<Move> = field.moves(seat).filter(|_| next.is_none()).collect();
    for (at, place) in (0..).zip(&mut scene.places) {
        let square = turned(seat, at);
        let is_target = moves.iter().any(|step| Some(step.from) == picked && step.to == square);
        place.name = square_name(square);
        place.caption = if is_lake(square) { "~~~".into() } else { String::new() };
        place.open = is_target || picked.is_none() && moves.iter().any(|step| step.from == square);
        place.mark = match field.last {
            _ if picked.or(next) == Some(square) => Some(Mark::Selected),
            _ if is_target => Some(Mark::Target),
            Some(last) if last.from == square => Some(Mark::From),
            Some(last) if last.to == square => Some(Mark::To),
            _ => None,
        };
        scene.tokens.extend(
            field.at(square).and_then(|piece| token(field, seat, piece, Spot::Place(at.into()))),
        );
    }
    scene.trays = vec!["Lost".into(), "Taken".into()];
    for piece in Seats::all(2).flat_map(|owner| field.fallen(owner)) {
        scene.tokens.extend(token(field, seat, piece, Spot::Tray((piece.0 != seat).into())));
    }
    if let Some(square) = next {
        let spare =
            rank::all().map(|rank| (rank, field.spare(seat, rank))).filter(|&(_, left)| left > 0);
        let buttons = spare.map(|(rank, left)| {
            Button::new(rank.0.into(), format!("{} ×{left}", rank::name(rank)))
        });
        let shuffle = Button::new(SHUFFLE.0 as u16, "shuffle the rest unseen");
        scene.buttons = buttons.chain([shuffle]).collect();
        (scene.status, scene.typing) = (
            format!("Choose the piece for {}, or pick one to change it.", square_name(square)),
            "flag, shuffle".into(),
        );
        scene.tip = Some(0);
    } else {
        scene.tip = Some(1);
        let task = if picked.is_some() { "Pick where it goes." } else { "Pick a piece to move." };
        scene.status = format!("{task} {} moves are left.", game.max_plies - field.plies);
        moves
            .iter()
            .take(1)
            .for_each(|step| game.notation(seat.into(), step.action(), &mut scene.typing));
    }
    scene
}

fn token(field: &Field, seat: Seat, piece @ (owner, id): Piece, spot: Spot) -> Option<Token> {
    let art = field.rank(piece).map(|rank| art_name(rank, owner == seat));
    let art = art.or_else(|| (owner != seat).then(|| "unseen".into()))?;
    let mut token = Token::new((owner.index() * ARMY) as u32 + u32::from(id), spot, art);
    token.object = Some((owner, id.into()));
    Some(token)
}

pub(crate) fn narrate(
    _: &Attack,
    (seat, field): &(Seat, Field),
    percept: &Percept,
) -> Option<String> {
    let &Percept::Moved(step, shown) = percept else {
        return matches!(percept, Percept::Begun).then(|| "Both armies are ready.".into());
    };
    let is_ours = field.at(step.from)?.0 == *seat;
    let (who, ours, theirs) =
        if is_ours { ("You", "Your", "their") } else { ("They", "Their", "your") };
    let [from, to] = [step.from, step.to].map(square_name);
    let Some([attacker, defender]) = shown else {
        return Some(format!("{who} moved {from}-{to}."));
    };
    let verb = match rank::fight(attacker, defender) {
        Ordering::Greater => "took",
        Ordering::Equal => "fell with",
        Ordering::Less => "fell to",
    };
    Some(format!(
        "{ours} {} {verb} {theirs} {} on {to}.",
        rank::name(attacker),
        rank::name(defender)
    ))
}

/// The last position, and why the game ended there.
pub(crate) fn reveal(game: &Attack, state: &State, &(seat, _): &(Seat, Field)) -> Scene {
    let (mut scene, field) = (show(game, seat, &state.field, None), &state.field);
    if game.turn(state) == Turn::Over {
        let has_lost_flag = |seat| field.fallen(seat).any(|piece| field.rank(piece) == Some(FLAG));
        scene.verdict = match (game.payoff(state, seat).total_cmp(&0.5), state.winner) {
            (_, Some(_)) if has_lost_flag(seat) => "You lose: they took your flag.",
            (_, Some(_)) if has_lost_flag(seat.next(2)) => "You win: you took their flag.",
            (Ordering::Greater, Some(_)) => "You win: they have no move.",
            (_, Some(_)) => "You lose: you have no move.",
            (Ordering::Greater, None) => "You win: the moves ran out, and you had lost less.",
            (Ordering::Less, None) => "You lose: the moves ran out, and you had lost more.",
            (Ordering::Equal, None) => "A draw: the moves ran out, with equal losses.",
        }
        .into();
    }
    scene
}
