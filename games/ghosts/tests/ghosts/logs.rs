use bluffkit_core::text::Fault;

use super::*;

const LOG: &str = "player=1,SET:EFGH\nplayer=0,SET:HGFE\n\
    player=0,MOV:A,W\nplayer=1,MOV:A,WEST\nplayer=0,MOV:A,N\nplayer=1,MOV:A,E\n\
    player=0,MOV:A,NORTH\nplayer=1,MOV:A,W\nplayer=0,MOV:A,N\nplayer=1,MOV:A,E\n\
    player=0,MOV:A,N\nplayer=1,MOV:A,W\nplayer=0,MOV:A,W\nwinner=0\n";

fn read(text: &str) -> Vec<Result<String, Fault>> {
    let game = game("ghosts");
    let notation = |log: bluffkit_core::game::Transcript| {
        log.history.iter().map(|&(by, action)| game.name(by, action)).collect::<Vec<_>>().join(" ")
    };
    game.import(text).into_iter().map(|log| log.map(notation)).collect()
}

#[test]
fn a_log_reads_from_each_players_own_side() {
    let expected = format!("bad:b6,c6,d6,e6 bad:b1,c1,d1,e1 {TO_THE_CORNER} a6-out");
    assert_eq!(read(LOG), [Ok(expected.clone())]);
    let untidy = LOG.to_uppercase().replace('\n', " \n\n").replace(',', ", ");
    assert_eq!(read(untidy.trim_end()), [Ok(expected)]);
}

#[test]
fn a_broken_log_names_its_line_and_the_next_game_still_reads() {
    for (from, to, line, cause) in [
        ("winner=0", "winner=1", 14, "the moves give the game to player 0"),
        ("SET:HGFE", "SET:AGFE", 13, "Only a good ghost can leave the board."),
        ("SET:EFGH", "SET:EFGG", 1, "a setup names four different ghosts"),
        ("1,MOV:A,WEST", "0,MOV:A,N", 4, "It is not your turn."),
        ("A,NORTH", "A,UP", 7, "the direction is N, E, S or W"),
        ("player=0,MOV:A,W\nwinner=0", "winner=2", 13, "a draw after 10 plies"),
    ] {
        let games = read(&(LOG.replace(from, to) + LOG));
        let fault = games[0].as_ref().unwrap_err();
        assert!(fault.line == line && fault.cause.contains(cause), "{fault}");
        assert!(games[1].is_ok());
    }
    assert_eq!(read(&LOG.replace("winner=0\n", ""))[0].as_ref().unwrap_err().line, 13);
}

#[test]
fn a_winner_before_the_end_is_a_forfeit() {
    let logs = game("ghosts").import(&LOG.replace("player=0,MOV:A,W\nwinner=0", "winner=1"));
    assert_eq!(logs[0].as_ref().unwrap().ending, bluffkit_core::records::Ending::Forfeited(SOUTH));
}

#[test]
fn a_game_may_be_forfeited_before_both_setups() {
    for (text, steps) in [("winner=1", 0), ("player=1,SET:EFGH\nwinner=1", 1)] {
        let [log] = game("ghosts").import(text).try_into().unwrap();
        let log = log.unwrap();
        assert_eq!(log.history.len(), steps);
        assert_eq!(log.ending, bluffkit_core::records::Ending::Forfeited(SOUTH));
    }
    assert!(read("winner=2")[0].is_err());
}
