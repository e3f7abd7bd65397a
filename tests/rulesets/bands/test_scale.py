import pytest

import enfilade
from tests.support.bands import Table, ally, enemy, gun, scene, status

TOUGH = {"stats": {"grit": 99}}


def struck_by(threat, *actions, **keys):
    """Who must defend when a one-round countdown lands, after Ada's and Bo's actions."""
    threats = [{"name": "It", "rounds": 1, "side": "red", **threat}]
    game = enfilade.Game(scene(threats=threats, **keys), seed=1, dice="ask")
    for action in actions:
        game.act(action)
    return game.show().next if game.show().question.kind == "roll" else None


@pytest.mark.rule("bands.scale", "bands.scale-vehicle")
def test_a_vehicle_weapon_destroys_cover_and_wounds_seriously():
    def after(**weapon):
        table = Table(ada={"weapon": gun(harm=1, **weapon)}, bo=status(cover="hard"))
        return table.do("Ada: attack Bo outcome=costly")["Bo"].wounds, table.cover()

    assert after() == (0, "hard")
    assert after(scale="vehicle") == after(profile="vehicle") == (2, "under-fire")


@pytest.mark.parametrize("hull", [{"scale": "vehicle"}, {"tags": ["Vehicle"]}])
def test_a_personal_weapon_needs_permission_against_a_vehicle(hull):
    assert Table(bo=hull).refusal("Ada: attack Bo").rule == "bands.scale"
    assert Table(bo=hull).allows("Ada: attack Bo with=weak-point")
    assert Table(bo=hull, ada={"weapon": gun("Breach")}).allows("Ada: attack Bo")
    assert Table(bo=hull, ada={"weapon": gun(profile="vehicle")}).allows("Ada: attack Bo")


@pytest.mark.rule("bands.scale-orbital")
def test_an_orbital_weapon_is_a_countdown_and_not_an_attack():
    designator = {"ada": {"weapon": "orbital-designator"}, "apart": 100}
    assert Table(**designator).refusal("Ada: attack Bo").rule == "bands.scale"
    game = enfilade.Game(scene(**designator), seed=1, dice="ask")
    for action in ["call Bo", *["pass"] * 4]:
        game.act(action)
    assert any("lands in 1 round" in note for note in game.show().notes)
    game.act("pass")
    game.roll([1, 1])
    assert game.show().fighters["Bo"].down


@pytest.mark.rule("bands.scale-sniper-artillery")
def test_the_ways_out_of_artillery_and_a_sniper():
    shells = {"kind": "artillery", "at": [0, 0], "spotter": "Bo"}
    assert struck_by(shells, "pass", "pass") == "Ada"
    assert struck_by(shells, "shelter", "pass") is None
    assert struck_by(shells, "rush to=0,9", "pass") is None
    assert struck_by(shells, "disrupt It with=jamming outcome=clean", "pass") is None
    assert struck_by(shells, "jam Bo with=jamming outcome=clean", "pass") is None
    assert struck_by(shells, "smoke with=smoke", "pass") == "Ada"
    assert struck_by({"kind": "sniper", "spotter": "Bo"}, "smoke with=smoke", "pass") is None


def test_a_countdown_ends_with_its_spotter():
    threats = [{"name": "Shells", "kind": "artillery", "spotter": "Bo"}]
    table = Table(enemy(), threats=threats)
    assert table.do("Ada: attack Bo outcome=clean").fight.scene.threats
    assert not table.do("Ada: attack Bo outcome=clean").fight.scene.threats


@pytest.mark.rule("bands.scale-ritual")
def test_a_ritual_needs_permission_and_a_ward_stops_it_where_shelter_does_not():
    assert not Table(ada={"weapon": gun(profile="ritual")}).allows("Ada: call Bo")
    assert Table(ada={"weapon": "ritual-focus"}).do("Ada: call Bo").fight.scene.threats
    rite = {"kind": "ritual", "spotter": "Bo"}
    assert struck_by(rite, "shelter", "pass") == "Ada"
    assert struck_by(rite, "ward with=magic", "pass") is None


@pytest.mark.rule("bands.scale-drone")
def test_a_drone_is_a_fighter_or_its_owners_extension():
    free = ally(at=(90, 0), tags=["Drone"])
    owned = free | {"owner": "Ada"}

    def order(drone):
        return [name for name, _ in enfilade.Game(scene(drone), seed=1).show().timeline]

    assert (order(free), order(owned)) == (["Ada", "Bo", "Cy"], ["Ada", "Bo"])
    table = Table(owned, apart=100, ada=status(targeting="hidden"), bo=TOUGH)
    assert not table.allows("Ada: attack Bo") and not table.allows("Cy: attack Bo")
    table.do("Ada: attack Bo via=Cy outcome=clean", "Ada: lock Bo outcome=clean")
    assert (table["Bo"].wounds, table.sees("Bo", "Ada"), table.contact().source) == (
        2,
        "hidden",
        "drone",
    )
    assert not table.do("Bo: jam Cy with=jamming outcome=clean").allows("Ada: attack Bo via=Cy")
    assert table.do("Bo: attack Cy outcome=breakthrough").sees() == "clear"


@pytest.mark.rule("bands.era")
@pytest.mark.parametrize(
    ("era", "weapon", "ada", "outcome", "read", "with_era", "without"),
    [
        pytest.param(
            "ME",
            "bow",
            status(hidden=True),
            "clean",
            lambda t: t.sees("Bo", "Ada"),
            "hidden",
            "clear",
            marks=pytest.mark.rule("bands.era-me"),
        ),
        pytest.param(
            "IN",
            "musket",
            {},
            "clean",
            lambda t: t["Ada"].resource,
            "spent",
            "ready",
            marks=pytest.mark.rule("bands.era-in"),
        ),
        pytest.param(
            "MO",
            "assault-rifle",
            {},
            "costly",
            lambda t: t["Ada"].resource,
            "low",
            "ready",
            marks=pytest.mark.rule("bands.era-mo"),
        ),
        pytest.param(
            "PM",
            "smart-rifle",
            {},
            "clean",
            lambda t: t.allows("Ada: lock Bo source=heat"),
            True,
            False,
            marks=pytest.mark.rule("bands.era-pm"),
        ),
        pytest.param(
            "ES",
            "vacuum-carbine",
            {},
            "trouble",
            lambda t: t["Ada"].wounds,
            1,
            0,
            marks=pytest.mark.rule("bands.era-es"),
        ),
        pytest.param(
            "FF",
            "resonance-lance",
            {},
            "clean",
            lambda t: t.allows("Ada: lock Bo source=mark"),
            True,
            False,
            marks=pytest.mark.rule("bands.era-ff"),
        ),
    ],
)
def test_an_era_gives_gear_and_tags_and_forbids_nothing(
    era, weapon, ada, outcome, read, with_era, without
):
    options, attack = {"options": {"era": era}}, f"Ada: attack Bo outcome={outcome}"
    plain = {"ada": {"weapon": {"profile": "field-ranged"}} | ada}
    assert (read(Table(**plain, **options).do(attack)), read(Table(**plain).do(attack))) == (
        with_era,
        without,
    )
    table = Table(ada={"weapon": None}, bo={"weapon": "resonance-lance"}, **options)
    assert (table["Ada"].weapon.name, table.net("Bo: attack Ada")) == (weapon, 0)
    assert sum(one.era == era for one in table.encounter.weapons.values()) >= 3
