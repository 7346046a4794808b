import json
import random
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import bluffkit

AGENTS = ["ismcts(nodes: 30)", "cautious"]


class Sampler:
    """Flat Monte Carlo."""

    def act(self, view):
        def worth(action):
            total = 0
            for _ in range(4):
                world = view.deal()
                world.play(action)
                total += world.playout()[view.seat]
            return total

        return max(view.actions(), key=worth)


def test_an_arena_gives_what_the_program_does(program):
    result = bluffkit.Arena("ghosts", AGENTS, games=8, seed=3, learn=True, history=2).run()
    words = ["--games", 8, "--seed", 3, "--learn", "--history", 2, "--json"]
    assert result.data == program("arena", "ghosts", *AGENTS, *words)
    assert result.wins + result.draws + result.losses == result.games == 6


def test_a_class_plays_beside_built_in_agents_and_repeats_on_any_threads():
    arena = bluffkit.Arena("ghosts", [Sampler, "random"], games=80, seed=1)
    result = arena.run(threads=1)
    assert result.standings[0]["agent"] == "Sampler" and result.interval[0] > 0.5
    assert arena.run(threads=3) == result


def test_a_registered_class_is_told_its_profilers_belief_and_the_score():
    beliefs, scores = [], []

    class Reader:
        def act(self, view):
            beliefs.append(view.belief())
            return random.Random(view.seed + len(view.log())).choice(view.numbers())

        def finish(self, view, score):
            scores.append(score)

    bluffkit.register_agent("reader", Reader)
    result = bluffkit.Arena("ghosts", ["reader(profiler: bayes)", "rusher"], games=4, seed=1).run()
    assert sum(scores) / 4 == result.score
    assert beliefs[-1].sum(axis=0) == pytest.approx([4, 4])


def test_a_class_that_remembers_never_meets_a_deal_again():
    arena = bluffkit.Arena("ghosts(max_plies: 4)", [Sampler, "random"], games=6, record=True)
    assert len(set(re.findall(r"seed: \D*(\d+)", arena.run().records))) == 6


def test_a_callbacks_exception_is_the_cause():
    class Divider:
        def act(self, view):
            return 1 // 0

    began = time.monotonic()
    with pytest.raises(bluffkit.PartFailed, match="`Divider` failed: ZeroDivisionError") as raised:
        bluffkit.Arena("ghosts", [Divider, "ismcts(time_ms: 600000)"]).run(threads=2)
    assert isinstance(raised.value.__cause__, ZeroDivisionError)
    assert time.monotonic() - began < 300, "the other game was not waited for"


def test_an_agents_illegal_action_is_named():
    class Cheat:
        def act(self, view):
            return "a1-f6"

    with pytest.raises(bluffkit.PartFailed, match=r"`Cheat`.*`a1-f6` cannot be played"):
        bluffkit.Arena("ghosts", [Cheat, "random"]).run()


def test_a_plugin_that_panics_raises(plugin):
    bluffkit.load_plugin(plugin("bluffkit_faulty"))
    with pytest.raises(bluffkit.PartFailed, match="panicked"):
        bluffkit.Arena("brittle", ["random", "random"], games=20, seed=1).run()


@pytest.mark.parametrize(
    ("settings", "kind", "cause"),
    [
        ({"agents": ["random"]}, bluffkit.UsageError, "at least 2 agents"),
        ({"agents": "random"}, TypeError, "must be a list"),
        ({"agents": [Sampler(), "random"]}, TypeError, "an instance of Sampler"),
        ({"agents": ["ismcts(node: 1)", "random"]}, bluffkit.UsageError, "no option `node`"),
        ({"games": 0}, bluffkit.UsageError, "`games` must be from 1"),
        ({"seed": -1}, bluffkit.UsageError, "`seed` must be from 0"),
        ({"history": 3}, bluffkit.UsageError, "learn=True"),
        ({"sprt": (30, 0)}, bluffkit.UsageError, "the lower first"),
        ({"record": True, "names": ["computer", "bo"]}, bluffkit.UsageError, "everyone's opponent"),
    ],
)
def test_bad_settings_are_named(settings, kind, cause):
    with pytest.raises(kind, match=cause):
        bluffkit.Arena("ghosts", **{"agents": AGENTS, **settings}).run()


def test_other_python_threads_run_meanwhile():
    arena = bluffkit.Arena("ghosts", ["ismcts(time_ms: 20)", "random"], games=2, seed=1)
    runner, turns = threading.Thread(target=arena.run), 0
    runner.start()
    while runner.is_alive():
        turns += 1
        time.sleep(0.001)
    assert turns > 10


def test_progress_ends_at_the_total():
    told = []
    bluffkit.Arena("ghosts", AGENTS, games=6).run(progress=lambda *counts: told.append(counts))
    assert told[-1] == (6, 6)


def test_shards_from_python_and_the_program_merge(program, tmp_path):
    arena, path = bluffkit.Arena("ghosts", AGENTS, games=10, seed=1), tmp_path / "3.json"
    words = ["--games", 10, "--seed", 1, "--shard", "3/3"]
    path.write_text(json.dumps(program("arena", "ghosts", *AGENTS, *words)))
    first, second = arena.run_shard(1, 3), arena.run_shard(2, 3)
    assert bluffkit.merge([path, second, first]) == arena.run()

    other = bluffkit.Arena("ghosts", AGENTS, games=10, seed=2).run_shard(2, 3)
    for pieces, cause in [
        ([first, path], "missing: 2/3"),
        ([first, second, second, path], "both shard 2/3"),
        ([first, other, path], "`seed` is 1 in one and 2"),
        ([first, second[:-9], path], "piece 2: .* cut short"),
    ]:
        with pytest.raises(bluffkit.DataError, match=cause):
            bluffkit.merge(pieces)


def test_a_name_with_a_hyphen_survives_shards(plugin):
    bluffkit.load_plugin(plugin("liars_dice"))
    arena = bluffkit.Arena(bluffkit.game("liars-dice"), ["random", "random"], games=4, seed=1)
    assert bluffkit.merge([arena.run_shard(0, 2), arena.run_shard(1, 2)]) == arena.run()


def test_shards_of_agents_with_other_arguments_do_not_merge():
    class Nth:
        def __init__(self, place):
            self.act = lambda view: view.actions()[place]

    def shard(place):
        arena = bluffkit.Arena("ghosts", [partial(Nth, -place), "random"], games=4, seed=1)
        return arena.run_shard(place, 2)

    with pytest.raises(bluffkit.DataError, match="digest"):
        bluffkit.merge([shard(0), shard(1)])


def test_stop_ends_another_threads_run():
    arena = bluffkit.Arena("ghosts", ["ismcts(time_ms: 600000)", "random"])
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(arena.run)
        while not future.done():
            bluffkit.stop()
    assert isinstance(future.exception(), bluffkit.Stopped)
