"""What an agent is to Python."""

from typing import Protocol

from ._native import Thinker, View
from .registry import current


class Agent(Protocol):
    """Plays one seat in one game. It may also have a method `finish(view, score)`."""

    def act(self, view: View, /) -> str | int:
        """A legal action's notation or number."""


class Bot:
    """Any agent that has a name, as an `Agent`. Given another view, it begins a new game."""

    def __init__(self, spec: str = "default") -> None:
        self._spec = spec
        self._kit = current().kit
        self._seated: tuple[View, Thinker] | None = None

    def act(self, view: View, /) -> str:
        """Thinks within its budget, without the GIL, and returns an action's notation."""
        if self._seated is None or self._seated[0] is not view:
            self._seated = view, Thinker(self._kit, self._spec, view)
        return self._seated[1].act()

    def __repr__(self) -> str:
        return f"Bot({self._spec!r})"
