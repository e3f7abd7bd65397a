"""Crossing a kill zone in `bands`."""

from fractions import Fraction

from drawing import Plot
from page import EVEN, Finding, percent, table

import enfilade
from enfilade.core.parsing import parse_action
from enfilade.outcomes.foresight import foresee

RULESET = "bands"
EXCHANGES = range(1, 7)
NONE = "no countermeasure"
WAYS = {
    NONE: ([], "Ada: cross"),
    "a decoy": ([], "Ada: cross with=decoy"),
    "covering fire": (["Cy: suppress Bo"], "Ada: cross"),
    "smoke": (["Cy: smoke Ada"], "Ada: cross"),
}


def chance_that(holds, street, texts):
    actions = [parse_action(text, street.ruleset, street.names) for text in texts]
    foresight = foresee(street, street.start, actions)
    weight = sum(weight for _, weight in foresight.ends_of("Ada") if holds(foresight.fight["Ada"]))
    return Fraction(weight, foresight.total)


def kill_zone():
    street = enfilade.load("kill-zone")
    steps = street.rules.kill_zone.steps

    def after(holds, way, exchanges):
        before, cross = WAYS[way]
        return chance_that(holds, street, [*before, *[cross] * exchanges])

    across = {
        way: [after(lambda ada: ada.crossed and not ada.down, way, n) for n in EXCHANGES]
        for way in WAYS
    }
    down = {way: after(lambda ada: ada.down, way, EXCHANGES[-1]) for way in WAYS}
    soonest = {way: chances[steps - 1] for way, chances in across.items()}
    best = max(soonest, key=soonest.get)
    unaided = "less" if across[NONE][-1] < EVEN else "no less"
    return Finding(
        "How likely is a kill zone to be crossed?",
        f"In {steps} exchanges, {percent(soonest[NONE])} unaided and "
        f"{percent(soonest[best])} with {best}",
        [
            f"In the `kill-zone` example Ada, with defence 2, needs {steps} position steps to get "
            "out from under a machine gun. Unaided, only a Breakthrough gives one, and after "
            f"{EXCHANGES[-1]} exchanges she has {unaided} than an even chance of being across. Cy "
            "throws the smoke, or gives the covering fire, just before she starts; the decoy is a "
            "countermeasure that does not answer the firing angle. The gun makes no attacks of "
            "its own here: all the harm comes from her crossing rolls.",
            table(
                [
                    "With",
                    *(f"Across in {n}" for n in (steps, steps + 1, EXCHANGES[-1])),
                    f"Down in {EXCHANGES[-1]}",
                ],
                (
                    (way, *across[way][steps - 1 : steps + 1], across[way][-1], down[way])
                    for way in WAYS
                ),
            ),
        ],
        ["roll", "pressure", "wounds", "kill-zone: which countermeasures answer the angle"],
        Plot(
            "kill-zone",
            "Crossing under fire",
            "Exchanges",
            "Across and up",
            EXCHANGES,
            {"": across},
        ),
    )


QUESTIONS = (kill_zone,)
