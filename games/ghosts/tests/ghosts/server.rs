use bluffkit_ghosts::Ghosts;
use bluffkit_ghosts::server::{Client, Request};

use super::*;

const START: &str = "14R24R34R44R15B25B35B45B41u31u21u11u40u30u20u10u";
const IMPOSSIBLE: &str = "14R24R34R44R15B25B35B45B43u31u21u11u40u30u20u10u";

fn asked_for_its_first_move() -> Client {
    let game = game("ghosts");
    let mut client = Client::new(Ghosts::read(game.options()).unwrap());
    assert_eq!(client.hear("SET?"), Ok(Request::SetUp));
    client.answer(game.view(SOUTH).interpret("bad:b2,c2,d2,e2").unwrap()).unwrap();
    assert!(matches!(client.hear(&format!("MOV?{START}")), Ok(Request::Move(SOUTH, _))));
    client
}

#[test]
fn after_its_end_or_an_error_a_game_takes_only_acknowledgements() {
    for last in [format!("WON:{START}"), format!("LST:{IMPOSSIBLE}"), format!("MOV?{IMPOSSIBLE}")] {
        for next in ["SET?".into(), format!("MOV?{START}"), format!("WON:{START}")] {
            let mut client = asked_for_its_first_move();
            assert!(matches!(client.hear(&last), Ok(Request::End { .. }) | Err(_)));
            assert_eq!(client.hear("OK"), Ok(Request::Wait));
            let heard = client.hear(&next);
            assert!(
                heard.as_ref().is_err_and(|why| why.contains("the game has ended")),
                "{last}, then {next}: {heard:?}"
            );
        }
    }
}
