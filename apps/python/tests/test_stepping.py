import copy
import doctest
import random

import numpy as np
import pytest

import bluffkit

ENCODED = [
    "ghosts",
    "kriegspiel",
    "checkers",
    "backgammon",
    "maze",
    "liars-dice",
    "spades",
    "hanabi",
    "holdem",
]


def play_out(match, seed=1):
    rng = random.Random(seed)
    while not match.over:
        match.play(rng.choice(match.view().actions()))
    return match


def test_the_front_page_runs():
    failed, tried = doctest.testmod(bluffkit)
    assert tried and not failed


def test_a_seed_decides_the_dice():
    game = bluffkit.game("backgammon")
    first, again, other = (play_out(game.start(seed)).history() for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("name", ENCODED)
def test_numbers_and_notation_play_the_same_game(name):
    game, rng = bluffkit.game(name), random.Random(1)
    by_name, by_number = game.start(1), game.start(1)
    while not by_name.over:
        view = by_name.view()
        actions, numbers = view.actions(), view.numbers()
        assert len(set(numbers)) == len(actions) and max(numbers) < game.action_count
        assert view.observation().shape == (len(game.observation_names()),)
        assert view.action_features().shape == (len(actions), len(game.action_feature_names()))
        place = rng.randrange(len(actions))
        by_name.play(actions[place])
        by_number.play(np.int64(numbers[place]))
    assert by_name.history() == by_number.history()


def test_a_view_is_the_same_whatever_the_other_seat_hides():
    def seen(setup):
        match = bluffkit.game("ghosts").start(1)
        match.play(setup, seat=1)
        match.play(match.view(0).actions()[0])
        view = match.view(0)
        return str(view), view.log(), view.observation().tolist(), view.deal().playout()

    first, *_, last = bluffkit.game("ghosts").start().view(1).actions()
    assert seen(first) == seen(last)


@pytest.mark.parametrize(
    ("action", "kind", "cause"),
    [
        ("a1-a2", bluffkit.IllegalAction, "`a1-a2` cannot be played"),
        ("", bluffkit.IllegalAction, "cannot be played"),
        (-1, bluffkit.IllegalAction, "action -1 is not legal"),
        (2**70, bluffkit.IllegalAction, "is not legal"),
        (np.zeros(3, int), TypeError, r"ndarray of shape \(3,\)"),
        (150.0, TypeError, "not float"),
        (True, TypeError, "not bool"),
        (None, TypeError, "not NoneType"),
    ],
)
def test_a_bad_action_names_its_cause_and_changes_nothing(action, kind, cause):
    match = bluffkit.game("ghosts").start(1)
    before = match.view().actions()
    with pytest.raises(kind, match=cause):
        match.play(action)
    assert (match.seat, match.view().actions()) == (0, before)


def test_turns_and_secrets_are_kept():
    match = bluffkit.game("checkers").start()
    with pytest.raises(bluffkit.IllegalAction, match="not seat 1's turn"):
        match.play("22-18", seat=1)
    with pytest.raises(bluffkit.UsageError, match="seats 0 to 1, not 2"):
        match.view(2)
    with pytest.raises(bluffkit.UsageError, match="secret until"):
        match.history()
    with pytest.raises(bluffkit.IllegalAction, match="the game is over"):
        play_out(match).play("11-15")


def test_an_unknown_part_gets_a_suggestion():
    with pytest.raises(bluffkit.UsageError, match=r"no game `gohsts`.*ghosts"):
        bluffkit.game("gohsts")
    with pytest.raises(bluffkit.UsageError, match=r"no block `window6`"):
        bluffkit.game("maze").observation_names(["window6"])


def test_bots_play_a_match_that_can_be_stored():
    match, store = bluffkit.game("ghosts").start(1), bluffkit.Store()
    bots = [bluffkit.Bot("default(nodes: 50)"), bluffkit.Bot("random")]
    while not match.over:
        match.play(bots[match.seat].act(match.view()))
    assert match.scores == [1, 0]
    assert store.add(match.record(["Zoë", "李"])).imported == 1
    assert store.players() == {"Zoë": 1, "李": 1}


def test_a_plugin_and_a_rulesheet_are_games_like_any_other(plugin, root):
    bluffkit.load_plugin(plugin("liars_dice"))
    assert "liars-dice" in [part["name"] for part in bluffkit.parts()["games"]]
    assert len(play_out(bluffkit.game("liars-dice(seats: 3)").start(1)).scores) == 3
    sheet = bluffkit.game(f'gdl(path: "{root}/examples/sheets/four.kif")')
    assert sum(play_out(sheet.start(1)).scores) == 1


def test_a_file_that_is_no_plugin_is_refused(root):
    with pytest.raises(bluffkit.DataError, match=r"README\.md"):
        bluffkit.load_plugin(root / "README.md")
    assert bluffkit.game("ghosts").name == "ghosts"


def test_a_copy_goes_its_own_way():
    match = bluffkit.game("backgammon").start(1)
    match.play(match.view().actions()[0])
    twin, view = copy.deepcopy(match), match.view()
    frozen, before = view.copy(), str(view)
    assert play_out(twin).history() == play_out(match).history() and twin.game == match.game
    assert str(frozen) == before != str(view)


def test_one_bot_plays_both_seats_as_two_would():
    def game(bots):
        match = bluffkit.game("ghosts").start(1)
        while not match.over:
            match.play(bots[match.seat].act(match.view()))
        return match.history()

    one, other = (bluffkit.Bot("ismcts(nodes: 50)") for _ in range(2))
    assert game([one, one]) == game([one, other])
