//! What the umpire says, under each rule set.

use serde::{Deserialize, Serialize};

use crate::chess::attacks::Line;
use crate::chess::{Board, Move, Role, Side, Square, squares};

/// A rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Umpire {
    Wild16,
    Berkeley,
    BerkeleyAny,
    Cincinnati,
    Rand,
}

impl Umpire {
    /// As the option `rules` names them.
    pub(crate) const NAMED: [(&str, Umpire); 5] = [
        ("wild16", Umpire::Wild16),
        ("berkeley", Umpire::Berkeley),
        ("berkeley_any", Umpire::BerkeleyAny),
        ("cincinnati", Umpire::Cincinnati),
        ("rand", Umpire::Rand),
    ];

    /// Whether the opponent hears that a try was refused.
    pub(crate) fn refuses_aloud(self) -> bool {
        self != Umpire::Wild16
    }

    /// All that is said of a captured man.
    pub(crate) fn captured_kind(self, role: Role) -> CapturedKind {
        match (self, role) {
            (Umpire::Berkeley | Umpire::BerkeleyAny, _) => CapturedKind::Man,
            (_, Role::Pawn) => CapturedKind::Pawn,
            _ => CapturedKind::Piece,
        }
    }

    /// What the side to move is told, unasked, of its pawns' captures.
    #[inline]
    pub(crate) fn pawn_tries(self, board: &Board) -> PawnTries {
        match self {
            Umpire::Berkeley | Umpire::BerkeleyAny => PawnTries::Untold,
            Umpire::Wild16 => PawnTries::Count(board.pawn_captures().1),
            Umpire::Cincinnati => PawnTries::Any(board.pawn_captures().1 > 0),
            Umpire::Rand => PawnTries::From(board.pawn_captures().0),
        }
    }
}

/// What both sides hear after a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Announcement {
    /// Where the captured man stood, also en passant.
    pub(crate) capture: Option<(Square, CapturedKind)>,
    pub(crate) checks: Checks,
    /// Only RAND announces it.
    pub(crate) promoted: bool,
    /// For the side that moves next.
    pub(crate) pawn_tries: PawnTries,
    /// The moves of men that are not hidden; castling may be two.
    pub(crate) seen: [Option<Sighting>; 2],
    pub(crate) outcome: Option<Outcome>,
}

/// What a captured man is said to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum CapturedKind {
    Man,
    Pawn,
    Piece,
}

impl CapturedKind {
    pub(crate) fn may_be(self, role: Role) -> bool {
        role != Role::King
            && (self == CapturedKind::Man || (self == CapturedKind::Pawn) == (role == Role::Pawn))
    }
}

/// What is known of the captures that a side's pawns have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum PawnTries {
    #[default]
    Untold,
    Any(bool),
    Count(u8),
    /// The pawns that have one.
    From(u64),
}

impl PawnTries {
    /// The squares on which a pawn may have a capture.
    pub(crate) fn takers(self) -> u64 {
        match self {
            PawnTries::Any(false) | PawnTries::Count(0) => 0,
            PawnTries::From(pawns) => pawns,
            _ => !0,
        }
    }
}

/// A move as far as it can be seen. A promotion may bring a man into sight, or take one out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sighting {
    pub(crate) from: Option<Square>,
    pub(crate) to: Option<(Square, Role)>,
}

/// The direction of a check, as the king sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Check {
    Rank,
    File,
    LongDiagonal,
    ShortDiagonal,
    Knight,
}

impl Check {
    pub(crate) const ALL: [Check; 5] =
        [Check::Rank, Check::File, Check::LongDiagonal, Check::ShortDiagonal, Check::Knight];

    pub(crate) fn of(king: Square, checker: Square) -> Check {
        let rising_is_long = (king.file() < 4) == (king.rank() < 4);
        match Line::joining(king, checker) {
            None => Check::Knight,
            Some(Line::Rank) => Check::Rank,
            Some(Line::File) => Check::File,
            Some(line) if (line == Line::Rising) == rising_is_long => Check::LongDiagonal,
            Some(_) => Check::ShortDiagonal,
        }
    }
}

/// A set of checks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Checks(u8);

impl Checks {
    pub(crate) const NONE: Checks = Checks(0);

    /// The checks that men on these squares give.
    pub(crate) fn of(king: Square, checkers: u64) -> Checks {
        Checks(squares(checkers).fold(0, |bits, from| bits | 1 << Check::of(king, from) as u8))
    }

    pub(crate) fn has(self, check: Check) -> bool {
        self.0 >> check as u8 & 1 == 1
    }

    /// How many checks are in only one of two sets.
    pub(crate) fn differences(self, other: Checks) -> u32 {
        (self.0 ^ other.0).count_ones()
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Check> + Clone {
        Check::ALL.into_iter().filter(move |&check| self.has(check))
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Outcome {
    /// With the winner.
    Mate(Side),
    /// With the winner, under RAND.
    Stalemate(Option<Side>),
    Insufficient,
    Repetition,
    /// The fifty-move rule.
    Quiet,
    /// The moves ran out.
    Limit,
}

impl Outcome {
    pub(crate) fn winner(self) -> Option<Side> {
        match self {
            Outcome::Mate(side) => Some(side),
            Outcome::Stalemate(side) => side,
            _ => None,
        }
    }
}

/// What a seat is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Percept {
    /// Chance has hidden a lone king. Its owner is told where.
    Began(Option<Square>, Announcement),
    /// The seat's own try stands.
    Moved(Move, Announcement),
    /// The opponent has moved.
    Heard(Announcement),
    /// The seat's own try is illegal.
    Refused(Move),
    /// A try of the opponent's is illegal.
    Rebuffed,
    /// The side to move asked "Any?", and this is the answer.
    Asked(bool),
}
