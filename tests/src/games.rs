//! The texts that describe games: records, notations, rules and servers' messages.

use std::sync::LazyLock;

use bluffkit_core::game::Perspective;
use bluffkit_core::records::{Header, Player, Record, RecordId, archive};
use bluffkit_core::{Broken, Mover, Ruleset, Seat, Seed, Spec, Turn};
use bluffkit_gdl::protocol::{Follower, Request};
use bluffkit_ghosts::server::{self, Client};
use bluffkit_ghosts::{Ghosts, Puzzle};

use crate::{Property, REGISTRY, as_text, files, frozen_records, game, texts};

const SHEET: &str = include_str!("../../examples/sheets/four.kif");
const HIDING_SHEET: &str = include_str!("../../examples/sheets/doors.kif");
const PUZZLE_SHEET: &str = include_str!("../../examples/sheets/lamps.kif");
const INFIX_SHEET: &str = include_str!("../../games/gdl/tests/sheets/infix-1.hrf");
const NEGATING_SHEET: &str = include_str!("../../games/gdl/tests/sheets/goal-otherwise-1.kif");

/// Plays some random steps, and returns each seat's view, which has been drawn after every one.
pub(crate) fn play(game: &Ruleset, steps: usize) -> Vec<Box<dyn Perspective>> {
    let (mut world, mut rng) = (game.start(), Seed(1).rng());
    let mut views = Vec::from_iter((0..game.seats()).map(|seat| game.view(Seat(seat as u8))));
    for _ in 0..steps {
        let by = match world.turn() {
            Turn::Seats(mut seats) => Mover::Seat(seats.next().unwrap()),
            Turn::Chance => Mover::Chance,
            Turn::Over => break,
        };
        let action = world.random_action(by, &mut rng);
        world.apply(by, action, &mut |seat, percept| views[seat.index()].observe(percept).unwrap());
        views.iter().for_each(|view| drop(view.scene(&[])));
    }
    views
}

pub(crate) const RECORDS: Property = Property {
    name: "records_read_back",
    check: |bytes| {
        as_text(bytes, |text| {
            archive::read(text).ok()?.iter().try_for_each(|entry| {
                let record = entry.record().ok()?;
                let written = archive::write(std::slice::from_ref(&record));
                assert_eq!(archive::read(&written).unwrap()[0].record().unwrap(), record);
                let verified = Broken::catch(|| record.verify(&record.header.ruleset(&REGISTRY)?));
                verified.ok()?.map(drop).map_err(|error| entry.locate(&error)).ok()
            })
        })
    },
    samples: || {
        frozen_records("records.ron")
            .into_iter()
            .map(|record| archive::write(&[record]).into())
            .collect()
    },
};

pub(crate) const POSITIONS: Property = Property {
    name: "positions_can_be_played_from",
    check: |bytes| {
        as_text(bytes, |text| {
            let from =
                |name| REGISTRY.game(&Spec::named(name).with("position", format!("{text:?}")));
            let games = ["kriegspiel", "checkers", "backgammon"].into_iter().flat_map(from);
            games.map(|game| drop(play(&game, 30))).last()
        })
    },
    samples: || {
        texts(&[
            "r3k2r/pp4P1/8/3pP3/8/5N2/1p3PBQ/R3K2R w KQkq d6 0 30",
            "B:W18,24,27,28,K10,K15:B12,16,20,K22,K25,K29",
            "4HPwATDgc/ABMA",
            "XGID=-a-B--E-B-a-dDB--b-bcb----:1:1:-1:63:0:1:0:5:10",
        ])
    },
};

/// Whatever a game imports either replays or is refused, and is exported as the same moves.
fn imports(usual: &Ruleset, bytes: &[u8]) -> bool {
    as_text(bytes, |text| {
        let all = Some(usual.import(text)).filter(|all| !all.is_empty())?;
        all.into_iter().try_for_each(|log| {
            let log = log.ok()?;
            let options = log.options.iter();
            let spec =
                options.fold(usual.spec().clone(), |spec, (name, value)| spec.with(name, value));
            let game = REGISTRY.game(&spec).ok()?;
            let header = Header::new(
                RecordId::from_bytes(b""),
                &game,
                vec![Player::named("a"); game.seats()],
            );
            Record::transcribe(header, &game, &log).ok()?.verify(&game).unwrap();
            if let Some(written) = game.export(&log) {
                assert_eq!(usual.import(&written).remove(0).unwrap().history, log.history);
            }
            Some(())
        })
    })
}

pub(crate) const LOGS: Property = Property {
    name: "geister_logs_replay",
    check: |bytes| imports(&game("ghosts"), bytes),
    samples: || files(&["ghosts.log"]),
};

pub(crate) const PGN: Property = Property {
    name: "pgn_replays",
    check: |bytes| imports(&game("kriegspiel"), bytes),
    samples: || {
        let typed = "[Variant \"Kriegspiel (Berkeley)\"]\n1. e4 {(:)} e5 {(:)} 2. Bc4 {(:e5,exd5)} \
                     Nc6 {(:)} 3. Qh5 {(:)} Nf6 {(:f6, f5)} 4. Qxf7# {(Xf7,CS:)} 1-0";
        [files(&["games.pgn"]), texts(&[typed])].concat()
    },
};

pub(crate) const PDN: Property = Property {
    name: "pdn_replays",
    check: |bytes| imports(&game("checkers"), bytes),
    samples: || {
        let typed =
            "1.11-15! {Corner} 22-18 (1... 23-19 (1... 24-20) 2. 8-11) 2.15-22 $1 25:18?! 2-0";
        [files(&["games.pdn"]), texts(&[typed])].concat()
    },
};

pub(crate) const MATCHES: Property = Property {
    name: "backgammon_matches_replay",
    check: |bytes| imports(&game("backgammon"), bytes),
    samples: || {
        texts(&[
            "3 point match\nGame 1\nann : 0    bob : 0\n 1) 31: 8/5 6/5    Doubles => 2\n \
             2) Takes    64: 24/14\n      Wins 2 points\nGame 2\nann : 2    bob : 0\n",
            "(;GM[6]PW[ann]PB[bob]RU[Jacoby]RE[W+8R];B[31qtst];W[double];B[double];W[take];W[64xrrn])",
        ])
    },
};

pub(crate) const HANDS: Property = Property {
    name: "poker_hands_replay",
    check: |bytes| imports(&game("holdem"), bytes),
    samples: || {
        texts(&[
            include_str!("../../games/holdem/tests/holdem/samples/pokerstars.txt"),
            include_str!("../../games/holdem/tests/holdem/samples/hands.phhs"),
        ])
    },
};

type Seated = (Ruleset, Seat, Box<dyn Perspective>);

/// Views of every game, at several stages, whose seat is to move.
static VIEWS: LazyLock<Vec<Seated>> = LazyLock::new(|| {
    let native = ["ghosts", "kriegspiel", "checkers", "backgammon(cube: true)", "maze"].map(game);
    let mut all = Vec::new();
    for game in native.into_iter().chain(sheet(SHEET)) {
        for steps in [0, 1, 2, 3, 40, 41, 42, 170, 171] {
            for (seat, view) in (0..).map(Seat).zip(play(&game, steps)) {
                all.extend((!legal(&*view).is_empty()).then(|| (game.clone(), seat, view)));
            }
        }
    }
    all
});

pub(crate) fn legal(view: &dyn Perspective) -> Vec<bluffkit_core::Action> {
    let mut actions = Vec::new();
    view.legal(&mut actions);
    actions
}

pub(crate) const TYPING: Property = Property {
    name: "typed_actions_are_legal",
    check: |bytes| {
        as_text(bytes, |text| {
            let read = VIEWS.iter().filter_map(|(game, _, view)| {
                let action = view.interpret(text).ok()?;
                assert!(legal(&**view).contains(&action), "in {}", game.id());
                Some(())
            });
            (read.count() > 0).then_some(())
        })
    },
    samples: || {
        let first =
            VIEWS.iter().map(|(game, seat, view)| game.name((*seat).into(), legal(&**view)[0]));
        [first.map(Vec::from).collect(), texts(&["b1 c1 d2 e2", "b2 up", "Nf3", "f6-e5"])].concat()
    },
};

pub(crate) const PUZZLES: Property = Property {
    name: "puzzles_are_solved_within_their_plies",
    check: |bytes| {
        as_text(bytes, |text| {
            let solution = text.parse::<Puzzle>().ok()?.solve(5);
            assert!(solution.is_none_or(|solution| solution.plies <= 5));
            Some(())
        })
    },
    samples: || {
        texts(&[
            "notrv,1111,wall,---,07,R..u.......uB.......................",
            "-;2121;-;-;-;B..u.......bB....R..........r.......",
        ])
    },
};

pub(crate) const GEISTER: Property = Property {
    name: "a_geister_server_gets_an_answer_or_an_error",
    check: |bytes| {
        as_text(bytes, |text| {
            let ghosts = game("ghosts");
            let mut client = Client::new(Ghosts::read(ghosts.options()).unwrap());
            let mut view = None;
            text.lines().try_for_each(|line| {
                let action = match client.hear(line).ok()? {
                    server::Request::SetUp => legal(&*ghosts.view(Seat(0)))[0],
                    server::Request::Move(seat, percepts) => {
                        let view = view.get_or_insert_with(|| ghosts.view(seat));
                        percepts.iter().for_each(|percept| view.observe(percept).unwrap());
                        view.interpret("b2-b3").unwrap_or(legal(&**view)[0])
                    }
                    _ => return Some(()),
                };
                client.answer(action).map(drop)
            })
        })
    },
    samples: || {
        texts(&["SET?\nOK\nMOV?14R24R34R44R15B25B35B45B41u31u21u11u40u30u20u10u\nOK\n\
                 MOV?13R24R34R44R15B25B35B45B42u31u21u11u40u30u20u10u\nOK\n\
                 WON:13R24R34R44R15B25B35B45B42r31r21r11r40b30b20b10b"])
    },
};

fn sheet(text: &str) -> Option<Ruleset> {
    REGISTRY
        .game(&Spec::named("gdl").with("text", format!("{text:?}")).with("grounding", 0.02))
        .ok()
}

pub(crate) const SHEETS: Property = Property {
    name: "rulesheets_play_or_say_why_not",
    check: |bytes| {
        as_text(bytes, |text| {
            Broken::catch(|| sheet(text).map(|game| drop(play(&game, 6)))).ok()?
        })
    },
    samples: || texts(&[SHEET, HIDING_SHEET, PUZZLE_SHEET, INFIX_SHEET, NEGATING_SHEET]),
};

/// One request a line.
fn follow(text: &str) -> Option<()> {
    let mut follower = None;
    text.lines().try_for_each(|line| {
        match Request::read(line).ok()? {
            Request::Start { role, rules, .. } => {
                follower = Some(Follower::new(&sheet(&rules)?, &role, Seed(1)).ok()?);
            }
            Request::Play { news, .. } => {
                let follower = follower.as_mut()?;
                follower.hear(&news, &|| false).ok()?;
                follower.legal().first().into_iter().for_each(|(_, text)| follower.sent(text));
            }
            Request::Stop { news, .. } => drop(follower.as_mut()?.finish(&news).ok()?),
            _ => {}
        }
        Some(())
    })
}

pub(crate) const GGP: Property = Property {
    name: "ggp_requests_are_followed_or_refused",
    check: |bytes| as_text(bytes, |text| Broken::catch(|| follow(text)).ok()?),
    samples: || {
        let rules = "(role a) (role b) (init (n 0)) (s 0 1) (s 1 2) (m x) (m y) (goal a 60) (goal b 40) \
            (<= (legal ?r (say ?m)) (role ?r) (m ?m)) (<= (next (n ?b)) (true (n ?a)) (s ?a ?b)) \
            (<= terminal (true (n 2)))";
        let sees = "(<= (sees a (said ?m)) (does b (say ?m)))";
        texts(&[
            &format!(
                "(INFO)\n(START m a ({rules}) 10 5)\n(PLAY m NIL)\n(PLAY m ((say x) (say y)))\n(STOP m ((say y) (say y)))"
            ),
            &format!(
                "(START m a ({rules} {sees}) 10 5)\n(PLAY m 0 NIL NIL)\n(PLAY m 1 (say x) ((said y)))\n(ABORT m)"
            ),
        ])
    },
};
