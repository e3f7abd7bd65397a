import pytest

from enfilade.analysis.simulation.results import Fall, difference, lead_of, summarise, wilson
from enfilade.app.studies.study import trial_of
from enfilade.core.events import Fired, Hit
from enfilade.core.state import Ending
from enfilade.outcomes.memory import counter_entries
from tests.support.encounters import encounter


@pytest.mark.parametrize(
    ("count", "fights", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718), (20, 20, 0.8389, 1)],
)
def test_wilson_intervals(count, fights, low, high):
    estimate = wilson(count, fights)
    assert (round(estimate.low, 4), round(estimate.high, 4)) == (low, high)


def test_the_interval_of_a_difference():
    change = difference(wilson(48, 80), wilson(56, 70))
    assert [round(x, 4) for x in (change.value, change.low, change.high)] == [0.2, 0.0524, 0.3339]


def test_lines_add_up():
    sides = {"Ada": "blue", "Cy": "blue", "Bo": "red"}
    fighters = [{"name": n, "side": s, "at": [i, 0]} for i, (n, s) in enumerate(sides.items())]
    trial = trial_of(encounter("victory", *fighters), 0, 10, "plain")

    def line(tally, last_round, ending, *down):
        cells = [0] * trial.ledger.round
        for column, amount in counter_entries(trial.encounter, tally):
            cells[column] += amount
        fallen = [name in down for name in sides]
        places = [trial.ledger.code((x + 0.1, 0.0)) for x in range(3)]
        return [*cells, last_round, trial.ledger.code(ending), *fallen, *[0] * len(sides), *places]

    lines = [
        line(
            [Fired("Ada", 3), Hit("Ada", "Cy", ""), Hit("Ada", "Bo", "")],
            2,
            Ending("blue"),
            "Cy",
            "Bo",
        ),
        line([Hit(None, "Ada", "")], 11, None),
        line([], 4, Ending(None), "Ada", "Cy", "Bo"),
        line([Fired("Ada", 1)], 4, Ending("red"), "Ada", "Cy"),
    ]
    result = summarise(trial, trial.ledger.count(lines, 1))
    assert (result.wins, result.draws, result.out_of_time) == ({"blue": 1, "red": 1}, 2, 1)
    assert (result.first_wins, result.first_draw) == ({"blue": 1, "red": 4}, 2)
    assert (result.rounds.counts, result.rounds.mean) == ({2: 1, 4: 2, 10: 1}, 5)
    assert result.losses == {"blue": (1, 1, 2), "red": (2, 2)}
    ada = result.fighters["Ada"]
    assert (ada.down.value, ada.fired, ada.struck, ada.friendly_hits) == (0.5, 1, 0.25, 0.25)
    assert result.friendly_fire.value == 0.25
    assert result.falls == (
        Fall("blue", (1, 0), 3),
        Fall("blue", (0, 0), 2),
        Fall("red", (2, 0), 2),
    )


def test_a_typical_fight_has_the_commonest_ending_and_its_median_length():
    fighters = [{"name": side, "side": side, "at": [0, 0]} for side in ("blue", "red")]
    trial = trial_of(encounter("victory", *fighters), 0, 10, "plain")
    ledger, fights = trial.ledger, [("red", 4), ("blue", 9), ("blue", 2), ("blue", 4), ("red", 4)]
    lines = [[0] * ledger.width for _ in fights]
    for line, (winner, rounds) in zip(lines, fights, strict=True):
        line[ledger.round], line[ledger.ending] = rounds, ledger.code(Ending(winner))
    assert summarise(trial, ledger.count(lines[:2], 1).add(ledger.count(lines[2:], 3))).typical == 4


@pytest.mark.parametrize(
    ("blue", "red", "fights", "verdict"),
    [
        (0, 0, 0, "too few fights to tell"),
        (1, 0, 1, "too few fights to tell"),
        (5, 0, 5, "too few fights to tell"),  # By the sign test, p is 1/16
        (6, 0, 6, "ahead"),  # and here 1/32.
        (8, 2, 10, "too few fights to tell"),
        (25, 25, 50, "too few fights to tell"),  # A lead of 27 points is within the interval.
        (100, 100, 200, "even"),
        (560, 440, 1000, "edge"),
        (80, 20, 100, "favourite"),
        (0, 0, 5, "too few fights to tell"),
        (0, 0, 20, "no winner"),
    ],
)
def test_a_verdict_waits_for_the_evidence(blue, red, fights, verdict):
    friends = {"blue": {"blue"}, "red": {"red"}}
    assert lead_of({"red": red, "blue": blue}, fights, friends).verdict == verdict


def test_allies_are_not_each_others_rivals():
    friends = {"blue": {"blue", "green"}, "green": {"blue", "green"}, "red": {"red"}}
    lead = lead_of({"blue": 80, "green": 80, "red": 20}, 100, friends)
    assert (lead.verdict, lead.side, lead.over) == ("favourite", "blue", "red")
