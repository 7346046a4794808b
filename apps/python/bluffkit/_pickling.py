"""How a game or a match is pickled, and so copied: by what makes it again."""

from typing import Any

from . import registry
from ._native import Game, Match


def of_game(spec: str) -> tuple[Any, ...]:
    return game_again, (registry.current().plugins, spec)


def game_again(plugins: tuple[str, ...], spec: str) -> Game:
    for path in plugins:
        registry.load_plugin(path)
    return registry.game(spec)


def of_match(game: Game, seed: int, played: list[tuple[str, int]]) -> tuple[Any, ...]:
    return match_again, (game, seed, played)


def match_again(game: Game, seed: int, played: list[tuple[str, int]]) -> Match:
    match = game.start(seed)
    for action, seat in played:
        match.play(action, seat)
    return match
