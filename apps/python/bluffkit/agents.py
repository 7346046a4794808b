"""What an agent is to Python."""

from typing import Protocol
from weakref import WeakKeyDictionary

from ._native import SeatedBot, View
from .registry import current


class Agent(Protocol):
    """Plays one seat in one game. It may also have a method `finish(view, score)`."""

    def act(self, view: View, /) -> str | int | dict[str, float] | dict[int, float]:
        """A legal action's notation or number, or the odds by which to draw one."""


class Bot:
    """Any agent that has a name, as an `Agent`. Each view is a game of its own to it."""

    def __init__(self, spec: str = "default") -> None:
        self._spec = spec
        self._parts = current().parts
        self._seated: WeakKeyDictionary[View, SeatedBot] = WeakKeyDictionary()

    def act(self, view: View, /) -> str:
        """Thinks within its budget, without the GIL, and returns an action's notation."""
        if view not in self._seated:
            self._seated[view] = SeatedBot(self._parts, self._spec, view)
        return self._seated[view].act(view)

    def __repr__(self) -> str:
        return f"Bot({self._spec!r})"
