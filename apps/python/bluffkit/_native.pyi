from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import Self, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "VERSION",
    "Game",
    "Games",
    "Match",
    "Parts",
    "SeatedBot",
    "SharedTraining",
    "Solved",
    "Strategy",
    "View",
    "World",
    "can_measure",
    "check_arena",
    "data_folder",
    "exploit",
    "features",
    "first_weights",
    "import_files",
    "install",
    "merge",
    "players",
    "read_experiment",
    "run_arena",
    "run_experiment",
    "save_weights",
    "solve",
    "stop",
    "stored_games",
    "train",
    "train_response",
    "uniform",
    "write_report",
]

_Path: TypeAlias = str | PathLike[str]
_Pace: TypeAlias = tuple[int | None, Callable[[int, int], object] | None]

VERSION: str

@final
class Game:
    """A game with its options chosen. `bluffkit.game` makes one."""

    @property
    def name(self) -> str: ...
    @property
    def spec(self) -> str:
        """Its name with every option spelt out."""
    @property
    def title(self) -> str: ...
    @property
    def rules(self) -> str:
        """The rules, for a player."""
    @property
    def seats(self) -> list[str]:
        """The name of each seat."""
    @property
    def blocks(self) -> list[str]:
        """The blocks of its encoding, if it has one."""
    @property
    def action_count(self) -> int | None:
        """How many numbers its actions have, if it numbers them."""
    def observation_names(self, blocks: Sequence[str] | None = None) -> list[str]:
        """The columns of `View.observation`."""
    def action_feature_names(self, blocks: Sequence[str] | None = None) -> list[str]:
        """The columns of `View.action_features`."""
    def start(self, seed: int | None = None) -> Match:
        """A new match. The seed decides all its luck."""

@final
class Match:
    """The referee of one game, who rolls the dice. It can be copied and pickled."""

    @property
    def game(self) -> Game: ...
    @property
    def seed(self) -> int: ...
    @property
    def seat(self) -> int | None:
        """Who acts next: the lowest, of seats that act at once."""
    @property
    def over(self) -> bool: ...
    @property
    def scores(self) -> list[float] | None:
        """Each seat's result from 0 to 1, once it is over."""
    def view(self, seat: int | None = None) -> View:
        """What a seat knows: usually the one that acts next. It keeps up with the match."""
    def play(self, action: str | SupportsIndex, seat: int | None = None) -> None:
        """Takes an action by its notation or its number, or raises `IllegalAction`."""
    def history(self) -> list[tuple[int | None, str]]:
        """Each step's seat, or `None` for chance, and its action, once it is over."""
    def record(self, players: Sequence[str]) -> str:
        """The finished game for `Store.add`, with a name for each seat."""

@final
class View:
    """All that one seat knows. Print it for the board."""

    @property
    def game(self) -> Game: ...
    @property
    def seat(self) -> int: ...
    @property
    def seed(self) -> int:
        """A seed for the seat's own randomness, so that its games repeat."""
    @property
    def has_turn(self) -> bool: ...
    def actions(self) -> list[str]:
        """The notation of each legal action; none off its turn."""
    def numbers(self) -> list[int]:
        """Their numbers; in a game that has no `action_count`, their places in that list."""
    def observation(self, blocks: Sequence[str] | None = None) -> NDArray[np.float32]:
        """The view as numbers, on its turn."""
    def action_features(self, blocks: Sequence[str] | None = None) -> NDArray[np.float32]:
        """A row of numbers for each legal action, on its turn."""
    def belief(self, seat: int | None = None) -> NDArray[np.float64] | None:
        """With a `profiler` and evidence: each label's chance, for each of a seat's objects."""
    def log(self) -> list[str]:
        """What it has been told, in words."""
    def copy(self) -> View:
        """The view as it is now, which no longer keeps up."""
    def deal(self) -> World | None:
        """On its turn, a random world that fits what it knows and believes, if one is found."""

@final
class World:
    """An invented state of a game, with nothing hidden. It rolls its own dice."""

    @property
    def seat(self) -> int | None: ...
    @property
    def scores(self) -> list[float] | None: ...
    def actions(self) -> list[str]: ...
    def play(self, action: str) -> None: ...
    def playout(self) -> list[float]:
        """Plays at random to the end, and returns the scores."""
    def copy(self) -> World: ...

@final
class Parts:
    def __new__(
        cls,
        plugins: Sequence[_Path],
        agents: Sequence[tuple[str, object, str]],
        profilers: Sequence[tuple[str, object, str]],
    ) -> Self: ...
    def game(self, spec: str) -> Game: ...
    def listing(self) -> str: ...

@final
class SeatedBot:
    def __new__(cls, parts: Parts, spec: str, view: View) -> Self: ...
    def act(self, view: View) -> str: ...

_Limits: TypeAlias = tuple[int | None, int]
_Exploited: TypeAlias = tuple[str, Strategy, Strategy]

@final
class Strategy:
    def game(self) -> str: ...
    def situations(self) -> str: ...
    def reweighted(self, weights: dict[int, dict[str, float]]) -> Strategy: ...
    def exploit(self, limits: _Limits) -> _Exploited: ...
    def save(self, path: _Path) -> None: ...

@final
class Solved:
    def report(self) -> str: ...
    def strategy(self) -> Strategy | None: ...
    def files(self) -> list[tuple[str, str]]: ...
    def save(self, path: _Path) -> None: ...

_Arrays: TypeAlias = tuple[NDArray[np.float32], NDArray[np.float32], NDArray[np.bool_]]

@final
class Games:
    def __new__(cls, game: Game, size: int, seed: int) -> Self: ...
    def sizes(self) -> tuple[int, int]: ...
    def turns(self) -> tuple[NDArray[np.int64], _Arrays]: ...
    def step(self, places: Sequence[int]) -> NDArray[np.float32]: ...
    def actions(self, row: int) -> list[str]: ...
    def encode(self, view: View) -> _Arrays: ...

_Length: TypeAlias = tuple[float | None, int | None]
_Start: TypeAlias = tuple[int, bytes | None, int]
_Weights: TypeAlias = tuple[bytes, int]

@final
class SharedTraining:
    def __new__(cls, game: Game, first: bytes, length: _Length, workers: int) -> Self: ...
    def run_leg(
        self, checkpoint: bytes | None, seeds: tuple[int, int], until: float, threads: int
    ) -> bytes: ...
    def merge(self, checkpoints: Sequence[bytes]) -> tuple[bytes, _Weights]: ...

def train(game: Game, length: _Length, start: _Start, pace: _Pace) -> _Weights: ...
def first_weights(game: Game, start: _Start) -> bytes: ...
def save_weights(path: _Path, weights: bytes) -> None: ...
def install(parts: Parts, game: Game, trained: tuple[bytes, float], threads: int | None) -> str: ...
def train_response(
    parts: Parts, game: Game, agent: str, sampling: tuple[float | None, int], threads: int | None
) -> tuple[str, bytes]: ...
def can_measure(game: Game) -> bool: ...
def solve(parts: Parts, game: Game, request: str, limits: _Limits) -> Solved: ...
def uniform(game: Game, limits: _Limits) -> Strategy: ...
def exploit(
    parts: Parts, game: Game, agent: str, sampling: tuple[float | None, int], limits: _Limits
) -> _Exploited: ...
def stop(exiting: bool) -> None: ...
def check_arena(parts: Parts, settings: str) -> None: ...
def run_arena(parts: Parts, settings: str, shard: str | None, pace: _Pace) -> str: ...
def read_experiment(parts: Parts, path: _Path) -> str: ...
def stored_games(parts: Parts, settings: str, store: _Path) -> str: ...
def run_experiment(
    parts: Parts, settings: str, stored: str, shard: str | None, pace: _Pace
) -> str: ...
def merge(pieces: Sequence[_Path]) -> str: ...
def write_report(folder: _Path, files: Sequence[tuple[str, str]], replace: bool) -> Path: ...
def data_folder() -> Path | None: ...
def players(store: _Path) -> list[tuple[str, int]]: ...
def import_files(
    parts: Parts,
    store: _Path,
    game: str,
    paths: Sequence[_Path],
    players: Sequence[str],
    flags: tuple[bool, bool],
) -> str: ...
def features(
    parts: Parts, store: _Path, game: str, player: str, extractor: str, each_move: bool
) -> tuple[NDArray[np.float32], NDArray[np.int64], list[str], list[str]]: ...
