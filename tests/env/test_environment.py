import runpy
from pathlib import Path

import numpy as np
import pytest

import enfilade
from tests.support.skirmishes import duel

checks = pytest.importorskip("pettingzoo.test")
EXAMPLE = Path(__file__).parents[2] / "examples" / "learning" / "train.py"


def index_of(env, text):
    return next(i for i, action in env.last()[4]["actions"].items() if action == text)


@pytest.mark.filterwarnings("ignore:We recommend agents", "ignore:Observation space for each")
@pytest.mark.parametrize("name", ["crossroads", "standoff", "overwatch", "powder-and-smoke"])
def test_pettingzoos_own_checks(name):
    encounter = enfilade.load(name)
    checks.api_test(enfilade.env.aec(encounter, rounds=3), num_cycles=100)
    checks.seed_test(lambda: enfilade.env.aec(encounter, rounds=1), num_cycles=10)


def test_an_index_keeps_its_meaning_and_the_winner_is_paid():
    env = enfilade.env.aec(duel())
    env.reset(seed=1)
    shoot, rewards = index_of(env, "Ada: precise Bo"), {}
    for agent in env.agent_iter():
        observation, reward, terminated, _, info = env.last()
        assert observation["action_mask"].any()
        if terminated:
            rewards[agent] = reward
            env.step(None)
        else:
            assert set(np.flatnonzero(observation["action_mask"])) == set(info["actions"])
            assert list(info["actions"].values()) == env.match.legal_actions()
            env.step(shoot if agent == "blue" else index_of(env, "Bo: pass"))
    assert rewards == {"blue": 1, "red": -1}


def test_a_fight_that_outlasts_its_rounds_is_truncated():
    env = enfilade.env.aec(duel(plan=["pass"]), rounds=2, policies={"red": "default"})
    env.reset(seed=1)
    for _ in range(2):
        env.step(index_of(env, "Ada: pass"))
    assert (env.agents, env.last()[1:4]) == (["blue"], (0, False, True))


def test_an_observation_is_the_same_wherever_the_unknown_are():
    def seen(at, side):
        env = enfilade.env.aec(enfilade.load("warehouse", [f"fighters.Bo.at={at}"]))
        env.reset(seed=1)
        return {key: array.tolist() for key, array in env.observe(side).items()}

    assert seen([16, 2], "blue") == seen([17, 1], "blue")
    assert seen([16, 2], "red") != seen([17, 1], "red")


def test_it_renders_what_show_prints():
    env = enfilade.env.aec(duel(), render_mode="ansi")
    env.reset(seed=1)
    assert env.render() == enfilade.render(duel())


def test_a_masked_action_is_refused():
    env = enfilade.env.aec(duel())
    env.reset(seed=1)
    with pytest.raises(enfilade.InputError, match="action_mask"):
        env.step(0)


def test_the_example_learns_to_beat_random():
    (won_before, _), (won, lost) = runpy.run_path(str(EXAMPLE))["main"](lessons=200, trials=60)
    assert won > max(3 * lost, won_before + 15)
