import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import bluffkit
from bluffkit.pettingzoo import env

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
# PettingZoo excuses only its own games from these, and off its turn a seat sees zeros.
pytestmark = pytest.mark.filterwarnings("ignore:.*(NumPy array|probably should be|all zeros)")


@pytest.mark.parametrize("game", ENCODED)
def test_pettingzoos_own_tests_pass(game):
    api_test(env(game), num_cycles=300)
    seed_test(lambda: env(game), num_cycles=300)


def test_it_renders():
    render_test(lambda render_mode: env("ghosts", render_mode=render_mode))


def test_every_game_with_an_encoding_is_tested():
    names = {part["name"] for part in bluffkit.parts()["games"]} - {"gdl", "efg"}
    assert {name for name in names if bluffkit.game(name).blocks} == set(ENCODED)


def test_the_winner_is_rewarded():
    table, rewards = env("ghosts"), {}
    bots = {"player_0": bluffkit.Bot("random"), "player_1": bluffkit.Bot("default(nodes: 50)")}
    table.reset(seed=1)
    for agent in table.agent_iter():
        _, rewards[agent], is_over, _, _ = table.last()
        table.step(None if is_over else bots[agent].act(table.view(agent)))
    assert rewards == {"player_0": -1, "player_1": 1}


def test_a_masked_action_raises():
    table = env("kriegspiel")
    table.reset()
    mask = table.last()[0]["action_mask"]
    with pytest.raises(bluffkit.IllegalAction):
        table.step(np.flatnonzero(mask == 0)[0])


def test_a_plugins_game_is_an_environment_that_can_be_pickled(plugin):
    bluffkit.load_plugin(plugin("geister"))
    table = env("geister", render_mode="ansi")
    table.reset(seed=1)
    for action in (150, 160):
        table.step(action)
    assert pickle.loads(pickle.dumps(table)).render() == table.render()


def test_a_game_with_no_encoding_is_refused(plugin):
    bluffkit.load_plugin(plugin("liars_dice"))
    with pytest.raises(bluffkit.UsageError, match="no encoding"):
        env("liars-dice")
