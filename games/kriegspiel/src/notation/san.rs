//! Standard Algebraic Notation, and the looser forms of it that people type.

use bluffkit_core::text::excerpt;

use crate::chess::{Board, Move, Moves, Role, Square, attacks, squares};

const A_FILE: u64 = 0x0101_0101_0101_0101;

/// What a text says of a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Written {
    /// Two squares alone name no role.
    pub(crate) role: Option<Role>,
    /// The squares that the man may start from.
    pub(crate) from: u64,
    pub(crate) to: Square,
    pub(crate) promotion: Option<Role>,
    pub(crate) is_castling: bool,
}

impl Written {
    /// Reads a move of the side to move. `moves` settles whether a `b` is a file or a bishop.
    pub(crate) fn read(text: &str, board: &Board, moves: &[Move]) -> Result<Written, String> {
        let letters = letters(text);
        let castlings = [("oo", 6), ("00", 6), ("ooo", 2), ("000", 2)];
        if let Some((_, file)) =
            castlings.iter().find(|(name, _)| letters.eq_ignore_ascii_case(name))
        {
            let [from, to] = [4, *file].map(|file| Square::at(file, 0).seen_by(board.turn));
            let role = Some(Role::King);
            return Ok(Written { role, from: from.bit(), to, promotion: None, is_castling: true });
        }
        let takes = text.contains(['x', 'X', ':', '×']);
        let readings = readings(text, &letters, takes).unwrap_or_default();
        let fit = |written: &&Written| {
            [written.movers(board, moves), written.aimed(board), written.men(board)]
                .map(|men| men != 0)
        };
        // `Bc4` and `bxc4` are standard, but whoever types `bc4` or `BXC4` may mean either.
        let is_loose = letters.starts_with('b') && !takes || !text.contains(char::is_lowercase);
        match readings {
            [Some(a), Some(b)]
                if is_loose && b.role.and(a.role).is_some() && fit(&&a)[0] && fit(&&b)[0] =>
            {
                Err(ambiguity(
                    [a, b].map(|reading| reading.by(Square::first(reading.movers(board, moves)))),
                ))
            }
            _ => readings.iter().flatten().rev().max_by_key(fit).copied().ok_or_else(|| {
                format!("`{}` is not a move; write it like e2-e4, Nf3 or O-O.", excerpt(text))
            }),
        }
    }

    /// The men that it could be speaking of.
    pub(crate) fn men(&self, board: &Board) -> u64 {
        self.from & board.side(board.turn) & self.role.map_or(!0, |role| board.role(role))
    }

    /// Those of them that could make the move on an empty board.
    pub(crate) fn aimed(&self, board: &Board) -> u64 {
        let men = squares(self.men(board)).filter(|&from| self.to.is_in(reach(board, from)));
        men.fold(0, |set, from| set | from.bit())
    }

    /// Those of them that have the move among `moves`, whatever a pawn is to become.
    pub(crate) fn movers(&self, board: &Board, moves: &[Move]) -> u64 {
        let arrivals = moves.iter().filter(|play| play.to() == self.to);
        arrivals.fold(0, |set, play| set | play.from().bit()) & self.men(board)
    }

    /// The move, as the man on a square makes it.
    pub(crate) fn by(&self, from: Square) -> Move {
        let play = Move::new(from, self.to);
        self.promotion.map_or(play, |role| play.promoting(role))
    }
}

/// A move's text without its punctuation and remarks, and with letters for figurines.
fn letters(text: &str) -> String {
    let is_filler = |c: char| c.is_whitespace() || "-‐‑–—−xX×:=/(),.+#!?".contains(c);
    let plain = |c| match c {
        '♔'..='♟' => b"KQRBNP"[(c as usize - '♔' as usize) % 6].into(),
        _ => c,
    };
    let letters: String = text.chars().filter(|&c| !is_filler(c)).map(plain).collect();
    letters.strip_suffix("ep").unwrap_or(&letters).into()
}

/// The ways to read a text with these letters, the likelier first.
fn readings(text: &str, letters: &str, takes: bool) -> Option<[Option<Written>; 2]> {
    let (rest, promotion) = match letters.strip_suffix(char::is_alphabetic) {
        Some(rest) => {
            let role = Role::lettered(letters.chars().next_back()?);
            (rest, Some(role.filter(|role| Role::PIECES.contains(role))?))
        }
        None => (letters, None),
    };
    let (start, end) = rest.split_at_checked(rest.len().checked_sub(2)?)?;
    let to = Square::named(end)?;
    let written = |role: Option<Role>, origin: &str| {
        let file = |letter: u8| A_FILE << (letter - b'a');
        let (role, from) = match (role, origin.to_ascii_lowercase().as_bytes()) {
            (None | Some(Role::Pawn), []) => {
                let same_file = A_FILE << to.file();
                (Some(Role::Pawn), if takes { !same_file } else { same_file })
            }
            (_, []) => (role, !0),
            (None, &[b'b']) if to.file() == 1 => return None,
            (_, &[letter @ b'a'..=b'h']) => (role.or(Some(Role::Pawn)), file(letter)),
            (Some(_), &[digit @ b'1'..=b'8']) => (role, 0xFF << (8 * (digit - b'1'))),
            _ => (role, Square::named(origin)?.bit()),
        };
        Some(Written { role, from, to, promotion, is_castling: false })
    };
    let role = start.chars().next().and_then(Role::lettered);
    let (by_role, by_file) = (role.and_then(|_| written(role, &start[1..])), written(None, start));
    let is_cased = end.starts_with(char::is_lowercase);
    Some(match start.as_bytes() {
        // Phones capitalise `b2-b4`, but `B2b4` is first of all a bishop's move.
        [b'B', b'1'..=b'8'] if is_cased && !text.contains(['-', ' ']) => [by_role, by_file],
        [b'b' | b'B', b'1'..=b'8'] => [by_file, None],
        [b'B', ..] if is_cased => [by_role, None],
        _ => [by_file, by_role],
    })
}

/// Where the man on a square could go on an empty board, leaving castling aside.
pub(super) fn reach(board: &Board, from: Square) -> u64 {
    let Some((side, role)) = board.man_at(from) else { return 0 };
    let step = if role == Role::Pawn { side.forward(from.bit()) } else { 0 };
    attacks::of(side, role, from, 0) | step | side.forward(step & side.rank(2))
}

/// The moves that look possible on a player's own board, whatever the umpire has said.
pub(crate) fn possible(board: &Board) -> Moves {
    let mut moves = Moves::new();
    board.tries(board.side(!board.turn), !0, &mut moves);
    moves
}

/// Says that a text fits several moves.
pub(crate) fn ambiguity(moves: impl IntoIterator<Item = Move>) -> String {
    let names: Vec<String> = moves.into_iter().map(|play| play.to_string()).collect();
    format!("That could be {}; say which.", names.join(" or "))
}

/// A move's name, with no mark of check, that tells it from the other `moves`.
pub(crate) fn name(board: &Board, play: Move, moves: &[Move]) -> String {
    let (from, to) = (play.from(), play.to());
    if board.rook_move(play).is_some() {
        return if to > from { "O-O" } else { "O-O-O" }.into();
    }
    let role = board.role_at(from).unwrap_or(Role::Pawn);
    let origin = from.to_string();
    let (file, rank) = origin.split_at(1);
    if role == Role::Pawn {
        let start = if play.changes_file() { format!("{file}x") } else { String::new() };
        let end = play.promotion().map(|role| format!("={}", role.letter())).unwrap_or_default();
        return format!("{start}{to}{end}");
    }
    let written =
        Written { role: Some(role), from: !from.bit(), to, promotion: None, is_castling: false };
    let rivals = written.movers(board, moves);
    let origin = match rivals {
        0 => "",
        _ if squares(rivals).all(|rival| rival.file() != from.file()) => file,
        _ if squares(rivals).all(|rival| rival.rank() != from.rank()) => rank,
        _ => &origin,
    };
    format!("{}{origin}{}{to}", role.letter(), if board.victim(play) == 0 { "" } else { "x" })
}
