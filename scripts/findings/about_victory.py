"""Which of the `victory` page's shoot actions to take."""

from collections import Counter
from functools import cache
from itertools import product

from drawing import Plot
from page import Finding, best_of, duel, listed, percent, runs, table

import enfilade

RULESET = "victory"
COVERS, ARMOURS = ("none", "light", "medium", "heavy"), (0, 2, 6)
WEAPONS = ("heavy-revolver", "assault-rifle")
COLUMNS = [("hit Bo", 1, 0), *(("down Bo", 3, armour) for armour in ARMOURS)]
ATTACKS = [
    "fire",
    "precise",
    "snapshot",
    "cautious",
    "reload-shoot",
    "long-burst",
    "wide-burst",
    "spread",
]
SECOND_TARGET = {"name": "Cy", "side": "red", "at": [20, 2], "stats": {"resolve": 2}}


def rifleman(cover="none", armour=0, *others, ada=None, bo=None):
    shooter = {"weapon": "assault-rifle", "stats": {"dexterity": 7, "shoot": 5}}
    target = {"weapon": "assault-rifle", "armour": armour, "status": {"cover": cover}}
    return duel(RULESET, 20, shooter | (ada or {}), target | (bo or {}), *others)


@cache
def solved(weapon, cover, goal, within, armour):
    fight = rifleman(cover, armour, ada={"weapon": weapon})
    return enfilade.solve(fight, "Ada", goal, within, only=ATTACKS)


def cell(solution):
    if not solution.value:
        return "nothing can"
    return f"{' or '.join(f'`{one}`' for one in best_of(solution))}, {percent(solution.value)}"


def by_situation():
    def commonest(weapon):
        best = Counter(
            action.split()[0]
            for cover, question in product(COVERS, COLUMNS)
            for action in best_of(solved(weapon, cover, *question))
        )
        verb, count = best.most_common(1)[0]
        return f"`{verb}` in {count} of {len(COVERS) * len(COLUMNS)} cases with the {weapon}"

    return Finding(
        "Which action is best, by goal, cover and armour?",
        "; ".join(map(commonest, WEAPONS)),
        [
            "Ada has dexterity 7 and shoot 5; Bo, 20 m away, has the default stats and does not "
            "shoot back. Each cell gives the best first action, and the goal's chance with best "
            "play. A short burst is written `burst=2`.",
            table(
                ["Weapon", "Cover", "Hit in 1 turn", *(f"Down in 3, armour {n}" for n in ARMOURS)],
                (
                    (*row, *(cell(solved(*row, *question)) for question in COLUMNS))
                    for row in product(WEAPONS, COVERS)
                ),
            ),
        ],
        ["ammunition", "roll", "damage", "wounds"],
    )


def precise_or_snapshot():
    def hit(verb, goal, cover):
        stats = {"dexterity": goal // 2, "shoot": goal - goal // 2}
        fight = rifleman(cover, ada={"weapon": "medium-pistol", "stats": stats})
        return enfilade.odds(fight, f"Ada: {verb} Bo").targets["Bo"].hit

    goals, verbs = range(6, 21), ("precise", "snapshot")
    titles = {cover: f"{cover} cover".replace("none", "no") for cover in COVERS[:3]}
    panels = {
        title: {verb: [hit(verb, goal, cover) for goal in goals] for verb in verbs}
        for cover, title in titles.items()
    }
    gains = {
        (goal, cover): hit("snapshot", goal, cover) - hit("precise", goal, cover)
        for goal, cover in product(goals, titles)
    }
    turning = min(hit("fire", *case) for case, gain in gains.items() if gain > 0)
    careful = [case for case, gain in gains.items() if gain < 0]
    clean = all(hit("fire", *case) < turning or hit("precise", *case) == 1 for case in careful)
    quicker = (
        f"{runs(goal for goal in goals if gains[goal, cover] > 0)} with {title}"
        for cover, title in titles.items()
    )
    return Finding(
        "Precise shot or snapshot?",
        f"Snapshot once a plain shot would hit {percent(turning)} of the time, until a precise "
        "one cannot miss"
        if clean
        else "No one rule holds",
        [
            "For at least one hit with a pistol in its first range increment, the snapshot is the "
            f"better at a dexterity + shoot of {listed(quicker)}. It gains at most "
            f"{percent(max(gains.values()))}, and where it is the worse it loses up to "
            f"{percent(-min(gains.values()))}. It can also hit twice, which the table above counts."
        ],
        ["roll"],
        Plot(
            "snapshot", "One turn's shooting", "Dexterity + shoot", "Chance to hit", goals, panels
        ),
    )


def never_best():
    def ask(fight, goal, within, against="idle"):
        return enfilade.solve(fight, "Ada", goal, within, against=against, only=ATTACKS)

    frail = {"stats": {"resolve": 2}}
    marksman = {"stats": {"dexterity": 10, "shoot": 10}}
    nimble = {"stats": {"dexterity": 7, "shoot": 5, "athletics": 8, "resolve": 2}}
    kinds = {
        "the first table": [solved(w, c, *one) for w, c, one in product(WEAPONS, COVERS, COLUMNS)],
        "a marksman": [ask(rifleman("none", n, ada=marksman), "down Bo", 1) for n in ARMOURS],
        "heavy armour": [ask(rifleman("none", n, ada=marksman), "down Bo", 3) for n in (8, 10)],
        "an empty weapon": [ask(rifleman(ada={"loaded": 0}), "hit Bo", 1)],
        "surviving return fire": [
            ask(rifleman(c, ada=nimble, bo={"plan": ["precise"]}), "survive", 2, "plan")
            for c in COVERS
        ],
        "two targets together": [
            ask(rifleman("none", 0, SECOND_TARGET, bo=frail), "win", n) for n in (1, 2)
        ],
        "three targets together": [
            ask(
                rifleman(
                    "none",
                    0,
                    SECOND_TARGET,
                    SECOND_TARGET | {"name": "Di", "at": [20, 4]},
                    bo=frail,
                ),
                "win",
                1,
            )
        ],
    }
    alone = {verb: Counter() for verb in ATTACKS}
    for kind, solutions in kinds.items():
        for solution in solutions:
            verbs = {action.split()[0] for action in best_of(solution)}
            if solution.value and len(verbs) == 1:
                alone[verbs.pop()][kind] += 1
    never = [f"`{verb}`" for verb in ATTACKS if not alone[verb]]
    return Finding(
        "Is any action never best?",
        f"Yes: {listed(never)}" if never else "No",
        [
            f"Over {sum(map(len, kinds.values()))} problems, the table counts those in which a "
            "verb is better than every other. No one moves in them, so the 5 m that may go with "
            "`fire` are worth nothing here.",
            table(
                ["Verb", "Best in", "Which"],
                ((f"`{verb}`", tally.total(), listed(tally)) for verb, tally in alone.items()),
            ),
        ],
        ["ammunition", "spread: how near its targets must be", "damage", "wounds"],
    )


QUESTIONS = (by_situation, precise_or_snapshot, never_best)
