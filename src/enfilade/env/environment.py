"""PettingZoo's agent-environment cycle, over a `Match`."""

from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from enfilade.app.match import Match, game_seed
from enfilade.app.policies import Policies, agent_of, players_of
from enfilade.app.queries import Subject, position
from enfilade.app.rendering import render
from enfilade.core.errors import InputError
from enfilade.env.encoding import FIGHTER_FEATURES, SCENE_FEATURES, WAIT, ActionIndex, observation

_MOST_DEALS = 100


class Environment(AECEnv):  # type: ignore[misc]
    """`match` is the fight under way. The deciding agent's info has `actions`, a text by index."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "enfilade_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, subject: Subject, rounds: int, policies: Policies | None, render_mode: str | None
    ) -> None:
        super().__init__()
        encounter = position(subject)[0]
        if type(rounds) is not int or rounds < 1:
            raise InputError(f"rounds: expected a whole number from 1, found {rounds!r:.30}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f'render_mode: expected "ansi" or "human", found {render_mode!r:.30}')
        players = players_of(encounter.sides, policies)
        self._automatic = {side: agent_of(player) for side, player in players.items()}
        self._subject, self._rounds, self.render_mode = subject, rounds, render_mode
        self._index = ActionIndex(encounter)
        self._seeds = Random()
        self.possible_agents = [side for side in encounter.sides if side not in players]
        if not self.possible_agents:
            raise InputError("policies: leave at least one side to be an agent")
        features = SCENE_FEATURES + FIGHTER_FEATURES * len(encounter.names)
        self.action_spaces = {a: spaces.Discrete(self._index.size) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (features,), np.float32),
                action_mask=spaces.Box(0, 1, (self._index.size,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a fight: the one with this seed, unless that ends before any agent decides."""
        if seed is not None:
            self._seeds = Random(game_seed(seed))
        for _ in range(_MOST_DEALS):
            self.match = Match(
                self._subject, seed=self._seeds.getrandbits(48) if seed is None else seed
            )
            if self._play_to_an_agent():
                break
            seed = None
        else:
            raise InputError("this fight ends before any agent has a decision to take")
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._offer()

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        text = None if action is None else self._actions.get(int(action))
        if text is None:
            raise InputError(f"action {action} is not in {agent}'s action_mask")
        self.match.apply(text)
        if self._play_to_an_agent():
            self._offer()
        else:
            self._end()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        encounter, view = position(self.match, agent)
        mask = np.zeros(self._index.size, np.int8)
        mask[list(self._actions if agent == self.agent_selection else ()) or WAIT] = 1
        numbers = observation(encounter, view, agent, self._rounds)
        return {"observation": np.array(numbers, np.float32), "action_mask": mask}

    def render(self) -> str | None:
        """The situation, as the GM knows it."""
        text = render(self.match)
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to let go of."""

    def _play_to_an_agent(self) -> bool:
        """False if the fight or its rounds end first."""
        match = self.match
        while (side := match.side) and match.round <= self._rounds:
            if side not in self._automatic:
                return True
            match.apply(self._automatic[side](match.view(side)))
        return False

    def _offer(self) -> None:
        self.agent_selection = side = str(self.match.side)
        legal = self._index.legal(position(self.match, side)[1])
        self._actions = {index: str(action) for index, action in legal.items()}
        self.infos = {a: {"actions": self._actions if a == side else {}} for a in self.agents}

    def _end(self) -> None:
        match, self._actions = self.match, {}
        winners = match.winners
        for agent in self.agents:
            beaten = not match.encounter.foes[agent].isdisjoint(winners)
            self.terminations[agent], self.truncations[agent] = match.over, not match.over
            self.rewards[agent] = 1.0 if agent in winners else -1.0 if beaten else 0.0
            self.infos[agent] = {"actions": {}}
        self._accumulate_rewards()
