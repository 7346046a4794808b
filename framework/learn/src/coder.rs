//! A game's encoding, joined from the blocks that a user names.

use bluffkit_core::game::{Encoding, Layout, Perspective};
use bluffkit_core::parts::Options;
use bluffkit_core::text::suggest;
use bluffkit_core::{Action, Broken, PartError, Ruleset};
use serde::{Deserialize, Serialize};

/// What a model was trained for. It opens only where the game has these very blocks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    game: String,
    /// Each block's name and version, and how many inputs and keys it has.
    blocks: Vec<(String, [u16; 3])>,
}

/// Encodes views by some of a game's blocks, whose inputs and keys it numbers one after another.
#[derive(Clone)]
pub struct Coder {
    game: String,
    blocks: Vec<Block>,
    legal: Vec<Action>,
    options: Vec<Action>,
    joined: Encoding,
}

#[derive(Clone)]
struct Block {
    index: usize,
    layout: std::sync::Arc<Layout>,
    /// The numbers of its first input and key.
    first: [u16; 2],
    encoding: Encoding,
}

fn sizes(layout: &Layout) -> [u16; 3] {
    [layout.version, layout.inputs.len() as u16, layout.keys.len() as u16]
}

impl Coder {
    /// What to say of an option named `encoding`.
    pub const ABOUT: &str = "the blocks of the game's encoding, such as \"window7 quadrants\"";

    /// The blocks with these names, or the usual ones if there are none; or why they cannot be had.
    pub fn new(game: &Ruleset, names: &[&str]) -> Result<Coder, String> {
        let layouts = game.aids().layouts;
        if layouts.is_empty() {
            return Err(format!("`{}` has no encoding for learners", game.id()));
        }
        let usual = layouts.iter().filter(|layout| layout.usual && names.is_empty());
        let (mut blocks, mut next) = (Vec::<Block>::new(), [0usize; 2]);
        for name in names.iter().copied().chain(usual.map(|layout| layout.name.as_str())) {
            let Some(index) = layouts.iter().position(|layout| layout.name == name) else {
                let hint = suggest(name, layouts.iter().map(|layout| layout.name.as_str()));
                return Err(format!("`{}` has no block `{name}`; {hint}", game.id()));
            };
            if blocks.iter().any(|block| block.index == index) {
                return Err(format!("`{name}` is named twice"));
            }
            let (layout, first) = (layouts[index].clone(), next.map(|count| count as u16));
            next = [next[0] + layout.inputs.len(), next[1] + layout.keys.len()];
            blocks.push(Block {
                index,
                layout: layout.into(),
                first,
                encoding: Encoding::default(),
            });
        }
        if next[1] == 0 {
            let keyed = layouts.iter().find(|layout| !layout.keys.is_empty());
            let hint = keyed.map(|layout| format!("; add one such as `{}`", layout.name));
            return Err(format!("no block describes the actions{}", hint.unwrap_or_default()));
        } else if next.iter().any(|&count| count >= u16::MAX.into()) {
            return Err("the blocks have more than 65,534 inputs or keys".into());
        }
        let (legal, options, joined) = Default::default();
        Ok(Coder { game: game.id().into(), blocks, legal, options, joined })
    }

    /// The blocks that the option `encoding` names, apart by spaces or commas, or the usual ones if it is `None`.
    pub fn read(game: &Ruleset, options: &Options) -> Result<Coder, PartError> {
        let text = options.get::<Option<String>>("encoding")?;
        let names = text.iter().flat_map(|text| text.split([' ', ',', '+']));
        let names = Vec::from_iter(names.filter(|name| !name.is_empty()));
        Coder::new(game, &names).map_err(|cause| match text {
            Some(_) => options.refuse("encoding", cause),
            None => options.unfit(cause),
        })
    }

    /// The blocks that a model was trained for, or why they are not this game's.
    pub fn signed(game: &Ruleset, signature: &Signature) -> Result<Coder, String> {
        if signature.game != game.id() {
            return Err(format!("it was trained for `{}`, not `{}`", signature.game, game.id()));
        }
        let names = Vec::from_iter(signature.blocks.iter().map(|(name, _)| name.as_str()));
        let coder = Coder::new(game, &names)?;
        match coder.signature() == *signature {
            true => Ok(coder),
            false => Err("it was trained for another shape of this game's encoding".into()),
        }
    }

    /// What a model that is trained with it should keep.
    pub fn signature(&self) -> Signature {
        let blocks = self.layouts().map(|layout| (layout.name.clone(), sizes(layout))).collect();
        Signature { game: self.game.clone(), blocks }
    }

    /// Its blocks, in order.
    pub fn layouts(&self) -> impl Iterator<Item = &Layout> {
        self.blocks.iter().map(|block| &*block.layout)
    }

    /// How many inputs there are.
    pub fn inputs(&self) -> usize {
        self.layouts().map(|layout| layout.inputs.len()).sum()
    }

    /// How many keys there are.
    pub fn keys(&self) -> usize {
        self.layouts().map(|layout| layout.keys.len()).sum()
    }

    /// The keys that count the seat's pieces and the enemy's, if a block has them.
    pub fn counts(&self) -> Option<[u16; 2]> {
        self.blocks
            .iter()
            .find_map(|block| Some(block.layout.counts?.map(|key| block.first[1] + key)))
    }

    /// Encodes a view on its seat's turn, and returns the *options* with their encoding.
    ///
    /// Those are the legal actions that are their own [effect]. Without `masks`
    /// the others are options too, if they have keys.
    ///
    /// [effect]: bluffkit_core::game::facets::learning::ViewLearning::effect
    pub fn encode(&mut self, view: &dyn Perspective, masks: bool) -> (&[Action], &Encoding) {
        let Coder { game, blocks, legal, options, joined } = self;
        view.legal(legal);
        let is_plain = |action| view.effect(action) == Some(action);
        if masks && legal.iter().any(|&action| is_plain(action)) {
            legal.retain(|&action| is_plain(action));
        }
        joined.clear();
        let within = |index: u16, names: &[String], layout: &Layout| {
            if usize::from(index) >= names.len() {
                let cause = format!("its block `{}` has no entry {index}", layout.name);
                Broken { part: game.clone(), cause }.raise()
            }
            index
        };
        for Block { index, layout, first, encoding } in blocks.iter_mut() {
            view.encode(*index, legal, encoding);
            for &(input, value) in encoding.inputs() {
                joined.input(first[0] + within(input, &layout.inputs, layout), value);
            }
        }
        options.clear();
        for (place, &action) in legal.iter().enumerate() {
            if masks
                || blocks.iter().any(|block| !block.encoding.keys(place).is_empty())
                || is_plain(action)
            {
                for Block { layout, first, encoding, .. } in blocks.iter() {
                    for &(key, value) in encoding.keys(place) {
                        joined.key(first[1] + within(key, &layout.keys, layout), value);
                    }
                }
                joined.action(&[]);
                options.push(action);
            }
        }
        (options, joined)
    }
}
