//! The men's pictures. In text White has capitals and a hollow foot, Black small letters and a solid
//! one, and a guess a question mark.

use bluffkit_core::scene::{Art, Tone};

use crate::chess::{Role, Roles, Side};
use crate::umpire::CapturedKind;

/// The order in which a player lists them.
pub(super) const BY_RANK: [Role; 6] =
    [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
/// The marker for a man of any kind.
const ANY_MAN: &str = "man";
const TAKEN_PIECE: &str = "taken-piece";
const TAKEN_MAN: &str = "taken-man";

/// The name of the picture for a man.
pub(super) fn man(side: Side, role: Role) -> String {
    format!("{}-{}", side.name().to_ascii_lowercase(), role.name())
}

/// The same for a captured man of which the umpire said only this.
pub(super) fn captured_kind(side: Side, captured_kind: CapturedKind) -> String {
    match captured_kind {
        CapturedKind::Pawn => man(side, Role::Pawn),
        CapturedKind::Piece => TAKEN_PIECE.into(),
        CapturedKind::Man => TAKEN_MAN.into(),
    }
}

/// A marker for each kind of man that is hidden, and one for any of them.
pub(super) fn markers(hidden: Roles) -> Vec<String> {
    let kinds = BY_RANK.into_iter().filter(|&role| hidden.has(role)).map(Role::name);
    kinds.chain((hidden.iter().count() > 1).then_some(ANY_MAN)).map(String::from).collect()
}

pub(super) fn all() -> Vec<Art> {
    let mut all = Vec::new();
    for role in BY_RANK {
        let (figure, name) = (Figure::of(role), role.name());
        let (capital, small) = (role.letter(), role.letter().to_ascii_lowercase());
        for (side, letter, tone, paint) in
            [(Side::White, capital, Tone::White, IVORY), (Side::Black, small, Tone::Blue, EBONY)]
        {
            let pictures = figure.pictures(side, letter);
            let pictures = pictures.each_ref().map(String::as_str);
            let art =
                Art::new(&man(side, role), &format!("{} {name}", side.name()), tone, &pictures);
            all.push(art.with_svg(figure.drawing(paint)));
        }
        let guess =
            Art::new(name, &format!("a guessed {name}"), Tone::Yellow, &[&format!("{small}?")]);
        all.push(guess.with_svg(figure.drawing(PENCIL)));
    }
    let unknown = |name, description, tone, glyph, paint| {
        Art::new(name, description, tone, &[glyph]).with_svg(drawing(paint, DISC, QUERY))
    };
    all.extend([
        unknown(ANY_MAN, "a guessed man", Tone::Yellow, "??", PENCIL),
        unknown(TAKEN_PIECE, "some piece", Tone::White, "*", SLATE),
        unknown(TAKEN_MAN, "some man", Tone::White, "x", SLATE),
    ]);
    all
}

/// The fill, the outline, and the lines within.
type Paint = [&'static str; 3];

const IVORY: Paint = ["#fffaf0", "#2a2438", "#2a2438"];
const EBONY: Paint = ["#383150", "#120f1c", "#cfc8e6"];
const SLATE: Paint = ["#8d87a3", "#2a2438", "#fff"];
const PENCIL: Paint = ["#ffd45e", "#6b4a00", "#6b4a00"];

const FOOT: &str = "M24 90v-7q0-5 6-6h40q6 1 6 6v7z";
const DISC: &str = "M50 18a33 33 0 1 0 .1 0z";
const QUERY: &str = "M39 42a11 11 0 1 1 17 9q-6 3-6 9M50 70v1";

fn drawing(paint @ [fill, outline, within]: Paint, body: &str, lines: &str) -> String {
    let dashes = if paint == PENCIL { r#" stroke-dasharray="5 7" fill-opacity=".7""# } else { "" };
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" stroke-width="4" stroke-linecap="round" stroke-linejoin="round"><path d="{body}" fill="{fill}" stroke="{outline}"{dashes}/><path d="{lines}" fill="none" stroke="{within}"/></svg>"#
    )
}

/// How one kind of man is drawn.
struct Figure {
    /// Pictures of two, three and four lines, with `@` for its letter and `#` for its foot.
    texts: [&'static str; 3],
    /// SVG paths: its outline above the foot, and the lines within.
    body: &'static str,
    lines: &'static str,
}

impl Figure {
    fn of(role: Role) -> Figure {
        match role {
            Role::King => Figure {
                texts: [" + \n(@)", " _+_ \n )@( \n(###)", "  _+_  \n (   ) \n  )@(  \n(#####)"],
                body: "M31 77Q12 50 23 40q12-9 23 4V27h-8v-8h8v-9h8v9h8v8h-8v17q11-13 23-4 11 10-8 37z",
                lines: "M50 49v17M33 67h34",
            },
            Role::Queen => Figure {
                texts: [
                    "\\|/\n(@)",
                    "\\\\|//\n )@( \n(###)",
                    " o o o \n \\\\|// \n  )@(  \n(#####)",
                ],
                body: "M31 77L18 35a5 5 0 1 1 3-1l14 17 0-26a5 5 0 1 1 3-1l12 24 12-24a5 5 0 1 1 3 1l0 26 14-17a5 5 0 1 1 3 1L69 77z",
                lines: "M34 67h32",
            },
            Role::Rook => Figure {
                texts: ["└┴┘\n(@)", "└┴┴┴┘\n │@│ \n(###)", " ┌┐┬┌┐ \n └┐ ┌┘ \n  │@│  \n(#####)"],
                body: "M31 77l4-36-7-6V15h10v8h7v-8h10v8h7v-8h10v20l-7 6 4 36z",
                lines: "M39 40h22M38 68h24",
            },
            Role::Bishop => Figure {
                texts: [" ^ \n(@)", " (/) \n )@( \n(###)", "   o   \n  (/)  \n  )@(  \n(#####)"],
                body: "M35 77q7-7 7-15-11-5-11-17 0-13 15-24a6 6 0 1 1 8 0q15 11 15 24 0 12-11 17 0 8 7 15z",
                lines: "M56 34l-8 13M45 62h10",
            },
            Role::Knight => Figure {
                texts: [
                    "<^\\\n(@)",
                    " /o\\ \n(_@ )\n(###)",
                    "  /\\_  \n /o  \\ \n(_/@  )\n(#####)",
                ],
                body: "M31 77q0-14 17-29-7 1-12 4l-7 6q-9 0-11-9l15-23 2-13 9 7 5-8 4 9q22 8 19 56z",
                lines: "M38 33v1M56 32q9 11 8 35",
            },
            Role::Pawn => Figure {
                texts: [" . \n(@)", "  _  \n (@) \n /#\\ ", "       \n   _   \n  (@)  \n /###\\ "],
                body: "M34 77q10-10 10-22h-6v-6h5a13 13 0 1 1 14 0h5v6h-6q0 12 10 22z",
                lines: "",
            },
        }
    }

    fn pictures(&self, side: Side, letter: char) -> [String; 4] {
        let letter = letter.to_string();
        let [small, middle, large] = self.texts.map(|text| {
            let text = match side {
                Side::White => text.replace('#', "_"),
                Side::Black => text.replace('#', "█"),
            };
            text.replace('@', &letter)
        });
        let small =
            if side == Side::Black { small.replace('(', "▐").replace(')', "▌") } else { small };
        [letter, small, middle, large]
    }

    fn drawing(&self, paint: Paint) -> String {
        drawing(paint, &[self.body, FOOT].concat(), self.lines)
    }
}
