import numpy as np
import pytest

import bluffkit


def test_a_training_gives_the_programs_weights_and_they_play_well(program, tmp_path):
    told = []
    weights = bluffkit.Training("kuhn", steps=200_000, seed=1).run(
        progress=lambda *at: told.append(at)
    )
    program("train", "kuhn", "--steps", 200_000, "--seed", 1, "--out", tmp_path / "w", "--json")
    assert weights.file == (tmp_path / "w").read_bytes()
    assert told[-1] == (200_000, 200_000)
    agent = weights.save(tmp_path / 'naïve "one"').replace(")", ", nodes: 0)")
    # Uniform play loses 0.458.
    assert bluffkit.exploit("kuhn", agent).exploitability < 0.15
    with pytest.raises(bluffkit.DataError, match="replace=True"):
        weights.save(tmp_path / "w")


def test_installed_weights_are_played_by_and_weaker_ones_do_not_replace_them():
    weights = bluffkit.Training("leduc", steps=200_000, seed=1).run()
    kept = weights.install()
    assert kept.installed and not bluffkit.Training("leduc", steps=1).run().install().installed
    assert kept.path.read_bytes() == weights.file
    # Uniform play loses 2.37.
    assert bluffkit.exploit("leduc", "learned(nodes: 0)").exploitability < 1


def test_weights_of_another_game_are_refused():
    weights = bluffkit.Training("kuhn", steps=1).run()
    with pytest.raises(bluffkit.DataError, match="trained for `kuhn`, not `leduc`"):
        bluffkit.Training("leduc", steps=1, start=weights).run()


def test_a_trained_response_beats_a_python_agent():
    class Folder:
        def act(self, view):
            return view.actions()[0]

    found = bluffkit.exploit("holdem(seats: 2, hands: 1)", Folder, minutes=0.05)
    assert not found.exact and found.interval[0] > 0 and found.policy is None


@pytest.mark.parametrize("game", ["leduc", "goofspiel", "spades(target: None)", "checkers"])
def test_a_batch_plays_whole_games_and_repeats(game):
    def play(seed):
        batch, rng, ended = bluffkit.Batch(game, 8, seed=seed), np.random.default_rng(seed), []
        while len(ended) < 10:
            turns = batch.turns()
            assert turns.observations.shape == (8, batch.observation_size)
            assert turns.action_features.shape == (*turns.legal.shape, batch.action_feature_size)
            assert (turns.action_features.any(axis=2) == turns.legal).all()
            assert len(batch.actions(3)) == turns.legal[3].sum() > 1
            scores = batch.step(rng.integers(turns.legal.sum(axis=1)))
            ended += scores[~np.isnan(scores[:, 0])].tolist()
        return ended

    ended = play(1)
    assert ended == play(1) != play(2)
    assert np.mean(ended, axis=1) == pytest.approx(0.5)


def test_a_view_is_encoded_as_the_batch_encodes_its_turn():
    batch, match = bluffkit.Batch("goofspiel", 1), bluffkit.game("goofspiel").start()
    for place in [1, 2, 0, 1, 0]:
        ours, theirs = batch.turns(), batch.encode(match.view())
        assert batch.actions(0) == match.view().actions()
        assert all(np.array_equal(array, vars(theirs)[name]) for name, array in vars(ours).items())
        match.play(batch.actions(0)[place])
        batch.step([place])


def test_one_illegal_action_leaves_every_game_as_it_was():
    batch = bluffkit.Batch("leduc", 3)
    before = batch.turns().observations
    with pytest.raises(bluffkit.IllegalAction, match="game 2 has the actions 0 to 1, not 7"):
        batch.step([0, 0, 7])
    assert np.array_equal(batch.turns().observations, before)
