//! The terms of play: the cube, the length of the match and the optional rules.

pub(crate) const HIGHEST_CUBE: u8 = 64;
pub(crate) const LONGEST_MATCH: u16 = 64;

/// What is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    /// 1, if there is no cube.
    pub(crate) highest_cube: u8,
    /// The points that win the match, unless it is a single game.
    pub(crate) length: Option<u16>,
    /// Whether a gammon counts only once the cube has been turned.
    pub(crate) jacoby: bool,
    /// Whether a double may be answered with another at once.
    pub(crate) beavers: bool,
    pub(crate) no_crawford: bool,
    /// Whether a seat may double though any win would give it the match.
    pub(crate) dead_cube: bool,
    /// Whether a record may say that a game was given up.
    pub(crate) conceding: bool,
}

impl Terms {
    pub(crate) const PLAIN: Terms = Terms {
        highest_cube: 1,
        length: None,
        jacoby: false,
        beavers: false,
        no_crawford: false,
        dead_cube: false,
        conceding: false,
    };

    pub(crate) fn is_at_match_point(self, score: [u16; 2]) -> bool {
        self.length == Some(score[0].max(score[1]) + 1)
    }

    /// The payoff of winning so many points in a single game. The most that can be won pays 1.
    pub(crate) fn payoff(self, points: f32) -> f32 {
        0.5 + points / (6.0 * f32::from(self.highest_cube))
    }
}
