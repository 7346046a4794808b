//! What is played for: the stacks, the forced bets and the length of the game.

use bluffkit_core::parts::{GamePart, Options};
use bluffkit_core::{PartError, Seat};

use crate::group::Group;

/// A number of chips.
pub type Chips = u32;
/// An amount for each seat. Those that the table lacks have 0.
pub(crate) type BySeat = [Chips; MOST_SEATS];

pub(crate) const MOST_SEATS: usize = 9;
/// The largest starting stack. Four times the chips of a full table still fit in [`Chips`].
pub(crate) const MOST_CHIPS: Chips = 100_000_000;
const MOST_HANDS: u16 = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub(crate) seats: usize,
    pub(crate) hands: u16,
    pub(crate) is_limit: bool,
    pub(crate) small_blind: Chips,
    /// It is also the least bet.
    pub(crate) big_blind: Chips,
    pub(crate) ante: Chips,
    pub(crate) stacks: BySeat,
    /// Whether a big blind that is all in for less must be called in full.
    pub(crate) full_calls: bool,
    /// The live forced bets of the first hand, if they are not the two blinds.
    pub(crate) posts: Option<Posts>,
    /// Chips that go in the first hand's main pot, and count towards no bet.
    pub(crate) dead: BySeat,
    /// The seats that give up their cards at a showdown.
    pub(crate) mucked: Group,
}

/// Blinds, straddles and newcomers' posts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Posts {
    pub(crate) bets: BySeat,
    /// The big blind or the last straddle, on whose left the betting opens.
    pub(crate) last: Seat,
}

pub(crate) fn declare(part: GamePart) -> GamePart {
    part.option("seats", "6", "how many play, from 2 to 9")
        .option("hands", "10", "how many hands are dealt, unless one seat wins every chip")
        .option("limit", "false", "fixed bets of one big blind, and of two from the turn")
        .option("blinds", "(1, 2)", "the small and the big blind")
        .option("ante", "0", "what each seat puts in before a hand")
        .option("stack", "200", "each seat's chips")
        .option("stacks", "[]", "the chips by seat, in place of `seats` and `stack`")
        .option("full_calls", "false", "a big blind that is all in for less is called in full")
        .option("posts", "[]", "for `import`: the first hand's blinds and straddles, by seat")
        .option("last_post", "1", "for `import`: the seat on whose left the betting then opens")
        .option("dead", "[]", "for `import`: dead chips in the first hand's pot, by seat")
        .option("mucked", "[]", "for `import`: the seats that give up at a showdown")
        .offer_numbers("seats", "Players", 2..=9)
        .offer_numbers("hands", "Hands", [1, 5, 10, 25, 50])
        .offer("limit", "Betting", &[("false", "No limit"), ("true", "Fixed limit")])
        .offer_numbers("stack", "Chips each", [50, 100, 200, 400])
}

impl Terms {
    pub(crate) fn from_options(options: &Options) -> Result<Terms, PartError> {
        let mut given: Vec<Chips> = options.get("stacks")?;
        if given.is_empty() {
            let stack = options.within("stack", 1..=MOST_CHIPS)?;
            given = vec![stack; options.within("seats", 2..=MOST_SEATS)?];
        }
        let seats = given.len();
        let is_stack = |stack: &Chips| (1..=MOST_CHIPS).contains(stack);
        if !(2..=MOST_SEATS).contains(&seats) || !given.iter().all(is_stack) {
            let cause = format!("give 2 to {MOST_SEATS} stacks, each of 1 to {MOST_CHIPS} chips");
            return Err(options.refuse("stacks", cause));
        }
        let (small_blind, big_blind): (Chips, Chips) = options.get("blinds")?;
        if small_blind > big_blind || !is_stack(&big_blind) {
            let cause = format!("give the small blind, and then a big one of 1 to {MOST_CHIPS}");
            return Err(options.refuse("blinds", cause));
        }
        let amounts = |name| match options.get::<Vec<Chips>>(name)? {
            amounts if amounts.is_empty() => Ok(None),
            amounts if amounts.len() == seats => Ok(Some(by_seat(&amounts))),
            _ => Err(options.refuse(name, format!("give an amount for each of {seats} seats"))),
        };
        let last = Seat(options.within("last_post", 0..=seats as u8 - 1)?);
        let mucked: Vec<u32> = options.get("mucked")?;
        if mucked.iter().any(|&seat| seat as usize >= seats) {
            return Err(options.refuse("mucked", format!("give seats from 0 to {}", seats - 1)));
        }
        Ok(Terms {
            seats,
            hands: options.within("hands", 1..=MOST_HANDS)?,
            is_limit: options.get("limit")?,
            small_blind,
            big_blind,
            ante: options.within("ante", 0..=MOST_CHIPS)?,
            stacks: by_seat(&given),
            full_calls: options.get("full_calls")?,
            posts: amounts("posts")?.map(|bets| Posts { bets, last }),
            dead: amounts("dead")?.unwrap_or_default(),
            mucked: mucked.into_iter().map(|seat| Seat(seat as u8)).collect(),
        })
    }

    /// Whether two play no limit with the usual blinds and stacks, for any number of hands.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn are_usual_for_two(&self) -> bool {
        let is_imported =
            self.posts.is_some() || self.dead != BySeat::default() || self.mucked.len() > 0;
        (self.seats, self.small_blind, self.big_blind, self.ante) == (2, 1, 2, 0)
            && self.stacks[..2] == [200; 2]
            && !self.is_limit
            && !is_imported
    }

    /// Every option, as RON text by name.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn options(&self) -> Vec<(String, String)> {
        let listed = |amounts: Option<BySeat>| {
            amounts.map_or("[]".into(), |amounts| format!("{:?}", &amounts[..self.seats]))
        };
        let is_even = self.stacks[..self.seats].iter().all(|&stack| stack == self.stacks[0]);
        let options = [
            ("seats", self.seats.to_string()),
            ("hands", self.hands.to_string()),
            ("limit", self.is_limit.to_string()),
            ("blinds", format!("({}, {})", self.small_blind, self.big_blind)),
            ("ante", self.ante.to_string()),
            ("stack", self.stacks[0].to_string()),
            ("stacks", listed(Some(self.stacks).filter(|_| !is_even))),
            ("full_calls", self.full_calls.to_string()),
            ("posts", listed(self.posts.map(|posts| posts.bets))),
            ("last_post", self.posts.map_or(1, |posts| posts.last.0).to_string()),
            ("dead", listed(Some(self.dead).filter(|dead| *dead != BySeat::default()))),
            ("mucked", format!("{:?}", Vec::from_iter(self.mucked.map(|seat| seat.0)))),
        ];
        options.map(|(name, value)| (name.into(), value)).into()
    }

    /// The two blinds of a hand that these seats are dealt. With two, the button has the small one.
    #[inline]
    pub(crate) fn blinds(&self, dealt: Group, button: Seat) -> Posts {
        let after = |seat| dealt.after(seat).unwrap_or(seat);
        let small = if dealt.len() == 2 { button } else { after(button) };
        let (mut bets, last) = (BySeat::default(), after(small));
        (bets[small.index()], bets[last.index()]) = (self.small_blind, self.big_blind);
        Posts { bets, last }
    }

    /// The most that any seat can lose, and the most that any can win.
    pub(crate) fn extremes(&self) -> (Chips, Chips) {
        let stacks = self.stacks[..self.seats].iter();
        let (least, most) = (stacks.clone().min(), stacks.clone().max());
        (*most.unwrap_or(&0), stacks.sum::<Chips>() - least.unwrap_or(&0))
    }
}

pub(crate) fn by_seat(amounts: &[Chips]) -> BySeat {
    std::array::from_fn(|seat| amounts.get(seat).copied().unwrap_or(0))
}
