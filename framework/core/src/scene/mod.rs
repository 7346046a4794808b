//! What a seat sees, as plain data. Front ends draw scenes and hold no game's rules.

mod text;
mod zones;

use serde::{Deserialize, Serialize};
pub use zones::{Arrangement, Item, Zone};

use crate::{Action, Seat};

/// One thing that a person chose on the way to an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pick {
    /// A [`Place`], by its index in [`Scene::places`].
    Place(u16),
    /// A [`Button`], by its id.
    Button(u16),
}

/// A game's answer to the picks made so far. With no picks it is always a scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Answer {
    /// More must be picked; this is how things look meanwhile.
    Show(Box<Scene>),
    /// The picks make up this action.
    Play(Action),
    /// The last pick is not allowed, for this reason. The front end takes it back.
    Illegal(String),
}

impl Answer {
    /// The scene, if that is the answer.
    pub fn into_scene(self) -> Option<Scene> {
        match self {
            Answer::Show(scene) => Some(*scene),
            _ => None,
        }
    }
}

impl From<Scene> for Answer {
    fn from(scene: Scene) -> Answer {
        Answer::Show(Box::new(scene))
    }
}

/// One seat's picture of the game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Scene {
    /// The name of each column of the board, from the left.
    pub columns: Vec<String>,
    /// The name of each row, from the top.
    pub rows: Vec<String>,
    /// The places on the board, and in the zones.
    pub places: Vec<Place>,
    /// The hands, piles and rows round the board, or in place of one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub zones: Vec<Zone>,
    /// The seat whose zones are nearest to the person who looks. With none it is the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub viewer: Option<Seat>,
    /// The titles of the trays beside the board, such as one for captured pieces.
    pub trays: Vec<String>,
    /// The pieces, on the board or in trays.
    pub tokens: Vec<Token>,
    /// What can be pressed.
    pub buttons: Vec<Button>,
    /// What to do now.
    pub status: String,
    /// What to bear in mind meanwhile, such as the tries that were refused. It may run to a few lines.
    pub reminder: String,
    /// How the game ended, if it has. Left empty, the front end says who won.
    pub verdict: String,
    /// Which of the game's [tips](crate::game::Info::guide) fits this position, as an index.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tip: Option<u8>,
    /// An example of what can be typed now.
    pub typing: String,
    /// Whether the board is a maze: small cells without names, and a wall wherever there is no place.
    /// A dark place is then one that is out of sight.
    pub walled: bool,
    /// Whether a real-time game should stand still until the person acts, as after a lost life.
    pub waits: bool,
}

impl Scene {
    /// The tokens at a spot, in order.
    pub fn tokens_at(&self, spot: Spot) -> impl DoubleEndedIterator<Item = &Token> {
        self.tokens.iter().filter(move |token| token.spot == spot)
    }

    /// An empty chequered board, named as in chess. Its places run from `a1`, at the bottom left,
    /// along each row in turn.
    pub fn grid(columns: u8, rows: u8) -> Scene {
        let letter = |x: u8| char::from(b'a' + x % 26);
        let place = |x: u8, y: u8| Place {
            dark: x % 2 == y % 2,
            ..Place::new(format!("{}{}", letter(x), y + 1), x.into(), (rows - 1 - y).into())
        };
        Scene {
            columns: (0..columns).map(|x| letter(x).into()).collect(),
            rows: (1..=rows).rev().map(|y| y.to_string()).collect(),
            places: (0..rows).flat_map(|y| (0..columns).map(move |x| place(x, y))).collect(),
            ..Scene::default()
        }
    }
}

/// A square, point or cell of the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// What it is called.
    pub name: String,
    /// Its column, from the left.
    pub x: u16,
    /// Its row, from the top.
    pub y: u16,
    /// Whether it has the darker of the board's two shades.
    pub dark: bool,
    /// A word written on it, such as "exit".
    pub caption: String,
    /// Why it stands out, if it does.
    pub mark: Option<Mark>,
    /// Whether picking it leads somewhere.
    pub open: bool,
    /// Set if it holds any number of tokens, one beyond another.
    #[serde(default)]
    pub pile: Option<Pile>,
    /// Whether it is only cloth or, if dark, frame. Tokens may lie there, but the cursor passes it by.
    #[serde(default)]
    pub blank: bool,
    /// The [zone](Scene::zones) that it is in, if it is not on the board. It then has no column or row.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub zone: Option<u16>,
}

/// A place that is several rows long, like a backgammon point. Its caption has the row at its foot, and
/// its tokens follow in the scene's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pile {
    /// How many rows it covers, downwards from the place's own. At least 2.
    pub rows: u16,
    /// Whether its foot is at the top.
    pub hangs: bool,
    /// Whether it is a triangle on the cloth, and not a part of the frame.
    pub pointed: bool,
}

impl Pile {
    /// How many tokens fit side by side.
    pub fn room(self) -> u16 {
        self.rows.saturating_sub(1)
    }

    /// How far below the place's own row is the one so many from its foot, or else its last.
    pub fn row(self, from_foot: u16) -> u16 {
        if self.hangs { from_foot.min(self.room()) } else { self.room().saturating_sub(from_foot) }
    }
}

impl Place {
    /// A plain place.
    pub fn new(name: impl Into<String>, x: u16, y: u16) -> Place {
        let (name, caption) = (name.into(), String::new());
        Place {
            name,
            x,
            y,
            dark: false,
            caption,
            mark: None,
            open: false,
            pile: None,
            blank: false,
            zone: None,
        }
    }
}

/// Why a place stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mark {
    /// The last move began here.
    From,
    /// The last move ended here.
    To,
    /// The person has picked it.
    Selected,
    /// What is selected can go here.
    Target,
    /// A try to go here was refused.
    Refused,
    /// Something has just been captured here.
    Capture,
    /// What stands here is under attack, like a king in check.
    Danger,
}

/// A person's private note on an empty place. No game, agent, record or other device learns of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marker {
    /// Whose it is.
    pub seat: Seat,
    /// Where it lies, as an index into [`Scene::places`].
    pub place: u16,
    /// What it shows, as an index into [`Info::markers`](crate::game::Info::markers).
    pub kind: u16,
}

/// Where a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Spot {
    /// On a place, by its index in [`Scene::places`].
    Place(u16),
    /// In a tray, by its index in [`Scene::trays`].
    Tray(u16),
}

/// A piece, card or die.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Token {
    /// The same from scene to scene, so that its moves can be animated.
    pub id: u32,
    /// Where it is.
    pub spot: Spot,
    /// The name of its [`Art`].
    pub art: String,
    /// The hidden object that it stands for, as owner and object id, so that beliefs can be
    /// shown on it.
    pub object: Option<(Seat, u16)>,
}

impl Token {
    /// A token that stands for no hidden object.
    pub fn new(id: u32, spot: Spot, art: impl Into<String>) -> Token {
        Token { id, spot, art: art.into(), object: None }
    }
}

/// A choice that is not a place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Button {
    /// What [`Pick::Button`] carries.
    pub id: u16,
    /// What it says.
    pub label: String,
    /// Whether most turns pass it by, so that the cursor should stay on the board when it appears.
    #[serde(default)]
    pub aside: bool,
    /// In a real-time game, the key or swipe that presses it: `up`, `down`, `left` or `right`.
    #[serde(default)]
    pub key: String,
    /// Set if it is a control for an amount, such as a bid. It then stands for a run of ids from its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amounts: Option<Amounts>,
}

/// Evenly spaced amounts to choose from. The nth of them is picked by its [`Button`]'s id plus n.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amounts {
    /// The first.
    pub least: i64,
    /// How much more each is than the one before.
    pub step: i64,
    /// How many there are.
    pub count: u16,
}

impl Amounts {
    /// The amount with this place among them.
    pub fn nth(self, place: u16) -> i64 {
        self.least.saturating_add(self.step.saturating_mul(place.into()))
    }
}

impl Button {
    /// A button.
    pub fn new(id: u16, label: impl Into<String>) -> Button {
        Button { id, label: label.into(), aside: false, key: String::new(), amounts: None }
    }

    /// A control for an amount. Its label, such as "Raise to", is shown before the number.
    pub fn amount(first_id: u16, label: impl Into<String>, amounts: Amounts) -> Button {
        Button { amounts: Some(amounts), ..Button::new(first_id, label) }
    }

    /// How many picks it stands for.
    pub fn count(&self) -> u16 {
        self.amounts.map_or(1, |amounts| amounts.count)
    }

    /// A button that the cursor is not taken to.
    pub fn aside(id: u16, label: impl Into<String>) -> Button {
        Button { aside: true, ..Button::new(id, label) }
    }
}

/// How one kind of token looks. Kinds must differ in shape, not only in colour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Art {
    /// What tokens call it.
    pub name: String,
    /// What it is, in words.
    pub description: String,
    /// Its colour.
    pub tone: Tone,
    /// Text pictures from the smallest up, each a list of lines. The first is a single short line.
    pub pictures: Vec<Vec<String>>,
    /// An SVG document, square or in the shape of a card, for screens that can show one. Without it they draw the smallest picture.
    #[serde(default)]
    pub svg: String,
}

impl Art {
    /// Art with these pictures, whose lines are separated by `\n`.
    pub fn new(name: &str, description: &str, tone: Tone, pictures: &[&str]) -> Art {
        let lines = |picture: &&str| picture.lines().map(String::from).collect();
        let pictures = pictures.iter().map(lines).collect();
        Art {
            name: name.into(),
            description: description.into(),
            tone,
            pictures,
            svg: String::new(),
        }
    }

    /// The same art with a drawing.
    pub fn with_svg(self, svg: impl Into<String>) -> Art {
        Art { svg: svg.into(), ..self }
    }

    /// The smallest picture.
    pub fn glyph(&self) -> &str {
        self.pictures.first().and_then(|lines| lines.first()).map_or("?", String::as_str)
    }

    /// The first character of that, by which a marker is chosen.
    pub fn initial(&self) -> &str {
        self.glyph().split_inclusive(|_| true).next().unwrap_or_default()
    }
}

/// A colour family. Each front end chooses the exact shade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "colours name themselves")]
pub enum Tone {
    White,
    Blue,
    Red,
    Green,
    Yellow,
}
