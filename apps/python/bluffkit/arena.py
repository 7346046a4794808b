"""Many games between agents."""

import json
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import _native
from ._checks import listed, seed_of, spec_of, whole
from ._native import Game
from .errors import UsageError
from .jobs import Job, Pace
from .registry import AgentMaker, Namer


@dataclass(frozen=True, repr=False)
class ArenaResult:
    """What an arena showed. The counts and the score are the first agent's. Print it for tables."""

    games: int
    wins: int
    draws: int
    losses: int
    score: float
    interval: tuple[float, float] | None
    """The 95% interval of the score, if there were games enough."""
    stakes: dict[str, Any] | None
    """The score in the game's stakes, if it has any: `mean`, `interval`, `unit`, `per`, `hands`."""
    standings: list[dict[str, Any]]
    """The same and an Elo rating, for each agent."""
    data: dict[str, Any]
    """All that `bluffkit arena --json` prints."""
    records: str | None
    """The games for `Store.add`, if they were recorded."""
    text: str

    @staticmethod
    def _of(found: dict[str, Any]) -> "ArenaResult":
        data = found["data"]
        same = ("games", "wins", "draws", "losses", "score", "stakes", "standings")
        interval = data["interval"] and tuple(data["interval"])
        return ArenaResult(**{name: data[name] for name in same}, interval=interval, **found)

    def __repr__(self) -> str:
        return self.text.rstrip()


class Arena(Job[ArenaResult]):
    """The settings of `bluffkit arena`. An agent is a name, or a class that makes an `Agent`.

    Each pairing plays `games`. With `learn`, profiles build up over each `match_length` games,
    whose first `history` are not scored. `sprt` stops once it has chosen between two Elo leads.
    """

    def __init__(
        self,
        game: str | Game,
        agents: Iterable[str | AgentMaker],
        *,
        games: int = 100,
        seed: int | None = None,
        learn: bool = False,
        match_length: int | None = None,
        history: int = 0,
        sprt: tuple[float, float] | None = None,
        record: bool = False,
        names: Iterable[str] | None = None,
    ) -> None:
        namer = Namer()
        specs = [namer.agent(agent) for agent in listed("agents", agents)]
        called = specs if names is None else [str(name) for name in listed("names", names)]
        if len(called) != len(specs):
            raise UsageError("`names` needs one name for each agent")
        if record and len(set(called)) < len(called):
            raise UsageError("agents whose games are recorded need different `names`")
        if not learn and (match_length is not None or history):
            raise UsageError("`match_length` and `history` need `learn=True`")
        if sprt is not None and not (len(sprt) == 2 and -2000 <= sprt[0] < sprt[1] <= 2000):
            raise UsageError("`sprt` is two Elo differences, the lower first, like (0, 30)")
        self._additions = namer.additions
        self._settings = json.dumps(
            {
                "game": namer.additions.parts.game(spec_of(game)).spec,
                "agents": list(zip(called, specs, strict=True)),
                "games": whole("games", games, 1),
                "seed": secrets.randbits(32) if seed is None else seed_of(seed),
                "learn": bool(learn),
                "match_length": whole(
                    "match_length", games if match_length is None else match_length, 1
                ),
                "history": whole("history", history, 0),
                "sprt": None if sprt is None else [float(elo) for elo in sprt],
                "record": bool(record),
            }
        )
        self._is_seeded = seed is not None
        _native.check_arena(self._additions.parts, self._settings)

    def _run(self, shard: str | None, pace: Pace) -> str:
        if shard and not self._is_seeded:
            raise UsageError("an arena needs a `seed` to be split into shards")
        return _native.run_arena(self._additions.parts, self._settings, shard, pace)

    def _result(self, found: dict[str, Any]) -> ArenaResult:
        return ArenaResult._of(found)
