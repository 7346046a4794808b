//! The comment after a move: what was tried before it, and what the umpire said of it.

use bluffkit_core::text::excerpt;

use crate::chess::{Board, Move, Square, squares};
use crate::umpire::{Announcement, CapturedKind, Check, PawnTries};

/// What stands for the announcements in a note on a turn that was never finished.
pub(super) const UNPLAYED: &str = "unplayed";

/// `(announcements:tries)`, or the University of Maryland's `(K:tries:announcement)`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Note<'a> {
    said: &'a str,
    tries: &'a str,
    /// Maryland's form has room for one announcement, and so may leave others out.
    is_complete: bool,
}

impl<'a> Note<'a> {
    /// The notes that a comment begins with. Chess programs join neighbouring comments into one.
    pub(super) fn all(comment: &'a str) -> impl Iterator<Item = Note<'a>> {
        comment.split_inclusive(')').map_while(|part| {
            let (first, rest) =
                part.trim().strip_prefix('(')?.strip_suffix(')')?.split_once(':')?;
            let note = match (first.trim(), rest.split_once(':')) {
                ("K", Some((tries, said))) => {
                    return Some(Note { said, tries, is_complete: false });
                }
                (said, _) => Note { said, tries: rest, is_complete: true },
            };
            // Any other remark in brackets is an ordinary comment.
            let is_known = list(note.said).any(|word| Claim::read(word).is_some());
            (is_known || note.said.is_empty() || note.is_unplayed()).then_some(note)
        })
    }

    /// What a comment says after its notes.
    pub(super) fn prose(comment: &str) -> &str {
        let notes = comment.split_inclusive(')').take(Note::all(comment).count());
        &comment[notes.map(str::len).sum()..]
    }

    pub(super) fn is_unplayed(&self) -> bool {
        self.said == UNPLAYED
    }

    pub(super) fn tries(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        list(self.tries)
    }

    /// Compares the announcements with what a move from one board to another gave.
    pub(super) fn check(
        &self,
        play: Move,
        [before, after]: [&Board; 2],
        said: &Announcement,
    ) -> Result<(), String> {
        let (takers, count) = after.pawn_captures();
        let (mut has_capture, mut checks) = (false, Vec::new());
        for word in list(self.said) {
            let claim = Claim::read(word);
            let is_true =
                match claim.ok_or_else(|| format!("`{}` is no announcement", excerpt(word)))? {
                    // Umpires differ on which square to name for a capture en passant.
                    Claim::Capture(at, captured_kind) => said.capture.is_some_and(|(square, _)| {
                        has_capture = true;
                        [square, play.to()].contains(&at)
                            && before.role_at(square).is_some_and(|role| captured_kind.may_be(role))
                    }),
                    Claim::Check(directions) => {
                        checks.extend(directions);
                        directions.iter().any(|&check| said.checks.has(check))
                    }
                    Claim::Promotion => play.promotion().is_some(),
                    Claim::PawnTries(claimed) => claimed == count,
                    Claim::AnyPawnTry => count > 0,
                    Claim::Taker(pawn) => pawn.is_in(takers),
                };
            if !is_true {
                let truth = match announce(said).join(",") {
                    truth if truth.is_empty() => "nothing".into(),
                    truth => format!("`{truth}`"),
                };
                return Err(format!(
                    "`{word}` contradicts the moves, by which the umpire says {truth}"
                ));
            }
        }
        // After a mate some umpires say only that.
        let has_checks = said.outcome.is_some() || said.checks.iter().all(|c| checks.contains(&c));
        if self.is_complete && !(has_checks && has_capture == said.capture.is_some()) {
            return Err(format!(
                "its announcements leave out some of `{}`",
                announce(said).join(",")
            ));
        }
        Ok(())
    }
}

fn list(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}

/// One announcement in a file.
enum Claim {
    Capture(Square, CapturedKind),
    /// From one of these directions.
    Check(&'static [Check]),
    Promotion,
    PawnTries(u8),
    AnyPawnTry,
    Taker(Square),
}

impl Claim {
    fn read(word: &str) -> Option<Claim> {
        Some(match word.to_ascii_uppercase().split_at_checked(1)? {
            ("X" | "T", rest) => {
                let (square, captured_kind) = match rest.split_at_checked(2)? {
                    (square, "") => (square, CapturedKind::Man),
                    (square, "=PAWN") => (square, CapturedKind::Pawn),
                    (square, "=PIECE") => (square, CapturedKind::Piece),
                    _ => return None,
                };
                Claim::Capture(Square::named(square)?, captured_kind)
            }
            ("C", "R") => Claim::Check(&[Check::Rank]),
            ("C", "F") => Claim::Check(&[Check::File]),
            ("C", "L") => Claim::Check(&[Check::LongDiagonal]),
            ("C", "S") => Claim::Check(&[Check::ShortDiagonal]),
            ("C", "D") => Claim::Check(&[Check::LongDiagonal, Check::ShortDiagonal]),
            ("C", "N" | "K") => Claim::Check(&[Check::Knight]),
            ("P", "ROMOTION") => Claim::Promotion,
            ("P", "+") => Claim::AnyPawnTry,
            ("P", rest) => {
                rest.parse().ok().map(Claim::PawnTries).or(Square::named(rest).map(Claim::Taker))?
            }
            _ => return None,
        })
    }
}

/// The words for what the umpire said. Silence on pawn captures means that there are none.
pub(super) fn announce(said: &Announcement) -> Vec<String> {
    let mut words =
        Vec::from_iter(said.capture.map(|(square, captured_kind)| match captured_kind {
            CapturedKind::Man => format!("X{square}"),
            CapturedKind::Pawn => format!("X{square}=pawn"),
            CapturedKind::Piece => format!("X{square}=piece"),
        }));
    words.extend(said.checks.iter().map(|check| match check {
        Check::Rank => "CR".into(),
        Check::File => "CF".into(),
        Check::LongDiagonal => "CL".into(),
        Check::ShortDiagonal => "CS".into(),
        Check::Knight => "CN".into(),
    }));
    words.extend(said.promoted.then(|| "promotion".into()));
    match said.pawn_tries {
        PawnTries::Any(true) => words.push("P+".into()),
        PawnTries::Count(count @ 1..) => words.push(format!("P{count}")),
        PawnTries::From(pawns) => words.extend(squares(pawns).map(|pawn| format!("P{pawn}"))),
        _ => {}
    }
    words
}
