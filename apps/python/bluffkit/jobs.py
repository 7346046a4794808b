"""What arenas and experiments have in common."""

import atexit
import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from . import _native
from ._checks import threads_of, whole
from .registry import Additions

Progress = Callable[[int, int], object]
Pace = tuple[int | None, Progress | None]
Result = TypeVar("Result")


def stop() -> None:
    """Ends the runs of every thread with `Stopped`. Ctrl-C reaches only the main thread's."""
    _native.stop(False)


atexit.register(_native.stop, True)


class Job(ABC, Generic[Result]):
    """Work that can be run whole or in shards, and pickled to go elsewhere."""

    _additions: Additions
    _settings: str

    @property
    def settings(self) -> dict[str, Any]:
        """A copy of its settings, as plain data."""
        settings: dict[str, Any] = json.loads(self._settings)
        return settings

    def run(self, *, threads: int | None = None, progress: Progress | None = None) -> Result:
        """Runs on every core unless told. `progress` gets the work done, and its total."""
        return self._result(json.loads(self._run(None, (threads_of(threads), progress))))

    def run_shard(
        self,
        index: int,
        count: int,
        *,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> str:
        """Does one share, counted from 0 or from 1, and returns what `--shard` prints."""
        count, pace = whole("count", count, 1), (threads_of(threads), progress)
        return self._run(f"{whole('index', index, 0, count)}/{count}", pace)

    @abstractmethod
    def _run(self, shard: str | None, pace: Pace) -> str: ...

    @abstractmethod
    def _result(self, found: dict[str, Any]) -> Result: ...

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._settings:.500}>"
