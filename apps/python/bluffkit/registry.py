"""The parts that can be named: the built-in ones, plugins', and those written in Python."""

import hashlib
import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from ._checks import PathLike
from ._classifiers import Learner
from ._native import Game, Parts

if TYPE_CHECKING:
    from .agents import Agent

AgentMaker = Callable[[], "Agent"]


def _digest(settings: object) -> str:
    """A hash of what something prints as, less what differs from one process to the next."""
    text = re.sub(r" at 0x\w+|__mp_main__\.|__main__\.", "", _named(settings))
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _named(value: object) -> str:
    if isinstance(value, partial):
        return repr((_named(value.func), value.args, value.keywords))
    return getattr(value, "__name__", None) or repr(value)


@dataclass(frozen=True)
class Additions:
    """What has been added to the built-in parts. It can be pickled, to go to a cluster."""

    plugins: tuple[str, ...] = ()
    agents: dict[str, AgentMaker] = field(default_factory=dict)
    profilers: dict[str, Learner] = field(default_factory=dict)

    @cached_property
    def parts(self) -> Parts:
        agents = [(name, maker, _digest(maker)) for name, maker in self.agents.items()]
        profilers = [
            (name, learner, _digest(learner.settings())) for name, learner in self.profilers.items()
        ]
        return Parts(self.plugins, agents, profilers)

    def __reduce__(self) -> tuple[Any, ...]:
        return Additions, (self.plugins, self.agents, self.profilers)

    def with_agent(self, name: str, maker: AgentMaker) -> "Additions":
        if not callable(maker) or (hasattr(maker, "act") and not isinstance(maker, type)):
            raise TypeError(
                "an agent is a name, or a class or function that makes a new one for each game; "
                f"this is an instance of {type(maker).__name__}"
            )
        return replace(self, agents={**self.agents, name: maker})

    def with_profiler(self, name: str, classifier: Any) -> "Additions":
        return replace(self, profilers={**self.profilers, name: Learner.of(classifier)})


class Namer:
    """Names the Python parts that one job is given, and keeps them out of the registry."""

    def __init__(self) -> None:
        self.additions = current()

    def agent(self, given: str | AgentMaker) -> str:
        if isinstance(given, str):
            return given
        name = self._free("agents", getattr(given, "func", given))
        self.additions = self.additions.with_agent(name, given)
        return name

    def profiler(self, given: Any) -> str:
        if isinstance(given, str):
            return given
        name = self._free("profilers", type(given))
        self.additions = self.additions.with_profiler(name, given)
        return name

    def _free(self, kind: str, source: object) -> str:
        taken = {part["name"] for part in json.loads(self.additions.parts.listing())[kind]}
        stem = re.sub(r"\W", "", getattr(source, "__name__", "")) or "python"
        names = [stem, *(f"{stem}_{number}" for number in range(2, len(taken) + 4))]
        return next(name for name in names if name not in taken | {"all", "default", "none"})


_current = Additions()


def current() -> Additions:
    return _current


def _adopt(new: Additions) -> None:
    global _current
    new.parts  # noqa: B018 - a part that cannot be added is refused here, and nothing changes
    _current = new


def load_plugin(path: PathLike) -> None:
    """Adds a plugin's parts. A plugin is trusted code. Those in your plugin folder are loaded."""
    whole = os.path.abspath(path)
    if whole not in _current.plugins:
        _adopt(replace(_current, plugins=(*_current.plugins, whole)))


def register_agent(name: str, maker: AgentMaker) -> None:
    """Names a class or function that makes an `Agent`, or replaces the one with that name.

    It then has the options `profiler` and `extractor`, as in `"mine(profiler: bayes)"`.
    """
    _adopt(_current.with_agent(name, maker))


def register_profiler(name: str, classifier: Any) -> None:
    """Names a scikit-learn classifier as a profiler, or replaces the one with that name.

    It then has the options `scaling`, `snapshots` and `memory`, as `knn` does.
    """
    _adopt(_current.with_profiler(name, classifier))


def parts() -> dict[str, list[dict[str, Any]]]:
    """The `games`, `extractors`, `profilers` and `agents`, each with its `name` and `options`."""
    listing: dict[str, list[dict[str, Any]]] = json.loads(_current.parts.listing())
    return listing


def game(spec: str) -> Game:
    """A game, such as `"ghosts"` or `'gdl(path: "hex.kif")'`."""
    return _current.parts.game(spec)
