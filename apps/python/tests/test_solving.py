import random

import numpy as np
import pytest

import bluffkit


class Coin:
    def act(self, view):
        return dict.fromkeys(view.actions(), 1.0)


class SecretCoin:
    def act(self, view):
        return random.choice(view.actions())


def test_a_solution_is_the_programs(program):
    solution = bluffkit.solve("leduc", target=1e-3)
    printed = program("solve", "leduc", "--target", "1e-3", "--json")
    assert solution.data | {"seconds": 0} == printed | {"seconds": 0}
    assert solution.value == pytest.approx(-0.0856, abs=1e-3)
    assert solution.curve[-1] == pytest.approx([solution.iterations, solution.exploitability])


def test_a_policy_goes_to_arrays_and_back_and_to_a_file(tmp_path):
    solution = bluffkit.solve("kuhn")
    policy = solution.policy
    assert policy.probabilities.shape == (12, len(policy.actions))
    assert policy.probabilities.sum(axis=1) == pytest.approx(1)
    same = policy.with_probabilities(3 * policy.probabilities)
    assert bluffkit.exploit("kuhn", same).exploitability == pytest.approx(solution.exploitability)
    uniform = policy.with_probabilities(policy.legal)
    assert uniform.situations == bluffkit.Policy.uniform("kuhn").situations
    uniform.save(tmp_path / "policy")
    played = bluffkit.exploit("kuhn", f'solution(file: "{tmp_path}/policy")')
    assert played.exploitability == pytest.approx(11 / 24)
    with pytest.raises(bluffkit.DataError, match="replace=True"):
        policy.save(tmp_path / "policy")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda table: table[1:], "shape"),
        (lambda table: -table, "negative"),
        (lambda table: table * np.nan, "not finite"),
        (lambda table: table + 1, "not legal"),
        (lambda table: table * 0, "no weight"),
    ],
)
def test_wrong_probabilities_are_refused(change, message):
    policy = bluffkit.Policy.uniform("leduc")
    with pytest.raises(bluffkit.UsageError, match=message):
        policy.with_probabilities(change(policy.probabilities))


def test_an_agent_that_states_its_odds_is_measured_exactly_and_another_is_sampled():
    stated = bluffkit.exploit("kuhn", Coin)
    assert stated.exact
    assert stated.exploitability == pytest.approx(11 / 24)
    sampled = bluffkit.exploit("kuhn", SecretCoin, minutes=0.05)
    assert not sampled.exact
    assert sampled.interval[0] < sampled.exploitability < sampled.interval[1]
    assert sampled.exploitability == pytest.approx(11 / 24, abs=0.1)


def test_a_safe_response_to_a_python_agent_has_a_report(tmp_path):
    solution = bluffkit.solve("kuhn", against=Coin, trust=1)
    assert solution.data["response"]["winnings"] == pytest.approx(11 / 24, abs=1e-3)
    assert solution.write(tmp_path).with_name("trade.svg").exists()


def test_a_large_game_and_another_games_policy_are_refused():
    with pytest.raises(bluffkit.UsageError, match="too large"):
        bluffkit.solve("ghosts")
    with pytest.raises(bluffkit.UsageError, match="another game"):
        bluffkit.exploit("leduc", bluffkit.Policy.uniform("kuhn"))
