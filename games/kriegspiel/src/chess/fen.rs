//! Positions in Forsyth-Edwards Notation.

use super::{Board, LAST_RANKS, Role, Side, Square};

const CASTLINGS: [(char, Side, u8); 4] =
    [('K', Side::White, 7), ('Q', Side::White, 0), ('k', Side::Black, 7), ('q', Side::Black, 0)];

impl Board {
    pub(crate) const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

    /// The board, the plies since a capture or a pawn's move, and the move's number. Fields after
    /// the first may be left out, and so may all the men of the side that is not to move.
    pub(crate) fn read(fen: &str) -> Result<(Board, u16, u16), String> {
        let mut fields = fen.split_whitespace();
        let mut board = Board::read_men(fields.next().unwrap_or_default())?;
        board.turn = match fields.next().unwrap_or("w") {
            "w" | "W" => Side::White,
            "b" | "B" => Side::Black,
            other => return Err(format!("the side to move is `w` or `b`, not `{other}`")),
        };
        board.check_men()?;
        board.read_castling(fields.next().unwrap_or("-"))?;
        board.read_passant(fields.next().unwrap_or("-"))?;
        let mut number = |usual| {
            let text = fields.next().unwrap_or(usual);
            let number = text.parse().ok().filter(|&number: &u16| number < 10_000);
            number.ok_or_else(|| format!("`{text}` is not a count of moves below 10000"))
        };
        let (quiet, number) = (number("0")?, number("1")?.max(1));
        match fields.next() {
            Some(extra) => Err(format!("a FEN has six fields, and `{extra}` is a seventh")),
            None => Ok((board, quiet, number)),
        }
    }

    fn read_men(text: &str) -> Result<Board, String> {
        let mut board = Board::EMPTY;
        if text.split('/').count() != 8 {
            return Err("a FEN begins with eight ranks, separated by `/`".into());
        }
        for (rank, row) in (0..8).rev().zip(text.split('/')) {
            let mut file = 0;
            for letter in row.chars() {
                let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
                match (Role::lettered(letter), letter) {
                    (Some(role), _) => board.put(side, role, Square::at(file % 8, rank)),
                    (None, '1'..='8') => file += letter as u8 - b'1',
                    _ => {
                        return Err(format!("`{letter}` is neither a man nor a count from 1 to 8"));
                    }
                }
                file = (file + 1).min(9);
            }
            if file != 8 {
                return Err(format!("rank {} does not have eight squares", rank + 1));
            }
        }
        Ok(board)
    }

    fn check_men(&self) -> Result<(), String> {
        for side in Side::BOTH.into_iter().filter(|&s| s == self.turn || self.side(s) != 0) {
            if self.men(side, Role::King).count_ones() != 1 {
                return Err(format!("{} must have one king", side.name()));
            }
            if self.side(side).count_ones() > 16 {
                return Err(format!("{} has more than sixteen men", side.name()));
            }
        }
        if self.role(Role::Pawn) & LAST_RANKS != 0 {
            return Err("a pawn stands on the first or the last rank".into());
        }
        if self.side(!self.turn) != 0 && self.checkers(!self.turn) != 0 {
            return Err(format!("{} is in check, and is not to move", (!self.turn).name()));
        }
        Ok(())
    }

    fn read_castling(&mut self, text: &str) -> Result<(), String> {
        for letter in text.chars().filter(|_| text != "-") {
            let found = CASTLINGS.into_iter().find(|&(known, ..)| known == letter);
            let (_, side, file) = found.ok_or(format!("`{letter}` is no right to castle"))?;
            let [king, rook] = [4, file].map(|file| Square::at(file, 0).seen_by(side));
            if !king.is_in(self.men(side, Role::King)) || !rook.is_in(self.men(side, Role::Rook)) {
                return Err(format!("`{letter}` needs a king on {king} and a rook on {rook}"));
            }
            self.castling |= rook.bit();
        }
        Ok(())
    }

    fn read_passant(&mut self, text: &str) -> Result<(), String> {
        let passed = Square::named(text).map_or(0, Square::bit) & self.turn.rank(5);
        let has_leapt = (!self.turn).forward(passed) & self.men(!self.turn, Role::Pawn) != 0
            && (passed | self.turn.forward(passed)) & self.occupied() == 0;
        self.passant = passed;
        if has_leapt || text == "-" {
            Ok(())
        } else {
            Err(format!("no pawn has just passed `{text}`"))
        }
    }
}
