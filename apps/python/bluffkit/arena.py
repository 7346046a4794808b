"""Many games between agents."""

import json
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from . import _native
from ._checks import listed, seed_of, whole
from .errors import UsageError
from .registry import AgentMaker, Namer

Progress = Callable[[int, int], object]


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
        same = ("games", "wins", "draws", "losses", "score", "standings")
        interval = data["interval"] and tuple(data["interval"])
        return ArenaResult(**{name: data[name] for name in same}, interval=interval, **found)

    def __repr__(self) -> str:
        return self.text.rstrip()


class Arena:
    """The settings of `bluffkit arena`. An agent is a name, or a class that makes an `Agent`.

    Each pairing plays `games`. With `learn`, profiles build up over each `match_length` games, whose
    first `history` are not scored. `sprt` stops early once it has chosen between two Elo leads.
    """

    def __init__(
        self,
        game: str,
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
        called = specs if names is None else listed("names", names)
        if len(called) != len(specs):
            raise UsageError("`names` needs one name for each agent")
        if not learn and (match_length is not None or history):
            raise UsageError("`match_length` and `history` need `learn=True`")
        if sprt is not None and not (len(sprt) == 2 and -2000 <= sprt[0] < sprt[1] <= 2000):
            raise UsageError("`sprt` is two Elo differences, the lower first, like (0, 30)")
        self._additions = namer.additions
        self._settings = json.dumps(
            {
                "game": namer.additions.kit.game(game).spec,
                "agents": list(zip(called, specs, strict=True)),
                "games": whole("games", games, 1),
                "seed": secrets.randbits(32) if seed is None else seed_of(seed),
                "learn": bool(learn),
                "match_length": whole(
                    "match_length", games if match_length is None else match_length, 1
                ),
                "history": whole("history", history, 0),
                "sprt": sprt,
                "record": bool(record),
            }
        )

    def run(self, *, threads: int | None = None, progress: Progress | None = None) -> ArenaResult:
        """Plays on every core unless told. `progress` gets the games done, and their total."""
        return ArenaResult._of(json.loads(self._run(None, threads, progress)))

    def run_shard(
        self,
        index: int,
        count: int,
        *,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> str:
        """Plays one share of the games, and returns what `--shard` prints, for `merge`."""
        return self._run(f"{index}/{count}", threads, progress)

    def _run(self, shard: str | None, threads: int | None, progress: Progress | None) -> str:
        return _native.run_arena(self._additions.kit, self._settings, shard, (threads, progress))
