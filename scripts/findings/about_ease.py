"""The claims that the `ease` page makes about aiming."""

from collections import Counter
from fractions import Fraction

from drawing import Plot
from page import EVEN, Finding, best_of, duel, listed, percent, runs, span, table, verdict

import enfilade
from enfilade.core.parsing import parse_action
from enfilade.outcomes.foresight import foresee

RULESET = "ease"
SCORES = (5, 10, 15, 20)
BEADS = range(5)
AIM, FIRE = "Ada: aim Bo", "Ada: fire Bo"
DUMMY = {"status": {"aware": False}}


def on_the_range(score, *others, bead=0, weapon="pistol", rounds=None, **sections):
    """At 10 m, against a target who is still and unaware."""
    ada = {"weapon": weapon, "stats": {"firearms": score}, "status": {"bead": bead}}
    ada |= {"loaded": rounds, "spare": 0} if rounds else {}
    return duel(RULESET, 10, ada, DUMMY, *others, **sections)


def hit(encounter, *actions):
    return enfilade.odds(encounter, actions).targets["Bo"].hit


def beads_after(encounter, aims):
    aim = parse_action(AIM, encounter.ruleset, encounter.names)
    foresight, beads = foresee(encounter, encounter.start, [aim] * aims), Counter()
    for _, weight in foresight.ends_of("Ada"):
        beads[foresight.fight["Ada"].bead] += Fraction(weight, foresight.total)
    return [Fraction(beads[bead]) for bead in BEADS]


def ratchet():
    aims = range(1, 11)
    by_aims = {score: [beads_after(on_the_range(score), n) for n in aims] for score in SCORES}
    settles = {score: sum(beads_after(on_the_range(score, bead=1), 1)[2:4]) for score in SCORES}
    tops = {score: beads_after(on_the_range(score, bead=3), 1)[4] for score in SCORES}
    mean = {s: [sum(b * p for b, p in enumerate(beads)) for beads in by_aims[s]] for s in SCORES}
    rows = (
        (
            s,
            settles[s],
            tops[s],
            by_aims[s][2][4],
            *(f"{float(mean[s][n]):+.2f}" for n in (0, 2, -1)),
        )
        for s in SCORES
    )
    headings = ["Score", "+1 becomes +2 or +3", "+3 becomes +4", "At +4 after 3 aims"]
    panels = {
        f"Score {s}": {f"+{b}" if b else "no bead": [p[b] for p in by_aims[s]] for b in BEADS}
        for s in (10, 20)
    }
    return Finding(
        "Does the bead ratchet to +2 or +3, and then +4?",
        verdict(chance > EVEN for chance in (*settles.values(), *tops.values())),
        [
            "The page expects a second aim to make +2 or +3 of a +1, and a third to reach +4. At "
            f"short range against a still target, the first step happens {span(settles.values())} "
            f"of the time, by Score, and the second {span(tops.values())}. Each aim replaces the "
            "bead, and +4 takes a QR1, which is a tenth of the success chance. From the third aim "
            "to the tenth, the mean bead rises by at most "
            f"{float(max(mean[s][-1] - mean[s][2] for s in SCORES)):.2f}.",
            table([*headings, "Mean bead, 1 aim", "3 aims", "10 aims"], rows),
        ],
        ["roll", "factor"],
        Plot("bead", "The bead after aiming again and again", "Aims", "Chance", aims, panels, True),
    )


def caps_itself():
    beats, horizons = range(1, 41), (2, 3, 6, 12, 40)

    def solved(score, bead, within):
        one_round = on_the_range(score, bead=bead, rounds=1)
        return enfilade.solve(one_round, "Ada", "hit Bo", within, only="aim,fire")

    solutions = {(s, bead): solved(s, bead, beats[-1]) for s in SCORES for bead in BEADS}

    def least_bead(score, within):
        fires = (b for b in BEADS if solutions[score, b].horizons[within - 1].best == FIRE)
        return next((f"+{bead}" if bead else "any" for bead in fires), "never")

    stops = [step.best == FIRE for s in SCORES for step in solutions[s, 4].horizons]
    wasted = {
        s: hit(on_the_range(s, bead=4), FIRE) - hit(on_the_range(s, bead=4), AIM, FIRE)
        for s in SCORES
    }
    values = {f"Score {s}": [step.value for step in solutions[s, 0].horizons] for s in SCORES}
    return Finding(
        "Does aiming cap itself?",
        verdict(stops),
        [
            "With one round and a target who waits, firing is best at +4 in "
            f"{sum(stops)} of {len(stops)} cases (four Scores, 1 to {beats[-1]} beats left). One "
            f"more aim at +4 takes {span(wasted.values())} off the chance to hit. The table "
            "says when a sniper should stop: it gives the least bead on which to fire.",
            table(
                ["Score", *(f"{n} beats left" for n in horizons)],
                ((s, *(least_bead(s, n) for n in horizons)) for s in SCORES),
            ),
        ],
        ["roll", "factor"],
        Plot("aiming", "One round, best play", "Beats", "Chance to hit", beats, {"": values}),
    )


def recoil():
    other = {"name": "Cy", "side": "red", "at": [10, 5], **DUMMY}
    gear = on_the_range(10).weapons
    kick = gear["battle-rifle"].recoil
    weapons = {"kicker": {"like": "pistol", "recoil": kick}}
    labels = {
        "pistol": f"pistol (recoil {gear['pistol'].recoil})",
        "kicker": f"the same with recoil {kick}",
        "battle-rifle": f"battle rifle (recoil {kick}, PM {gear['battle-rifle'].pm:+})",
    }
    first, second, down, beats = {}, {}, {}, range(1, 16)
    for weapon in labels:
        pair = on_the_range(10, other, weapon=weapon, weapons=weapons)
        first[weapon], second[weapon] = hit(pair, AIM, FIRE), hit(pair, "Ada: fire Cy", AIM, FIRE)
        single = on_the_range(10, weapon=weapon, weapons=weapons)
        solution = enfilade.solve(single, "Ada", "down Bo", beats[-1], only="aim,fire,clear")
        down[weapon] = [step.value for step in solution.horizons]
    even = {
        w: next((n for n, p in zip(beats, down[w], strict=True) if p >= EVEN), None) for w in labels
    }
    slower = {w: second[w] < second["pistol"] for w in ("kicker", "battle-rifle")}
    ahead = [n for n in beats if down["battle-rifle"][n - 1] > down["pistol"][n - 1]]
    return Finding(
        "Does recoil alone make a battle rifle slower than a pistol?",
        verdict(slower.values()),
        [
            "At Score 10 and short range, giving a pistol the rifle's recoil and nothing else "
            f"takes its second aimed shot from {percent(second['pistol'])} to "
            f"{percent(second['kicker'])}. The real rifle, which also handles better, has "
            f"{percent(second['battle-rifle'])}. With its Damage Class as well, it is likelier "
            f"than the pistol to put the target down at these horizons, of 1 to {beats[-1]} "
            f"actions: {runs(ahead)}. Beats lost by ending a turn early are not counted.",
            table(
                [
                    "Weapon",
                    "First aimed shot",
                    "Second aimed shot",
                    "Actions to an even chance of down",
                ],
                ((labels[w], first[w], second[w], even[w] or f"over {beats[-1]}") for w in labels),
            ),
        ],
        ["recoil: the weapons' figures are adapted", "jam", "damage", "wounds"],
        Plot(
            "recoil",
            "Putting a target down, best play",
            "Actions",
            "Chance",
            beats,
            {"": {labels[weapon]: down[weapon] for weapon in labels}},
        ),
    )


def patience_and_greed():
    turns = {
        "fire": [FIRE],
        "aim, aim, fire": [AIM, AIM, FIRE],
        "two shots": [f"{FIRE} split=2", FIRE],
        "three shots": [f"{FIRE} split=3", FIRE, FIRE],
    }
    cases = [(weapon, score) for weapon in ("pistol", "laser-pistol") for score in SCORES]
    hits = {
        (weapon, score): {
            name: hit(on_the_range(score, weapon=weapon), *turn) for name, turn in turns.items()
        }
        for weapon, score in cases
    }
    free = [row["aim, aim, fire"] >= row["fire"] for row in hits.values()]
    dear = [
        max(row["two shots"], row["three shots"]) < row["aim, aim, fire"] for row in hits.values()
    ]
    worse = [row["three shots"] < row["fire"] for row in hits.values()]
    harsh = {s: on_the_range(s, options={"failed_aim": "penalty"}) for s in SCORES}
    hurt = [s for s in SCORES if hit(harsh[s], AIM, AIM, FIRE) < hit(harsh[s], FIRE)]
    gunman = {"weapon": "pistol", "stats": {"firearms": 15}}
    armed = duel(RULESET, 10, gunman, gunman, options={"initiative": "fixed"})
    opening = enfilade.solve(armed, "Ada", "win", 3, against="best", only="aim,fire")
    values = {choice.action: choice.value for choice in opening.choices}
    return Finding(
        "Is patience free, and greed not?",
        f"Patience is {verdict(free, 'free', 'sometimes free', 'not free')}; greed "
        + verdict(dear, "never pays", f"pays in {dear.count(False)} of {len(dear)} cases", "pays"),
        [
            "The table gives the chance of at least one hit in one turn of three beats. Two aims "
            f"and a shot do at least as well as a plain shot in {sum(free)} of {len(free)} rows, "
            f"and better than any split in {sum(dear)}. Three shots do worse than one in "
            f"{sum(worse)}.",
            table(["Weapon", "Score", *turns], ((*case, *hits[case].values()) for case in cases)),
            'Under `failed_aim = "penalty"`, two aims lower the chance at '
            + (f"Score {listed(hurt)}. " if hurt else "none of these Scores. ")
            + "An aim can also be seen. Against an equal at Score 15 who is armed, aware and plays "
            f"his best, opening with an aim wins within three beats {percent(values[AIM])} of the "
            f"time and a plain shot {percent(values[FIRE])}; the best opening is "
            f"`{best_of(opening)[0]}`.",
        ],
        ["beats", "jam", "pre-empt: its bonus and its cost", "intense-action"],
    )


QUESTIONS = (ratchet, caps_itself, recoil, patience_and_greed)
