from copy import deepcopy

import enfilade
from enfilade.formats.encounter.building import build
from enfilade.formats.encounter.references import followed
from tests.support.encounters import encounter


def edited(encounter, change, **renames):
    document = deepcopy(encounter.document)
    change(document)
    document, dropped = followed(encounter, document, renames)
    return build(document, "test").document, dropped


def renamed(encounter, old, new, key="name"):
    def change(document):
        for fighter in document["fighters"]:
            fighter[key] = new if fighter[key] == old else fighter[key]

    document, dropped = edited(encounter, change, **{old: new})
    assert dropped == []
    return document


def test_a_rename_follows_a_rulesets_own_keys():
    document = renamed(enfilade.load("powder-and-smoke"), "Ada", "Old Ada")
    pairs = [pair["between"] for pair in document["pairs"]]
    assert pairs == [["Old Ada", "Bo"], ["Eve", "Bo"], ["Old Ada", "Cy"]]
    rite = enfilade.load("last-rite", ["options.momentum=RED"])
    document = renamed(rite, "red", "choir", "side")
    assert (document["options"]["momentum"], document["threats"][1]["side"]) == ("choir", "choir")


def test_a_word_that_only_looks_like_the_name_is_left_alone():
    near = build(renamed(enfilade.load("powder-and-smoke"), "Eve", "Near"), "test")
    near.document["fighters"][3]["status"]["fragile"] = "Near"
    document = renamed(near, "Near", "Far")
    assert document["pairs"][1] == {"between": ["Far", "Bo"], "band": "near"}
    assert document["fighters"][3]["status"]["fragile"] == "Near"


def test_plans_follow_a_name_into_quotes_and_through_a_count():
    plans = ["fighters.Bo.count=2", 'fighters.Ada.plan=["precise bo 2 burst=3", "kneel"]']
    document = renamed(enfilade.load("crossroads", plans), "Bo", 'Big "B"')
    assert document["fighters"][0]["plan"] == ['precise "Big \\"B\\" 2" burst=3', "kneel"]


def test_what_names_someone_who_has_gone_goes_too_and_is_told():
    scene = enfilade.load("powder-and-smoke", ["fighters.Cy.owner=Ada"])
    document, dropped = edited(scene, lambda data: data["fighters"].pop(0))
    assert document["pairs"] == [{"between": ["Eve", "Bo"], "band": "near"}]
    assert dropped == ["pairs: number 1", "pairs: number 3", "Cy: “owner”"]


def test_gear_follows_its_new_name():
    own = ["weapons.zip.like=heavy-revolver", "weapons.zap.like=zip", "fighters.Ada.weapon=Zip"]
    scene = enfilade.load("crossroads", [*own, 'fighters.Bo.carries=["zip"]'])

    def change(document):
        document["weapons"]["zip gun"] = document["weapons"].pop("zip")

    document, _ = edited(scene, change, zip="zip gun")
    by_name = {one["name"]: one for one in document["fighters"]}
    named = by_name["Ada"]["weapon"], by_name["Bo"]["carries"], document["weapons"]["zap"]["like"]
    assert named == ("zip gun", ["zip gun"], "zip gun")


def story():
    door = {"from": [5, 0], "to": [5, 1], "door": "closed"}
    return encounter(
        "victory",
        {"name": "Sgt. Van", "side": "blue", "at": [0, 0], "orders": "go Van"},
        {"name": "Guard", "side": "red", "at": [9, 0], "count": 2, "breaks": 'down "Sgt. Van"'},
        {
            "name": "Di",
            "side": "grey",
            "at": [9, 9],
            "orders": "guard guard 2",
            "arrives": "hurt Guard",
        },
        map={"walls": [{"from": [3, 0], "to": [3, 1]}, door]},
        places={"Van": {"centre": [20, 0], "radius": 2}},
        sides={"red": {"allies": ["grey"]}, "Grey": {"temper": "cautious"}},
        objectives=[
            {"side": "blue", "when": ["in Sgt. Van Van", "not seen blue count=1"]},
            {"side": "red", "when": "holds red Van rounds=2"},
        ],
        triggers=[
            {"when": "round 2", "set": ['fighters."Sgt. Van".status.posture=prone']},
            {"when": "out Guard count=1", "say": "Van!", "set": ["map.walls.1.door=open"]},
        ],
    )


def test_conditions_orders_and_triggers_follow_a_fighter():
    document = renamed(story(), "Sgt. Van", "Wren")
    assert document["objectives"][0]["when"] == ["in Wren Van", "not seen blue count=1"]
    assert document["fighters"][1]["breaks"] == "down Wren"
    assert document["triggers"][0]["set"] == ["fighters.Wren.status.posture=prone"]
    document = renamed(story(), "Guard", "Old guard")
    di = document["fighters"][2]
    assert (di["orders"], di["arrives"]) == ('guard "Old guard 2"', 'hurt "Old guard"')
    assert document["triggers"][1]["when"] == 'out "Old guard" count=1'


def test_they_follow_a_side_and_a_place():
    document = renamed(
        build(renamed(story(), "red", "gang", "side"), "test"), "grey", "law", "side"
    )
    assert document["sides"] == {"gang": {"allies": ["law"]}, "law": {"temper": "cautious"}}
    assert document["objectives"][1] == {"side": "gang", "when": "holds gang Van rounds=2"}

    def change(data):
        data["places"] = {"Gate": data["places"]["Van"]}

    document, _ = edited(story(), change, Van="Gate")
    assert document["objectives"][0]["when"][0] == 'in "Sgt. Van" Gate'
    assert (document["fighters"][0]["orders"], document["triggers"][1]["say"]) == (
        "go Gate",
        "Van!",
    )


def test_a_trigger_keeps_its_door_when_other_walls_go():
    document, dropped = edited(story(), lambda data: data["map"]["walls"].pop(0))
    assert (document["triggers"][1]["set"], dropped) == (["map.walls.0.door=open"], [])
    document, dropped = edited(story(), lambda data: data["map"]["walls"].pop(1))
    assert (document["triggers"][1]["set"], dropped) == ([], ["triggers: number 2: part of “set”"])


def test_the_last_of_a_side_takes_its_objectives_along():
    document, dropped = edited(story(), lambda data: data["fighters"].pop(0))
    assert [one["side"] for one in document["objectives"]] == ["red"]
    assert sorted(dropped) == ["Guard: “breaks”", "objectives: number 1", "triggers: number 1"]


def test_one_who_is_given_a_count_is_the_first_of_it():
    scene = enfilade.load("powder-and-smoke")
    document, dropped = edited(scene, lambda data: data["fighters"][0].update(count=2))
    assert (document["fighters"][0]["name"], dropped) == ("Ada", [])
    assert document["pairs"][0]["between"] == ["Ada 1", "Bo"]
