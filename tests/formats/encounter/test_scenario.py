"""Reading a scenario: what is refused, and what is warned of."""

import jsonschema
import pytest

from enfilade.formats.encounter.json_schema import encounter_schema
from enfilade.scenario.model import scenario_of
from tests.support.scenarios import VAN, fighter, problems, scene, trio

MAP = {"size": [40, 20], "walls": [{"from": [1, 1], "to": [2, 2]}]}


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ("", "expected a condition"),
        ("not", "expected a condition"),
        ("dwon Bo", 'unknown condition "dwon"; did you mean "down"?'),
        ("down", "write down WHO [count=N]"),
        ("down Boo", 'unknown fighter, side or group "Boo"; did you mean "Bo"?'),
        ("down Bo rounds=2", 'unexpected "rounds="'),
        ("down red count=0", "from 1 to 500"),
        ('down "Bo', "a quote is not closed"),
        ("round three", 'found "three"'),
        ("round 1001", "from 1 to 1,000"),
        ("after ²", "takes a whole number"),
        ("in Ada", "write in WHO PLACE"),
        ("in Ada vann", 'unknown place "vann"; did you mean "van"?'),
        ("holds Ada van", 'unknown side "Ada"'),
        ([], "expected"),
        (3, "expected text"),
        (["round 2"] * 21, "at most 20"),
    ],
)
def test_a_bad_condition(when, cause):
    found = problems(places=VAN, objectives=[{"when": when}])
    assert ("objectives[0].when" in found, cause in found) == (True, True), found


@pytest.mark.parametrize(
    ("sections", "cause"),
    [
        (
            {"places": {"van": {"centre": [58, 10], "radius": 3}}},
            "places.van: 58,10 is off the map",
        ),
        ({"places": {"a": {"points": [[50, 0], [60, 0], [60, 9]]}}}, "places.a: 50,0 is off the"),
        ({"places": {"van": {"centre": [5, 5]}}}, "a place takes either"),
        ({"places": {"van": VAN["van"], "VAN": VAN["van"]}}, "a name of its own"),
        ({"places": {str(n): VAN["van"] for n in range(201)}}, "at most 200"),
        ({"sides": {"rde": {"neutral": True}}}, 'unknown side "rde"; did you mean "red"?'),
        ({"sides": {"red": {"allies": ["green"]}}}, 'sides.red.allies: unknown side "green"'),
        ({"sides": {"red": {"temper": "calm"}}}, 'unknown value "calm"'),
        ({"objectives": [{"side": "green", "when": "round 2"}]}, "objectives[0].side: unknown"),
        ({"objectives": [{"side": "red"}]}, 'the key "when" is missing'),
        ({"objectives": [{"when": "round 2"}] * 101}, "at most 100"),
        ({"triggers": [{"when": "round 2", "say": "a"}] * 201}, "at most 200"),
        ({"fighters": trio(Bo={"orders": "go"})}, "fighters.Bo.orders: expected hold, hunt"),
        ({"fighters": trio(Bo={"orders": "guard Zed"})}, 'unknown fighter, side or group "Zed"'),
        ({"fighters": trio(Bo={"arrives": "soon"})}, "fighters.Bo.arrives: unknown condition"),
        ({"fighters": trio(Bo={"name": "Red"}, Cy={"breaks": "down red"})}, "is ambiguous"),
    ],
)
def test_a_bad_table(sections, cause):
    assert cause in problems(map=MAP, **sections)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("fighters.Bo.at=[1,1]", "a trigger sets only a door"),
        ("fighters.Bo=", "a trigger sets only a door"),
        ("map.visibility=poor", "a trigger sets only a door"),
        ("map.walls.0.door=open", 'wall "0" is not a door'),
        ("fighters.Zed.status.posture=prone", '"Zed"'),
        ("fighters.Bo.status.psture=prone", 'did you mean "posture"?'),
        ("fighters.Bo.status.posture=flat", 'unknown value "flat"'),
        ("fighters.Bo.status.down=true", 'unknown status "down"'),
        ("open the door", "expected PATH=VALUE"),
    ],
)
def test_a_trigger_that_sets_what_it_may_not(setting, cause):
    found = problems(map=MAP, triggers=[{"when": "round 2", "set": [setting]}])
    assert ("triggers[0].set" in found, cause in found) == (True, True), found


def test_orders_temper_and_player_are_kept():
    cast = trio(
        Ada={"orders": "GO van", "player": "Sam"}, Bo={"orders": "guard Cy", "temper": "steady"}
    )
    role = scenario_of(
        scene("victory", cast, places=VAN, sides={"Red": {"temper": "reckless"}})
    ).role
    assert (role("Ada").orders.place.name, role("Ada").player) == ("van", "Sam")
    assert (role("Bo").orders.kind, role("Bo").orders.who) == ("guard", ("Cy",))
    assert [role(name).temper for name in ("Ada", "Bo", "Cy")] == ["steady", "steady", "reckless"]


@pytest.mark.parametrize(
    ("arrivals", "when", "warning"),
    [
        ({}, "seen Ada", "objectives[0].when: it is met before anyone acts"),
        ({}, "round 1", "objectives[0].when: it is met before anyone acts"),
        ({}, "down red count=3", "asks for 3, and there are only 2"),
        ({"Cy": "down Cy"}, "after 4", "fighters.Cy.arrives: this reserve can never arrive"),
        ({"Cy": "down red"}, "after 4", "needs Cy, who would not have arrived"),
        ({"Cy": "hurt Di", "Di": "seen Cy"}, "after 4", "needs Di, who would not have arrived"),
        ({"Cy": "round 5"}, "after 4", "ends the fight before round 5 is played"),
        ({"Cy": "down Bo"}, "down Bo", 'the objective "down Bo" ends the fight at that moment'),
        ({"Cy": ["round 3", "not round 2"]}, "after 4", "cannot hold along with the rest"),
        ({"Bo": "hurt Ada", "Cy": "hurt Ada", "Di": "hurt Ada"}, "after 4", "ends at once"),
        ({"Cy": "round 4", "Di": "down Cy"}, "after 4", None),
        ({"Cy": "down red count=1"}, "after 4", None),
    ],
)
def test_warnings(arrivals, when, warning):
    cast = [*trio(), *[fighter("Di", "red", 25)] * ("Di" in arrivals)]
    cast = [
        one | ({"arrives": arrivals[one["name"]]} if one["name"] in arrivals else {})
        for one in cast
    ]
    warnings = scene("victory", cast, objectives=[{"when": when}]).warnings
    assert warning in "\n".join(warnings) if warning else warnings == ()


def test_the_schema_knows_a_scenario():
    keys = {"arrives": ["round 2"], "breaks": "down Bo", "orders": "hold", "player": "Sam"}
    document = scene(
        "victory",
        trio(Cy=keys),
        places=VAN,
        sides={"red": {"temper": "cautious"}},
        objectives=[{"side": "red", "when": "after 3", "secret": True}],
        triggers=[{"when": "round 2", "say": "Now"}],
    ).document
    validator = jsonschema.Draft7Validator(encounter_schema())
    assert list(validator.iter_errors(document)) == []
    assert not validator.is_valid(document | {"objectives": [{"side": "red"}]})
