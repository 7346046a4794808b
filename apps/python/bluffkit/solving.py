"""Equilibria of small games, and the best response to any agent."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._checks import USUAL_MB, PathLike, fresh, limits_of, positive, seed_of, spec_of, whole
from ._native import Game
from .errors import UsageError
from .policy import Policy
from .registry import AgentMaker, Namer
from .training import Weights


@dataclass(frozen=True, repr=False, eq=False)
class Solution:
    """What `solve` found. Where `mccfr` ran on a game too large to measure, some are `None`."""

    value: float | None
    """What the first seat gets, in the game's stakes."""
    exploitability: float | None
    info_sets: int
    iterations: int
    curve: NDArray[np.float64]
    """A row for each measurement: the iterations, and the least exploitability by then."""
    policy: Policy | None
    data: dict[str, Any]
    """All that `bluffkit solve --json` prints."""
    text: str
    _solved: _native.Solved

    def save(self, path: PathLike, *, replace: bool = False) -> None:
        """Writes the file that the agent `solution(file: "PATH")` plays."""
        self._solved.save(fresh(path, replace))

    def write(self, folder: PathLike, *, replace: bool = False) -> Path:
        """Writes the report, and returns its page's path."""
        return _native.write_report(folder, self._solved.files(), replace)

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False, eq=False)
class Exploitation:
    """What a best response wins from an agent. Print it for tables."""

    exploitability: float
    exact: bool
    interval: tuple[float, float] | None
    """The 95% interval, where the agent had to be sampled or the response was trained."""
    policy: Policy | None
    """The agent's own, unless the response was trained. Off its own play every action is alike."""
    response: Policy | Weights
    data: dict[str, Any]
    """All that `bluffkit exploit --json` prints."""
    text: str

    def __repr__(self) -> str:
        return self.text


def solve(
    game: str | Game,
    *,
    target: float | None = None,
    iterations: int | None = None,
    minutes: float | None = None,
    method: str = "auto",
    trembles: int = 0,
    against: str | AgentMaker | None = None,
    trust: float = 0.5,
    seed: int = 0,
    threads: int | None = None,
    memory_mb: int = USUAL_MB,
) -> Solution:
    """Finds an equilibrium, or with `against` a safe response, as `bluffkit solve` does."""
    if not 0 <= trust <= 1:
        raise UsageError(f"`trust` must be from 0 to 1, not {trust}")
    namer = Namer()
    request = {
        "method": method,
        "target": positive("target", target),
        "iterations": None if iterations is None else whole("iterations", iterations, 1, 2**63),
        "minutes": positive("minutes", minutes),
        "trembles": whole("trembles", trembles, 0),
        "seed": seed_of(seed),
        "against": None if against is None else namer.agent(against),
        "trust": float(trust),
    }
    parts = namer.additions.parts
    rules, limits = parts.game(spec_of(game)), limits_of(threads, memory_mb)
    solved = _native.solve(parts, rules, json.dumps(request), limits)
    report, strategy = json.loads(solved.report()), solved.strategy()
    data = report["data"]
    curve = [(point["iterations"], point["exploitability"]) for point in data["curve"]]
    return Solution(
        **{name: data[name] for name in ("value", "exploitability", "info_sets", "iterations")},
        curve=np.array(curve, dtype=np.float64).reshape(-1, 2),
        policy=strategy and Policy(strategy),
        data=data,
        text=report["text"],
        _solved=solved,
    )


def exploit(
    game: str | Game,
    agent: str | AgentMaker | Policy,
    *,
    minutes: float | None = None,
    learn: bool = False,
    seed: int = 0,
    threads: int | None = None,
    memory_mb: int = USUAL_MB,
) -> Exploitation:
    """Finds the best response to an agent or a policy, as `bluffkit exploit` does.

    In a large game, or with `learn`, it trains one for `minutes`, and the result is a lower bound.
    """
    namer, limits = Namer(), limits_of(threads, memory_mb)
    if isinstance(agent, Policy) and learn:
        raise UsageError("a `Policy` is measured exactly; leave `learn` out")
    if isinstance(agent, Policy):
        if agent._strategy.game() != namer.additions.parts.game(spec_of(game)).spec:
            raise UsageError(f"{agent!r} is of another game")
        found, own, response = agent._strategy.exploit(limits)
    else:
        name, sampling = namer.agent(agent), (positive("minutes", minutes), seed_of(seed))
        parts = namer.additions.parts
        rules = parts.game(spec_of(game))
        if learn or not _native.can_measure(rules):
            found, file = _native.train_response(parts, rules, name, sampling, limits[0])
            report = json.loads(found)
            return _exploitation(report, None, Weights(rules, report["data"]["decisions"], file))
        found, own, response = _native.exploit(parts, rules, name, sampling, limits)
    return _exploitation(json.loads(found), Policy(own), Policy(response))


def _exploitation(
    report: dict[str, Any], policy: Policy | None, response: Policy | Weights
) -> Exploitation:
    data = report["data"]
    return Exploitation(
        exploitability=data["exploitability"],
        exact=data["exact"],
        interval=data["interval"] and tuple(data["interval"]),
        policy=policy,
        response=response,
        data=data,
        text=report["text"],
    )
