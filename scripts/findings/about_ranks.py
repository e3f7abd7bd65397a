"""Aiming and called shots in `ranks`."""

from itertools import product

from drawing import Plot
from page import Finding, best_of, duel, listed, percent, table, verdict

import enfilade

RULESET = "ranks"
AIM, FIRE = "Ada: aim Bo", "Ada: fire Bo"
BONUSES = range(-4, 9)


def pistol_shot(bonus, weapon="pistol", armour=0, **sections):
    """At half the weapon's range, so that the skill is the whole of the bonus."""
    metres = duel(RULESET, 1, {}, {}).weapons[weapon].range / 2
    ada = {"weapon": weapon, "stats": {"shoot": bonus}}
    return duel(RULESET, float(metres), ada, {"armour": armour}, **sections)


def how_long_to_aim():
    waits, bonuses = range(13), (-4, -2, 0, 2, 4)
    rate = pistol_shot(0).weapons["pistol"].rate
    odds = {
        bonus: [enfilade.odds(pistol_shot(bonus), [*[AIM] * n, FIRE]).targets["Bo"] for n in waits]
        for bonus in bonuses
    }
    per_turn = {
        title: {
            f"bonus {bonus:+}": [getattr(odds[bonus][n], key) / (rate + n) for n in waits]
            for bonus in bonuses
        }
        for title, key in (("Hits", "hit"), ("One-shot downs", "down"))
    }
    to_hit, to_down = (
        [max(waits, key=rates.__getitem__) for rates in series.values()]
        for series in per_turn.values()
    )
    reached = [
        sorted({bonus + n for bonus, n in zip(bonuses, best, strict=True) if n})
        for best in (to_hit, to_down)
    ]
    hit_at, down_at = (" to ".join(dict.fromkeys(f"{n:+}" for n in (r[0], r[-1]))) for r in reached)
    return Finding(
        "How long should one aim?",
        f"Until the bonus is {hit_at} to hit, or {down_at} to drop someone with one shot",
        [
            "Each turn of aim is worth a rank, without limit, so only time is against it. The "
            "bonus here is the skill plus every modifier. A pistol that aims for N turns fires "
            f"once in {rate} + N, and the table gives the N with the most hits, and the most "
            "one-shot downs of an unarmoured target, for each turn spent.",
            table(
                ["Bonus", "Aim for hits", "Chance to hit", "Aim for downs", "Chance of down"],
                (
                    (f"{bonus:+}", hit, odds[bonus][hit].hit, down, odds[bonus][down].down)
                    for bonus, hit, down in zip(bonuses, to_hit, to_down, strict=True)
                ),
            ),
        ],
        ["roll", "order: the pistol's rate", "damage", "wounds"],
        Plot(
            "ranks-aim",
            "What a pistol gets from aiming",
            "Turns of aim",
            "For each turn",
            waits,
            per_turn,
        ),
    )


def called_shots():
    def one_shot(goal, *arguments, **sections):
        return enfilade.solve(pistol_shot(*arguments, **sections), "Ada", goal, 1, only="fire")

    def beats_torso(solution):
        return solution.value and "fire" not in best_of(solution)

    def chance_of(action, solution):
        return next(choice.value for choice in solution.choices if choice.action == action)

    cases = list(product(BONUSES, ("pistol", "shotgun"), (0, 3)))
    downs = [one_shot("down Bo", *case) for case in cases]
    hits = [one_shot("hit Bo", bonus) for bonus in BONUSES]
    pays = [bool(beats_torso(solution)) for solution in (*downs, *hits)]
    head = f"{FIRE} location=head"
    ties = sum(0 < chance_of(head, one) == chance_of(FIRE, one) for one in downs)
    numbers = pistol_shot(0).rules
    cost, extra = -numbers.location.ranks["head"], numbers.damage.location["head"]
    harder = {"rules": {"damage": {"location": {"head": extra + 1}}}}
    as_ruled = [one_shot("down Bo", bonus) for bonus in BONUSES]
    changed = [one_shot("down Bo", bonus, **harder) for bonus in BONUSES]
    gain = max(chance_of(head, one) - chance_of(FIRE, one) for one in changed)
    series = {
        "torso": [chance_of(FIRE, one) for one in as_ruled],
        f"head, {extra:+} damage": [chance_of(head, one) for one in as_ruled],
        f"head, if it were {extra + 1:+}": [chance_of(head, one) for one in changed],
        "eye": [chance_of(f"{FIRE} location=eye", one) for one in as_ruled],
    }
    winners = {best_of(one)[0] for one in (*downs, *hits) if beats_torso(one)}
    return Finding(
        "When does a called shot pay?",
        verdict(pays, "Always", f"Sometimes: {listed(sorted(winners))}", "Never, for harm alone"),
        [
            f"A called shot beats the torso in {sum(pays)} of {len(pays)} one-shot problems (to "
            "hit, and to put down with a pistol or a shotgun through armour 0 or 3, at bonuses "
            f"from {BONUSES[0]} to {BONUSES[-1]:+}). The head costs {cost} ranks, which also come "
            f"off the margin and so off the damage, and gives {extra} damage back: it exactly "
            f"equals the torso in {ties} of the {sum(one.value > 0 for one in downs)} problems in "
            f"which a down is possible. With `rules.damage.location.head = {extra + 1}` it would "
            f"add up to {percent(gain)} to the chance of a down. These goals do not count a shot "
            "at the gun, which disarms, nor a torso that is behind cover."
        ],
        ["roll", "damage: what each location adds", "deviation: where a near miss lands", "wounds"],
        Plot("called-shot", "One pistol shot", "Bonus", "Chance of down", BONUSES, {"": series}),
    )


QUESTIONS = (how_long_to_aim, called_shots)
