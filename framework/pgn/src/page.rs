//! Writing one game.

use bluffkit_core::game::Transcript;
use bluffkit_core::records::Comment;

use crate::annotations::braced;
use crate::heading::{ID, standard_tags};
use crate::{Dialect, Score};

/// One game's text, as it grows. Its moves are broken into lines.
#[derive(Debug)]
pub struct Page<'a> {
    dialect: &'a Dialect,
    tags: String,
    moves: String,
    column: usize,
    score: Score,
    /// Those that are still to be written.
    comments: &'a [Comment],
    analysis: &'a [Comment],
}

impl<'a> Page<'a> {
    /// The longest line of moves that the standard allows.
    pub const WIDTH: usize = 79;

    /// A page with the standard seven tags, and then all else that a transcript says of the occasion.
    pub fn new(dialect: &'a Dialect, transcript: &'a Transcript, score: Score) -> Self {
        let kept = &transcript.annotations;
        let (tags, moves, column) = Default::default();
        let (comments, analysis) = (&kept.comments, &kept.analysis);
        let mut page = Page { dialect, tags, moves, column, score, comments, analysis };

        let standard = standard_tags(dialect, transcript);
        let (roster, later) = standard.split_at(4);
        roster.iter().for_each(|(name, usual)| page.tag(name, kept.tag(name).unwrap_or(usual)));
        for (index, seat) in dialect.seats.iter().enumerate() {
            let name = transcript.players.get(index).map(|player| &*player.name);
            page.tag(seat, name.filter(|name| !name.is_empty()).unwrap_or("?"));
        }
        page.tag("Result", score.name());
        for (name, value) in &kept.tags {
            let is_written = roster.iter().any(|(known, _)| known.eq_ignore_ascii_case(name));
            let is_name = name.chars().all(|c| c.is_alphanumeric() || c == '_');
            if is_name && !is_written && !dialect.holds(name) {
                page.tag(name, value);
            }
        }
        for (name, usual) in later.iter().filter(|(name, _)| kept.tag(name).is_none()) {
            page.tag(name, usual);
        }
        for (seat, player) in dialect.seats.iter().zip(&transcript.players) {
            player.agent.iter().for_each(|agent| page.tag(&format!("{seat}Agent"), agent));
            player.profile.iter().for_each(|digest| page.tag(&format!("{seat}Profile"), digest));
        }
        transcript.id.iter().for_each(|id| page.tag(ID, id.as_str()));
        page
    }

    /// Adds a tag.
    pub fn tag(&mut self, name: &str, value: &str) {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
        self.tags.extend(["[", name, " \"", &value, "\"]\n"]);
    }

    /// Adds to the moves a piece that is not to be broken, after `gap` or else on a new line.
    pub fn push(&mut self, gap: &str, piece: &str) {
        if self.column + gap.len() + piece.len() > Page::WIDTH {
            self.moves.push('\n');
            self.column = 0;
        }
        let gap = if self.column == 0 { "" } else { gap };
        self.moves.extend([gap, piece]);
        self.column += gap.len() + piece.len();
    }

    /// Adds the judgements, comments and variations that are due once this many steps are written,
    /// and says whether there were any.
    pub fn annotate(&mut self, steps: usize) -> bool {
        let due = |list: &mut &'a [Comment]| {
            let count = list.iter().take_while(|comment| comment.after <= steps).count();
            list.split_off(..count).unwrap_or_default().iter().map(|comment| comment.text.as_str())
        };
        let (comments, analysis) = (due(&mut self.comments), due(&mut self.analysis));
        let (judgements, variations): (Vec<_>, Vec<_>) =
            analysis.partition(|text| text.starts_with('$'));
        let dialect = self.dialect;
        let checked = |text| if dialect.is_analysis(text) { text.into() } else { braced(text) };
        let texts = (judgements.into_iter().map(checked))
            .chain(comments.map(braced))
            .chain(variations.into_iter().map(checked));
        let before = self.moves.len();
        texts.for_each(|text| self.push_words(&text));
        self.moves.len() > before
    }

    /// Adds a text that may be broken between words. No line may begin with `%` or `[`, which would
    /// make it an escape or a tag, and a command such as `[%clk 0:02:58]` stays whole.
    fn push_words(&mut self, text: &str) {
        let (mut start, mut is_in_command) = (0, false);
        for (at, mark) in text.match_indices([' ', '[', ']']) {
            match mark {
                " " if is_in_command || text[at + 1..].starts_with(['%', '[']) => {}
                " " => {
                    self.push(" ", &text[start..at]);
                    start = at + 1;
                }
                bracket => is_in_command = bracket == "[",
            }
        }
        self.push(" ", &text[start..]);
    }

    /// The game, with its result and the empty line that parts it from the next.
    pub fn finish(mut self) -> String {
        self.annotate(usize::MAX);
        self.push(" ", self.score.name());
        format!("{}\n{}\n\n", self.tags, self.moves)
    }
}
