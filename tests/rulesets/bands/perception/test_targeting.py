import pytest

import enfilade
from enfilade.app.game import referee_of
from enfilade.rulesets.bands.perception import observing
from tests.support.bands import WALL, Table, ally, enemy, gun, scene, status

CORNER = {"map": {"walls": [{"from": [25, 2], "to": [25, 20]}]}}
"""Bo is in view at 30,0 and out of it at 30,5."""
HIDDEN = status(targeting="hidden")
SENSORS = {"tags": ["Electronic"]}
SMOKE = "Bo: smoke with=smoke"


@pytest.mark.parametrize(
    ("state", "net", "presence"),
    [
        pytest.param("clear", 0, "here", marks=pytest.mark.rule("bands.targeting-clear")),
        pytest.param("obscured", -1, "here", marks=pytest.mark.rule("bands.targeting-obscured")),
        pytest.param(
            "concealed", -2, "remembered", marks=pytest.mark.rule("bands.targeting-concealed")
        ),
        pytest.param("hidden", None, "unknown", marks=pytest.mark.rule("bands.targeting-hidden")),
        pytest.param("locked", 1, "here", marks=pytest.mark.rule("bands.targeting-locked")),
        pytest.param("spoofed", -2, "here", marks=pytest.mark.rule("bands.targeting-spoofed")),
    ],
)
def test_a_stated_targeting_overrides_the_weather(state, net, presence):
    table = Table(bo=status(targeting=state), map={"visibility": "poor"})
    assert (table.net(), table.view()["Bo"].presence) == (net, presence)


@pytest.mark.rule("bands.guidance-sight")
def test_sight_gives_clear_obscured_or_nothing():
    low = {"from": [29, -2], "to": [29, 2], "height": 1}
    maps = [{}, {"walls": [low]}, {"visibility": "poor"}, {"walls": [WALL]}]
    assert [Table(map=one).sees() for one in maps] == ["clear", "obscured", "obscured", "hidden"]


@pytest.mark.rule("bands.targeting")
def test_one_who_leaves_sight_is_concealed_at_the_last_place_for_two_rounds():
    table = Table(**CORNER).do("Bo: move to=30,5")
    contact = table.contact()
    assert (contact.state, contact.source, contact.confidence, contact.rounds) == (
        "concealed",
        "memory",
        1,
        2,
    )
    assert table.do("Ada: pass").view()["Bo"].at == (30, 0)
    assert (table.do("Ada: pass").sees(), table.view()["Bo"].presence) == ("hidden", "unknown")


def test_each_observer_has_a_state_of_its_own():
    table = Table(ally(at=(30, 12)), bo={"at": [30, 5]}, **CORNER)
    assert (table.sees("Cy"), table.sees("Ada"), table.contact().source) == (
        "clear",
        "concealed",
        "an ally",
    )


@pytest.mark.rule("bands.route-improve")
def test_an_angle_or_a_revealing_hit_improves_targeting():
    table = Table(bo={"at": [30, 3]}, **CORNER)
    assert (table.sees(), table.do("Ada: sprint to=0,-18").sees()) == ("hidden", "clear")
    for tags, state in ((["Revealing"], "clear"), ([], "concealed")):
        table = Table(ada={"weapon": gun(*tags)}, bo=status(targeting="concealed"))
        assert table.do("Ada: attack Bo outcome=clean").sees() == state


@pytest.mark.rule("bands.route-worsen")
def test_smoke_obscures_until_it_clears():
    game = enfilade.Game(scene(), seed=1)
    game.act("Ada: smoke with=smoke")
    obscured = []
    for _ in range(4):
        obscured.append("Obscured" in game.show().fighters["Ada"].notes)
        game.act("pass"), game.act("pass")
    assert obscured == [True, True, True, False]


@pytest.mark.rule("bands.route-break-lock")
@pytest.mark.parametrize(
    ("source", "means", "broken_by"),
    [
        ("sight", "optics", ["wall", "smoke"]),
        ("heat", "sensors", ["wall", "jam"]),
        ("drone", "drone", ["jam"]),
        ("blood", "blood", ["ward"]),
        ("mark", "mark", ["ward"]),
    ],
)
def test_each_source_of_a_lock_breaks_in_its_own_way(source, means, broken_by):
    attempts = {
        "wall": "Bo: move to=30,4",
        "smoke": SMOKE,
        "jam": "Bo: jam Ada with=jamming outcome=clean",
        "ward": "Bo: ward with=ward",
    }
    lock = f"Ada: lock Bo source={source} with={means} outcome=clean"
    broken = [
        name for name, act in attempts.items() if Table(**CORNER).do(lock, act).sees() != "locked"
    ]
    assert broken == broken_by


def test_a_lock_ends_with_its_time_or_its_holder():
    table = Table(ally(), ada=SENSORS).do("Ada: lock Bo outcome=clean", "Bo: pass", "Bo: pass")
    assert (table.sees(), table.do("Bo: pass").sees()) == ("locked", "clear")
    table.do("Ada: lock Bo outcome=clean", "Bo: attack Ada outcome=breakthrough")
    assert table["Bo"].locks == ()


@pytest.mark.rule("bands.detection", "bands.detection-hide")
def test_hiding_needs_permission_and_goes_one_step_or_two():
    assert Table().refusal("Bo: hide").rule == "bands.detection"
    outcomes = ("unstable", "costly", "clean", "breakthrough")
    states = [
        Table(bo=status(cover="partial")).do(f"Bo: hide outcome={o}").sees() for o in outcomes
    ]
    assert states == ["clear", "obscured", "obscured", "concealed"]
    table = Table(bo={"tags": ["Stealth"]}).do(*["Bo: hide outcome=clean"] * 3)
    assert (table.sees(), table.view()["Bo"].presence) == ("hidden", "unknown")


def test_walking_round_someones_cover_ends_their_hiding():
    low = {"from": [4, -1], "to": [4, 1], "height": 1.1}
    table = Table(apart=5, map={"walls": [low]}).do("Bo: hide outcome=breakthrough")
    assert (table.sees(), table.do("Ada: rush to=7,3").sees()) == ("hidden", "clear")


@pytest.mark.rule("bands.detection-sneak")
def test_sneaking_gives_nothing_away_and_walking_does():
    assert Table(bo=HIDDEN).do("Bo: sneak to=25,0 outcome=clean").sees() == "hidden"
    assert Table(bo=HIDDEN).do("Bo: sneak to=25,0 outcome=unstable").sees() == "concealed"
    assert Table(bo=HIDDEN).do("Bo: move to=25,0").sees() == "concealed"
    assert not Table().allows("Bo: sneak to=25,0")


@pytest.mark.rule("bands.detection-reveal")
@pytest.mark.parametrize("stated", [HIDDEN, status(hidden=True)])
def test_revealing_goes_one_step_or_two_and_needs_a_way_to_sense(stated):
    outcomes = ("unstable", "clean", "breakthrough")
    states = [Table(bo=stated).do(f"Ada: reveal outcome={o}").sees() for o in outcomes]
    assert states == ["hidden", "concealed", "obscured"]
    assert (
        Table(bo=stated, ada={"tags": ["Revealing"]}).do("Ada: reveal outcome=clean").sees()
        == "obscured"
    )
    walled = {"map": {"walls": [WALL]}}
    assert Table(**walled).refusal("Ada: reveal Bo").rule == "bands.detection"
    assert Table(ada=SENSORS, **walled).do("Ada: reveal outcome=breakthrough").sees() == "concealed"


@pytest.mark.rule("bands.detection-gain-lock", "bands.guidance-sensor-lock")
def test_a_lock_needs_a_source_and_sees_through_smoke():
    assert Table().refusal("Ada: lock Bo").rule == "bands.detection"
    table = Table(ada=SENSORS).do(SMOKE)
    assert table.net() == -1
    table.do("Ada: lock Bo outcome=clean")
    assert (table.net(), table.contact().source, table.contact().confidence) == (1, "heat", 2)


@pytest.mark.rule("bands.detection-break-lock")
def test_breaking_a_lock():
    locked = {"bo": status(targeting="locked")}
    assert not Table(**locked).allows("Bo: break-lock")
    assert not Table().allows("Bo: break-lock with=jamming")
    outcomes = ("unstable", "clean", "breakthrough")
    states = [
        Table(**locked).do(f"Bo: break-lock with=jamming outcome={o}").sees() for o in outcomes
    ]
    assert states == ["locked", "clear", "concealed"]
    firm = Table(ada=SENSORS, bo=SENSORS).do("Ada: lock Bo outcome=breakthrough")
    assert firm.causes("Bo: break-lock")["a firm lock"] == -1


@pytest.mark.rule("bands.detection-spoof")
def test_a_spoof_misleads_the_view_and_area_fire_until_confirmed():
    assert not Table().allows("Bo: spoof")
    table = Table(bo={"tags": ["Decoy"]}).do("Bo: spoof at=30,9 outcome=clean")
    assert (table.view()["Bo"].at, table.view("red")["Bo"].at) == ((30, 9), (30, 0))
    assert table.do("Ada: suppress Bo outcome=clean").net("Bo: attack Ada") == 0
    table.do("Ada: confirm Bo outcome=clean")
    assert (table.view()["Bo"].at, table.sees()) == ((30, 0), "clear")
    assert not table.allows("Ada: confirm Bo")


def test_a_stated_spoof_misleads_with_a_map_or_none():
    spoofed = {"bo": status(targeting="spoofed")}
    assert Table(**spoofed).view()["Bo"].at != (30, 0)
    assert Table(**spoofed).do("Ada: confirm Bo outcome=clean").view()["Bo"].at == (30, 0)
    game = enfilade.Game(scene(apart=None, options={"band": "short"}, **spoofed), seed=1)
    assert "Ada and Bo: Long" in game.show("blue").notes
    assert "Ada and Bo: Long" not in game.show().notes


@pytest.mark.rule("bands.stealth-from-hidden")
@pytest.mark.parametrize("stated", [HIDDEN, status(hidden=True)])
@pytest.mark.parametrize(
    ("tag", "after"),
    [
        ("Limited", "clear"),
        ("Silent", "hidden"),
        ("Veiled", "hidden"),
        ("Remote", "hidden"),
        ("Indirect", "hidden"),
    ],
)
def test_attacking_from_hidden_has_edge_and_reveals_all_but_the_quiet(stated, tag, after):
    table = Table(ada={"weapon": gun(tag)} | stated)
    assert table.net() == 1
    assert table.do("Ada: attack Bo outcome=clean").sees("Bo", "Ada") == after


@pytest.mark.rule("bands.stealth-from-concealed")
def test_attacking_from_concealed_has_edge_and_reveals_only_as_a_cost():
    ada = {"ada": status(targeting="concealed")}
    assert Table(**ada).net() == 1
    states = [
        Table(**ada).do(f"Ada: attack Bo outcome={o}").sees("Bo", "Ada")
        for o in ("clean", "costly")
    ]
    assert states == ["concealed", "clear"]


@pytest.mark.rule("bands.stealth-search")
def test_a_failed_search_under_fire_lets_the_hidden_act_first():
    search = "Ada: reveal outcome=unstable"
    assert Table(bo=HIDDEN, ada=status(cover="under-fire")).do(search).momentum == "red"
    assert Table(bo=HIDDEN).do(search).momentum is None


@pytest.mark.rule("bands.stealth-area")
def test_area_fire_reaches_the_hidden_at_a_cost():
    table = Table(bo=HIDDEN).do("Ada: sweep Bo outcome=clean")
    assert (table["Bo"].wounds, table["Ada"].pressure) == (1, 1)
    assert Table().do("Ada: sweep Bo outcome=clean")["Ada"].pressure == 0


@pytest.mark.rule("bands.stealth-networked")
def test_a_network_shares_a_lock_until_jammed():
    net, lock = {"tags": ["Networked", "Optics"]}, "Ada: lock Bo outcome=clean"
    assert Table(ally(), ada=net).do(lock).sees("Cy") == "clear"
    table = Table(ally(**net), ada=net).do(lock)
    assert table.sees("Cy") == "locked"
    table.do("Bo: jam Cy with=jamming outcome=clean")
    assert (table.sees("Cy"), table.sees("Ada")) == ("clear", "locked")


@pytest.mark.rule("bands.stealth-magical")
def test_a_trace_finds_the_hidden_unless_warded_and_a_veil_contests_it():
    def found(outcome, ada=(), **bo):
        table = Table(ada={"talents": ["Tracker"], **dict(ada)}, bo=bo, map={"walls": [WALL]})
        return table.do(f"Ada: reveal outcome={outcome}").sees() == "concealed"

    assert found("costly") and found("costly", tags=["Stealth"])
    assert not found("clean", tags=["Warded"])
    assert found("clean", ada={"tags": ["Nullifying"]}, tags=["Warded"])
    assert (found("costly", tags=["Veiled"]), found("clean", tags=["Veiled"])) == (False, True)


@pytest.mark.rule("bands.guidance-magical-trace")
def test_a_trace_locks_on_to_the_hidden_and_sensors_do_not():
    assert "Hidden" in Table(ada=SENSORS, bo=HIDDEN).refusal("Ada: lock Bo").reason
    table = Table(ada={"talents": ["Tracker"]}, bo=HIDDEN).do("Ada: lock Bo outcome=clean")
    assert (table.contact().source, table.net(), table.view()["Bo"].presence) == (
        "blood",
        1,
        "here",
    )


@pytest.mark.rule("bands.guidance-guided-attack")
@pytest.mark.parametrize(
    ("defence", "smart", "resonant"),
    [([], 0, 0), (["Stealth"], -1, 0), (["Warded"], 0, -1), (["Veiled"], -1, -1)],
)
def test_guidance_eases_a_poor_view_unless_its_own_counter_is_there(defence, smart, resonant):
    bo = {"tags": defence} | status(targeting="obscured")
    nets = [
        Table(ada={"weapon": gun(*tags)}, bo=bo).net() for tags in (["Smart"], ["Resonant"], [])
    ]
    assert nets == [smart, resonant, -1]


@pytest.mark.rule("bands.guidance-area-reading")
def test_firing_on_a_place_needs_no_target_and_is_pressured():
    table = Table(bo=HIDDEN)
    assert (table.net("Ada: suppress at=30,1"), Table().net("Ada: suppress Bo")) == (-1, 0)
    assert table.do("Ada: flush at=30,1 outcome=clean").sees() == "clear"


def test_a_gm_who_restates_targeting_overrules_what_play_made_of_it():
    game = enfilade.Game(scene(bo=HIDDEN), seed=1)
    game.act("Ada: reveal outcome=breakthrough")
    game.set("fighters.Bo.status.targeting=concealed")
    assert game.show("blue").fighters["Bo"].remembered


def test_only_the_pairs_of_whoever_changed_are_looked_at_again(monkeypatch):
    blues = [ally(at=(0, -3 * n), name=f"B{n}") for n in range(1, 10)]
    reds = [enemy(at=(30, -3 * n), name=f"R{n}") for n in range(1, 10)]
    table, looks, look = Table(*blues, *reds, **CORNER), [], observing._look

    def counted(fight, one, other):
        looks.append(one.name)
        look(fight, one, other)

    monkeypatch.setattr(observing, "_look", counted)
    table.do("Ada: attack Bo outcome=clean")
    assert looks == []
    table.do("Bo: step to=30,1")
    assert looks == ["Bo"] * 10


@pytest.mark.parametrize("name", ["kill-zone", "ghost-signal", "boarding-action", "last-rite"])
def test_looking_only_at_changes_equals_looking_at_everything(name):
    game = enfilade.Game(enfilade.load(name), seed=3)
    for _ in range(30):
        if not game.over:
            game.auto()
        fight = referee_of(game).fight()
        before = fight.freeze()
        for fighter in fight.fighters:
            fighter.stirred = True
        observing.observe(fight)
        assert fight.freeze() == before
