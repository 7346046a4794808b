"""Any game that has an encoding, as a PettingZoo environment. It needs `bluffkit[pettingzoo]`."""

import random
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError("this needs PettingZoo, which is the extra `pettingzoo`") from error

from . import registry
from ._checks import listed, seed_of, spec_of, whole
from ._native import Game, View
from .errors import UsageError

__all__ = ["Environment", "env"]

Observation = dict[str, NDArray[Any]]
# No input comes near it, and finite bounds suit more libraries.
BOUND = 2048.0


class Environment(AECEnv):  # type: ignore[misc]
    """Seat `n` is `player_n`, and sees an `observation` and an `action_mask`, both 0 off its turn.

    The rewards come at the end, and run from -1 to 1. `blocks` picks from the game's encoding. If
    the game does not number its actions, number `n` is the `n`th legal one, of at most `actions`.
    """

    def __init__(
        self,
        game: str | Game = "ghosts",
        *,
        blocks: Iterable[str] | None = None,
        actions: int = 256,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise UsageError(f"`render_mode` is 'ansi' or 'human', not {render_mode!r}")
        self.game = registry.game(spec_of(game))
        self.render_mode = render_mode
        self.metadata = {
            "name": f"bluffkit_{self.game.name}_v0",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
            "render_fps": 2,
        }
        self._blocks = None if blocks is None else listed("blocks", blocks)
        self._inputs = len(self.game.observation_names(self._blocks))
        self._actions = self.game.action_count or whole("actions", actions, 1)
        self._seeds = random.Random()
        self.possible_agents = [f"player_{seat}" for seat in range(len(self.game.seats))]
        self.action_spaces = {
            agent: spaces.Discrete(self._actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-BOUND, BOUND, (self._inputs,), np.float32),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds.seed(seed_of(seed))
        self._match = self.game.start(self._seeds.getrandbits(64))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._go_on()

    def view(self, agent: str) -> View:
        """All that a player knows, say for a `Bot` to act on. `step` takes notation too."""
        if agent not in self.possible_agents:
            raise UsageError(f"the players are {self.possible_agents}, not {agent!r}")
        return self._match.view(self.possible_agents.index(agent))

    def observe(self, agent: str) -> Observation:
        view, mask = self.view(agent), np.zeros(self._actions, np.int8)
        if not view.has_turn:
            return {"observation": np.zeros(self._inputs, np.float32), "action_mask": mask}
        numbers = view.numbers()
        if max(numbers) >= self._actions:
            raise UsageError(f"{len(numbers)} actions are legal, so raise `actions`")
        mask[numbers] = 1
        return {"observation": view.observation(self._blocks), "action_mask": mask}

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._match.play(action)
        self._go_on()
        if self.render_mode == "human":
            self.render()

    def _go_on(self) -> None:
        seat, scores = self._match.seat, self._match.scores
        if seat is not None:
            self.agent_selection = self.possible_agents[seat]
        if scores is not None:
            self.rewards = {
                agent: 2 * score - 1 for agent, score in zip(self.agents, scores, strict=True)
            }
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()

    def render(self) -> str | None:
        """The game as the player whose turn it is sees it."""
        text = str(self.view(self.agent_selection))
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


def env(game: str | Game = "ghosts", **settings: Any) -> Any:
    """An `Environment`, wrapped to insist on PettingZoo's order of calls."""
    return OrderEnforcingWrapper(Environment(game, **settings))
