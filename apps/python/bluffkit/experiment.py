"""Which profiler reads a player best."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _native
from ._checks import PathLike, listed, seed_of, spec_of, whole
from ._native import Game
from .jobs import Job, Pace
from .registry import Additions, AgentMaker, Namer, current
from .store import Store


@dataclass(frozen=True, repr=False)
class Report:
    """What an experiment found. Print it for tables."""

    results: list[dict[str, Any]]
    """For each method: its `profiler`, `error`, `interval`, `chance_error`, `by_size` and more."""
    data: dict[str, Any]
    """All that `bluffkit evaluate --json` prints."""
    text: str
    _files: list[tuple[str, str]]

    @staticmethod
    def _of(found: dict[str, Any]) -> "Report":
        files = [(name, content) for name, content in found["files"]]
        return Report(found["data"]["results"], found["data"], found["text"], files)

    def write(self, folder: PathLike, *, replace: bool = False) -> Path:
        """Writes it as HTML, JSON, CSV and SVG plots, and returns the page's path."""
        return _native.write_report(folder, self._files, replace)

    def __repr__(self) -> str:
        return self.text.rstrip()


class Experiment(Job[Report]):
    """The settings of `bluffkit evaluate`: players, crossed with extractors and profilers.

    `players` are in the `store`, whose games are fetched at once. The agents in `simulate` each
    play `games` against the `opponent`. A profiler is a name or a scikit-learn classifier. `sizes`
    are the numbers of training games to try. `matches` has the fields of an experiment file's.
    """

    def __init__(
        self,
        game: str | Game,
        *,
        players: Iterable[str] = (),
        simulate: Iterable[str | AgentMaker] = (),
        profilers: Iterable[Any] = (),
        extractors: Iterable[str] = (),
        games: int | None = None,
        opponent: str | AgentMaker | None = None,
        sizes: Iterable[int] | None = None,
        in_order: bool = True,
        matches: Mapping[str, Any] | None = None,
        title: str | None = None,
        seed: int = 0,
        store: Store | PathLike | None = None,
    ) -> None:
        namer = Namer()
        who = [{"name": name} for name in listed("players", players)]
        who += [{"simulate": namer.agent(agent)} for agent in listed("simulate", simulate)]
        limit = None if games is None else whole("games", games, 1)
        if matches is not None and "agent" in matches:
            matches = {**matches, "agent": namer.agent(matches["agent"])}
        settings = {
            "game": spec_of(game),
            "players": [{**player, "games": limit} for player in who],
            "profilers": [namer.profiler(profiler) for profiler in listed("profilers", profilers)],
            "extractors": listed("extractors", extractors),
            "opponent": None if opponent is None else namer.agent(opponent),
            "sizes": None if sizes is None else [whole("sizes", size, 0) for size in sizes],
            "in_order": bool(in_order),
            "matches": None if matches is None else dict(matches),
            "title": title,
            "seed": seed_of(seed),
        }
        self._settle(namer.additions, settings, store)

    @classmethod
    def read(
        cls, path: PathLike, *, seed: int | None = None, store: Store | PathLike | None = None
    ) -> "Experiment":
        """The experiment in a RON file, which may name parts that Python has registered."""
        settings = json.loads(_native.read_experiment(current().parts, path))
        if seed is not None:
            settings["seed"] = seed_of(seed)
        experiment = cls.__new__(cls)
        experiment._settle(current(), settings, store)
        return experiment

    def _settle(
        self, additions: Additions, settings: dict[str, Any], store: Store | PathLike | None
    ) -> None:
        """Takes in all that lies on this machine, so that the experiment can run on another."""
        settings["game"] = additions.parts.game(settings["game"]).spec
        self._additions = additions
        self._settings = json.dumps(settings)
        folder = (store if isinstance(store, Store) else Store(store)).path
        self._stored = _native.stored_games(additions.parts, self._settings, folder)

    def _run(self, shard: str | None, pace: Pace) -> str:
        return _native.run_experiment(
            self._additions.parts, self._settings, self._stored, shard, pace
        )

    def _result(self, found: dict[str, Any]) -> Report:
        return Report._of(found)
