import pytest

import enfilade
from tests.support.bands import WALL, Table, ally, gun, scene, status

CLEAN, COSTLY, TROUBLE = (f"Ada: attack Bo outcome={o}" for o in ("clean", "costly", "trouble"))
TOUGH = {"stats": {"grit": 99}}


def armed(*tags, resource="ready", bo=TOUGH, **keys):
    return Table(ada={"weapon": gun(*tags)} | status(resource=resource), bo=bo, **keys)


def states(table, *actions):
    return [table.do(action)["Ada"].resource for action in actions]


@pytest.mark.rule("bands.resource", "bands.resource-ready")
def test_a_weapon_with_no_tag_stays_ready_and_unpressured():
    assert states(armed(), COSTLY, TROUBLE, CLEAN) == ["ready"] * 3
    assert (armed().net(), armed().allows("Ada: reload")) == (0, False)


@pytest.mark.rule("bands.resource-spent")
def test_spent_is_pressure_until_reloaded():
    table = armed(resource="spent")
    assert (table.net(), table.do("Ada: reload").net()) == (-1, 0)


@pytest.mark.rule("bands.resource-low")
def test_a_cost_empties_a_low_weapon():
    assert states(armed(resource="low"), CLEAN, COSTLY) == ["low", "empty"]


@pytest.mark.rule("bands.resource-empty")
def test_empty_allows_a_bluff_a_blow_or_an_overload():
    table = armed(resource="empty", apart=1)
    verbs = ("attack Bo", "suppress Bo", "reload", "bluff Bo", "strike Bo", "overload Bo")
    assert [table.allows(f"Ada: {verb}") for verb in verbs] == [False] * 3 + [True] * 3
    table.do("Ada: bluff Bo outcome=clean")
    assert (table.struck, "pinned" in table["Bo"].marks) == ([], True)
    assert table.do("Ada: overload Bo outcome=costly").struck == ["Bo", "Ada"]
    assert table.do("Ada: resupply").allows("Ada: attack Bo")
    assert not table.allows("Ada: overload Bo")


@pytest.mark.rule("bands.resource-overheated")
def test_overheated_is_pressure_until_cooled_and_a_cost_wrecks_it():
    table = armed(resource="overheated")
    assert (table.net(), table.do("Ada: cool").net()) == (-1, 0)
    assert states(armed(resource="overheated"), CLEAN, COSTLY) == ["overheated", "empty"]


@pytest.mark.rule("bands.trigger-reload")
def test_a_reload_weapon_is_spent_by_each_shot_and_remembers_being_low():
    assert states(armed("Reload"), CLEAN, "Ada: reload") == ["spent", "ready"]
    assert states(armed("Reload", "Limited"), COSTLY, "Ada: reload") == ["spent", "low"]


@pytest.mark.rule("bands.trigger-limited")
def test_a_limited_weapon_runs_down_on_costs():
    assert states(armed("Limited"), CLEAN, COSTLY, TROUBLE) == ["ready", "low", "empty"]


@pytest.mark.rule("bands.trigger-volatile")
def test_a_volatile_weapon_overheats_and_bites_in_a_confined_space():
    assert states(armed("Volatile"), CLEAN, COSTLY) == ["ready", "overheated"]
    assert armed("Volatile").do(TROUBLE).struck == []
    assert armed("Volatile", options={"confined": True}).do(TROUBLE).struck == ["Ada"]


@pytest.mark.rule("bands.trigger-suppression")
def test_holding_a_zone_costs_ammunition_every_exchange():
    assert states(armed(), *["Ada: suppress Bo outcome=clean"] * 2) == ["low", "empty"]


@pytest.mark.rule("bands.trigger-guided")
def test_a_contested_guided_shot_loses_its_lock():
    def after(tags):
        table = armed("Smart", bo=TOUGH | {"tags": tags})
        return table.do("Ada: lock Bo outcome=clean", COSTLY).sees()

    assert (after(["Stealth"]), after([])) == ("clear", "locked")


@pytest.mark.rule("bands.trigger-ritual")
def test_a_ritual_load_is_consumed_and_a_draining_one_strains():
    assert states(armed("Ritual"), CLEAN) == ["spent"]
    assert armed("Draining").do(CLEAN).causes() == {"carried pressure": -1}


def test_reloading_is_free_when_safe_and_an_exchange_under_threat():
    def next_after(**keys):
        game = enfilade.Game(scene(**keys), seed=1)
        game.act("Ada: reload")
        return game.show().next

    assert next_after(ada=status(resource="spent")) == "Bo"
    assert next_after(ada=status(resource="spent"), map={"walls": [WALL]}) == "Ada"
    assert next_after(ada=status(resource="spent", cover="hard")) == "Ada"
    assert next_after(ada=status(resource="spent", cover="hard", suppressed=True)) == "Bo"


def test_shots_are_counted_only_when_a_tag_or_an_option_asks():
    def table(*tags, **keys):
        return Table(ada={"weapon": gun(*tags, capacity=2), "spare": 1}, bo=TOUGH, **keys)

    assert table().do(CLEAN)["Ada"].loaded == 2
    assert table("Counted").do(CLEAN)["Ada"].loaded == 1
    counted = table(options={"count_shots": True})
    assert states(counted, CLEAN, CLEAN) == ["ready", "spent"]
    assert "reload" in counted.refusal(CLEAN).reason
    assert states(counted, "Ada: reload", CLEAN, "Ada: resupply") == ["ready", "empty", "ready"]
    assert counted["Ada"].loaded == 2


def test_each_weapon_keeps_its_own_resource_and_supplies_run_out():
    table = Table(ally(), ada={"carries": ["pistol"]} | status(resource="empty", supplies=0))
    assert states(table, "Ada: draw pistol", "Ada: draw Ada-gun") == ["ready", "empty"]
    assert "no supplies" in table.refusal("Ada: resupply").reason
