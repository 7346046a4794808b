//! A game that is steered in real time.

use super::*;

const LEFT: &str = "\x1b[D";

#[test]
fn the_maze_waits_for_a_key_keeps_going_pauses_and_is_resumed() {
    let home = Home::new();
    let mut window = Window::open(&home, "play maze --seed 1");
    let first = window.until(|screen| screen.contains("save and quit"));
    assert!(
        first.contains("Steer to start") && first.contains("(◄)") && !first.contains("against")
    );
    std::thread::sleep(Duration::from_millis(400));
    window.press(LEFT).shows("Score 50").press(UP).shows("Score 80").shows("(▲)");
    window.press("?").shows("Four chasers").press("x").shows("Paused");
    window.press("!").shows("Hint: ").press("\x03").closed();

    let mut window = Window::open(&home, "play maze");
    window.shows("Steer to go on").shows("Score 80").press("q");
    assert_eq!(window.closed(), 0);
}

#[test]
fn a_whole_game_of_the_maze_is_recorded_and_watched_again() {
    let home = Home::new();
    let mut window = Window::open(&home, "play maze(tick_ms:30,sight:corridors) --seed 1");
    window.shows("Steer to start").press(LEFT);
    for lives in ["Lives  > >  ", "Lives  >  "] {
        let has = |line: &str| format!("{line}  ").contains(lives);
        window.until(|screen| screen.contains("Steer to go on") && screen.lines().any(has));
        std::thread::sleep(Duration::from_secs(1));
        window.press(LEFT);
    }
    window.shows("You scored 50").press("\r").shows("Lives  > > >").press("q");
    assert_eq!(window.closed(), 0);

    let steps = home.json("replay")["steps"].as_array().unwrap().clone();
    let count = |action: &str| steps.iter().filter(|step| step["action"] == action).count();
    assert!(count("left") == 3 && count("on") > 50, "{steps:?}");
    assert_eq!(home.ok("replay --lines").matches("caught you").count(), 3);
}

#[test]
fn by_lines_the_maze_has_no_beat_and_a_move_can_be_repeated() {
    let home = Home::new();
    let out = home.typing("play maze --seed 1", "left 3\nsideways\n").out;
    assert!(out.starts_with("Maze: ann (Spark).\n") && out.contains("Score 30"), "{out}");
    assert!(out.contains("`sideways` is no way to go"));
    let out = home.typing("play maze", &"on 999\n".repeat(3)).out;
    assert!(out.contains("Resuming") && out.contains("You scored 50"), "{out}");
}
