"""Teach blue to fight by REINFORCE, and see how it does against `random`.

    pip install 'enfilade[rl]'
    python examples/learning/train.py

The learner is the simplest there is: one preference for each action index, whatever it observes.
"""

from pathlib import Path

import numpy as np

import enfilade
import enfilade.env

RATE = 0.5


def play(env, preferences, random):
    """One fight. Returns blue's reward, and the gradient of the log chance of its choices."""
    env.reset(seed=int(random.integers(2**31)))
    gradient = np.zeros_like(preferences)
    while True:
        observation, reward, terminated, truncated, _ = env.last()
        if terminated or truncated:
            return reward, gradient
        chances = np.exp(preferences - preferences.max()) * observation["action_mask"]
        chances /= chances.sum()
        action = random.choice(len(chances), p=chances)
        gradient -= chances
        gradient[action] += 1
        env.step(action)


def main(lessons=300, trials=100):
    """Blue's wins and losses in `trials` fights, before and after `lessons` more."""
    duel = enfilade.load(Path(__file__).with_name("duel.toml"))
    env = enfilade.env.aec(duel, rounds=12, policies={"red": "random"})
    preferences, random = np.zeros(env.action_space("blue").n), np.random.default_rng(1)

    def measure(when):
        rewards = [play(env, preferences, random)[0] for _ in range(trials)]
        print(f"{when}: won {rewards.count(1)} and lost {rewards.count(-1)} of {trials}")
        return rewards.count(1), rewards.count(-1)

    before, usual = measure("Untrained"), 0.0
    for _ in range(lessons):
        reward, gradient = play(env, preferences, random)
        preferences += RATE * (reward - usual) * gradient
        usual += (reward - usual) / 20
    return before, measure("Trained")


if __name__ == "__main__":
    main()
