from copy import deepcopy

import enfilade
from enfilade.formats.encounter.building import build
from enfilade.formats.encounter.references import followed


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
