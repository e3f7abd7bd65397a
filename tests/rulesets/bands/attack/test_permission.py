import pytest

from tests.support.bands import WALL, Table, ally, gun, status

BANDS = ["engaged", "near", "short", "long", "far", "beyond"]
NO = None


def row(profile, bare, extended, mark):
    return pytest.param(profile, bare, extended, marks=mark, id=profile)


@pytest.mark.rule("bands.permission")
@pytest.mark.parametrize(
    ("profile", "bare", "extended"),
    [
        row(
            "close-melee",
            [0, NO, NO, NO, NO, NO],
            ("near", "lunge", -1),
            pytest.mark.rule("bands.profile-close-melee"),
        ),
        row(
            "reach-melee",
            [0, 0, NO, NO, NO, NO],
            ("short", "formation", -1),
            pytest.mark.rule("bands.profile-reach-melee"),
        ),
        row(
            "thrown",
            [-1, 0, -1, NO, NO, NO],
            ("long", "gear", -1),
            pytest.mark.rule("bands.profile-thrown"),
        ),
        row(
            "short-ranged",
            [-1, 0, 0, -1, NO, NO],
            ("far", "optics", NO),
            pytest.mark.rule("bands.profile-short-ranged"),
        ),
        row(
            "field-ranged",
            [-2, -1, 0, 0, NO, NO],
            ("far", "optics", -1),
            pytest.mark.rule("bands.profile-field-ranged"),
        ),
        row(
            "precision-ranged",
            [-2, -2, -1, 0, 0, NO],
            ("beyond", "spotter", -1),
            pytest.mark.rule("bands.profile-precision-ranged"),
        ),
        row(
            "area-ranged",
            [NO, -1, 0, 0, -1, NO],
            ("beyond", "spotter", NO),
            pytest.mark.rule("bands.profile-area-ranged"),
        ),
        row(
            "artillery",
            [NO, NO, NO, NO, 0, 0],
            ("long", "crewed", -1),
            pytest.mark.rule("bands.profile-artillery"),
        ),
        row(
            "ritual", [NO] * 6, ("beyond", "offering", 0), pytest.mark.rule("bands.profile-ritual")
        ),
        row(
            "vehicle",
            [NO, -1, 0, 0, 0, NO],
            ("beyond", "sensors", -1),
            pytest.mark.rule("bands.profile-vehicle"),
        ),
    ],
)
def test_a_profile_at_every_band(profile, bare, extended):
    table = Table(apart=None, ada={"weapon": gun(profile=profile)})
    assert [table.net(f"Ada: attack Bo band={band}") for band in BANDS] == bare
    band, condition, net = extended
    assert table.net(f"Ada: attack Bo band={band} with={condition}") == net


@pytest.mark.rule("bands.profile-sensor-guided", "bands.guidance")
def test_intact_guidance_adds_a_band_and_failed_guidance_is_pressure():
    weapon = {"weapon": gun(profile="sensor-guided", base="field-ranged")}
    locked = status(targeting="locked")
    pistol = {"weapon": gun(profile="sensor-guided", base="short-ranged")}
    assert [Table(apart=m, ada=weapon).net() for m in (45, 100, 151)] == [0, -1, None]
    assert [Table(apart=m, ada=pistol).net() for m in (18, 45, 100, 151)] == [0, -1, -2, None]
    assert Table(apart=100, ada=weapon, bo=locked).causes() == {"Locked target": 1}
    assert Table(apart=100, bo=locked).net() is None
    assert Table(apart=100, ada=weapon | status(jammed=True), bo=locked).net() is None
    assert Table(ada=weapon | status(jammed=True)).causes() == {"guidance has failed": -1}


@pytest.mark.parametrize(
    ("profile", "band", "condition"),
    [
        ("reach-melee", "short", "braced-line"),
        ("reach-melee", "short", "vehicle-mount"),
        ("thrown", "long", "special-gear"),
        ("short-ranged", "long", "aim"),
        ("short-ranged", "long", "excellent-position"),
        ("field-ranged", "far", "set-up"),
        ("precision-ranged", "beyond", "ritual-trace"),
        ("precision-ranged", "beyond", '"prepared position"'),
        ("artillery", "long", "directly-crewed"),
        ("artillery", "long", "dangerously-close"),
    ],
)
def test_a_condition_may_be_given_in_the_rule_books_words(profile, band, condition):
    table = Table(apart=None, ada={"weapon": gun(profile=profile)})
    assert table.net(f"Ada: attack Bo band={band} with={condition}") == -1


def test_a_refusal_says_what_would_grant_permission():
    refusal = Table(apart=100).refusal("Ada: attack Bo")
    assert refusal.rule == "bands.permission"
    assert all(word in refusal.reason for word in ("with=optics", "elevation", "Near", "Long"))


def test_a_tag_a_talent_the_map_or_setting_up_supplies_a_condition():
    assert Table(apart=100, ada={"weapon": gun("Precise")}).net() == -1
    assert Table(apart=100, ada={"talents": ["marksman"]}).net() == -1
    assert Table(apart=100, ada={"elevation": 3}).net() == -1
    assert Table(apart=100, ada={"elevation": 2.9}).net() is None
    assert Table(apart=100).do("Ada: set-up").net() == 0
    sniper = {"apart": 200, "ada": {"weapon": gun(profile="precision-ranged")}}
    assert Table(ally(talents=["Spotter"]), **sniper).net() == -1
    assert Table(ally(), **sniper).net() is None


@pytest.mark.rule("bands.tag")
def test_a_tag_beats_the_profile_and_an_encounter_may_declare_its_own():
    assert Table(apart=1, ada={"weapon": gun("Concealable", profile="short-ranged")}).net() == 0
    assert Table(apart=5, ada={"weapon": gun("Reach", profile="close-melee")}).net() == 0
    tags = {"Scoped": {"like": ["Precise"], "refused": ["near"]}}
    scoped = {"ada": {"weapon": gun("scoped")}, "tags": tags}
    assert Table(apart=100, **scoped).net() == -1
    assert Table(apart=5, **scoped).net() is None
    talents = {"Point Blank": {"comfortable": ["engaged"]}}
    assert Table(apart=1, ada={"talents": ["point-blank"]}, talents=talents).net() == 0


def test_a_wall_breaks_the_line_of_all_but_indirect_fire_and_a_curtain_does_not():
    def table(profile, material):
        walls = {"walls": [WALL | {"material": material}]}
        ada = {"weapon": gun(profile=profile)}
        return Table(apart=100, ada=ada, bo=status(targeting="locked"), map=walls)

    assert "line of effect" in table("precision-ranged", "brick").refusal("Ada: attack Bo").reason
    assert table("precision-ranged", "curtain").allows("Ada: attack Bo")
    assert table("artillery", "brick").allows("Ada: attack Bo")


def test_an_encounter_overrides_a_profile():
    rules = {"permission": {"profiles": {"field-ranged": {"pressured": {"far": 2}}}}}
    assert Table(apart=100, rules=rules).net() == -2
