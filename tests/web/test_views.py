"""Nothing of an unknown enemy reaches a side."""

import json
import re
from itertools import pairwise

import pytest

import enfilade
from enfilade.core.registry import ruleset_names
from tests.support.serving import duel

# Zed is in a closed room, which has a second door inside it.
ROOM = [[20, 20], [30, 20], [30, 30], [20, 30], [20, 20]]
MAP = {
    "walls": [
        *({"from": start, "to": end} for start, end in pairwise(ROOM)),
        {"from": [25, 22], "to": [25, 24], "door": "closed"},
    ]
}
QUESTIONS = [
    "state",
    "actions",
    "log",
    "turn",
    "map",
    "ruleset",
    "bands?fighter=Ada",
    "target?shooter=Ada&target=Bo",
    "attacks?shooter=Ada&target=Bo",
    "measure?a=Ada&b=Bo",
    "way?fighter=Ada&x=2&y=1",
]
NAMING = [
    "target?shooter=Ada&target=NAME",
    "target?shooter=NAME&target=Ada",
    "attacks?shooter=Ada&target=NAME",
    "measure?a=Ada&b=NAME",
    "way?fighter=NAME&x=2&y=1",
    "bands?fighter=NAME",
    "odds?action=NAME: pass",
    "preview?action=NAME: pass",
]


def lurker(name="Zed", at=(24, 23), **keys):
    return {"name": name, "side": "red", "at": list(at), **keys}


def transcript(table, busy):
    """All that blue is sent in two rounds with an undo. `busy` is what those unseen get up to."""
    gm, blue, sent = table["gm"], table["blue"], []

    def play_unseen():
        while (name := gm.ask("state")["next"]) not in ("Ada", "Bo"):
            options = [option["action"] for option in gm.ask("turn")["options"]]
            wanted = [action for action in options if action.endswith(("open", "kneel"))]
            gm.act(wanted[0] if busy and wanted else idle(name))

    def idle(name):
        fight = table.room.table.feed(None).shown.look.fight()
        return str(fight.encounter.ruleset.idle(fight, fight[name]))

    play_unseen()
    with blue.stream() as messages:
        while gm.ask("state")["round"] < 3:
            if gm.ask("state")["next"] == "Ada":
                sent += [blue.http.get(question).content for question in QUESTIONS]
                sent.append(blue.post("actions", action=idle("Ada")).content)
                gm.do("undo")
                sent.append(blue.post("actions", action=idle("Ada")).content)
            else:
                gm.act(idle("Bo"))
            if busy:
                gm.do("edits", setting="fighters.Zed.spare=7")
            play_unseen()
        gm.do("revocations", side="blue")
        return sent + list(messages)


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_scenes_that_differ_in_an_unseen_enemy_send_the_same_bytes(serve, ruleset):
    options = {"initiative": "fixed"} if ruleset == "ease" else {}
    quiet = duel(ruleset, lurker("Yan", (28, 28)), map=MAP, options=options)
    busy = duel(ruleset, lurker(armour=2), map=MAP, options=options)
    one, other = transcript(serve(quiet), False), transcript(serve(busy), True)
    assert len(one) > 2 * len(QUESTIONS)
    assert one == other
    assert not any("Zed" in str(message) for message in other)


def test_the_number_of_unseen_enemies_makes_no_difference(serve):
    crowd = [lurker(f"Zed{'x' * i}", (22 + i, 27), side="green") for i in range(3)]
    few, many = duel("victory", lurker(), map=MAP), duel("victory", *crowd, map=MAP)
    assert transcript(serve(few), False) == transcript(serve(many), True)


def test_an_unseen_side_left_to_the_policy_leaves_no_gap_at_all(serve):
    def follow(table):
        with table["blue"].stream() as messages:
            for _ in range(6):
                table["gm"].act("pass")
            table["gm"].do("undo")
            table["gm"].do("revocations", side="blue")
            return list(messages)

    haunted = serve(duel("victory", lurker(side="green"), map=MAP))
    haunted["gm"].do("arrangement", automatic=["green"])
    assert follow(haunted) == follow(serve(duel("victory", map=MAP)))


def test_undoing_an_unseen_action_does_not_stale_a_sides_version(serve):
    table = serve(duel("victory", lurker(), map=MAP))
    version = table["blue"].version
    table["gm"].do("edits", setting="fighters.Zed.at=[27,27]")
    table["gm"].do("undo")
    table["blue"].act("pass", version=version)


@pytest.mark.parametrize(
    "setting",
    [
        "fighters.Ada.stats.shoot=1",
        "fighters.Bo.armour=3",
        'fighters.Ada.carries=["derringer"]',
        "map.visibility=poor",
        "weapons.medium-pistol.dice=9",
        "options.blow_through=never",
    ],
)
def test_a_sides_version_follows_all_that_its_odds_rest_on(serve, setting):
    table = serve(duel())
    versions = [table["blue"].version]
    for change, body in [("edits", {"setting": setting}), ("undo", {})]:
        table["gm"].do(change, **body)
        assert table["blue"].post("actions", action="pass", version=versions[-1]).status_code == 409
        versions.append(table["blue"].version)
    assert len(set(versions)) == 3


@pytest.mark.parametrize("name", ["Zed", "Zedd"])
def test_naming_a_hidden_fighter_answers_like_naming_nobody(serve, name):
    def answers(table):
        blue = table["blue"]
        asked = [blue.http.get(question.replace("NAME", name)) for question in NAMING]
        asked += [
            blue.post("actions", action=f"Ada: fire {name}"),
            blue.post("actions", action=f"{name}: pass"),
            blue.post("odds", actions=[f"Ada: fire {name}"]),
            blue.post("heatmap", name="Ada", other=name),
            blue.post("advice", goal=f"down {name}"),
            blue.post("solutions", by=name, goal="survive", within=1),
            blue.post("solutions", by="Ada", goal=f"down {name}", within=1),
        ]
        assert all(b"unknown fighter" in answer.content for answer in asked)
        return [(answer.status_code, answer.content) for answer in asked]

    hidden = lurker(at=(5, 5), status={"hidden": True})
    assert answers(serve(duel("victory", hidden))) == answers(serve(duel()))


def test_analysis_takes_no_account_of_a_hidden_fighter(serve):
    def answers(table):
        blue = table["blue"]
        return [
            blue.do("advice"),
            blue.do("heatmap", name="Ada", step=5),
            blue.do("solutions", by="Ada", goal="win", within=1, against="plan"),
        ]

    hidden = lurker(at=(60, 5), status={"hidden": True})
    assert answers(serve(duel("victory", hidden))) == answers(serve(duel()))


def test_a_side_is_shown_an_enemy_who_comes_into_sight(serve):
    table = serve(duel("victory", lurker(), map=MAP))
    with table["blue"].stream() as messages:
        assert list(json.loads(next(messages))["view"]["tokens"]) == ["Ada", "Bo"]
        table["gm"].do("edits", setting="fighters.Zed.at=[4,3]")
        assert json.loads(next(messages))["view"]["tokens"]["Zed"]["centre"] == [4, 3]


@pytest.mark.parametrize("example", [example["name"] for example in enfilade.examples()])
def test_no_answer_in_an_examples_fight_names_a_fighter_unknown_to_the_side(serve, example):
    table = serve(example)
    gm, everyone = table["gm"], set(table["gm"].ask("state")["fighters"])
    ever_known = {side: set() for side in table.tokens if side != "gm"}
    for _ in range(3):
        for side, known in ever_known.items():
            seat = table[side]
            fighters = seat.ask("state")["fighters"]
            known.update(fighters)
            own = next(name for name, one in fighters.items() if one["side"] == side)
            x, y = fighters[own]["at"] or (0, 0)
            answers = [seat.ask(path) for path in ("state", "log", "turn", "actions")]
            answers += [seat.ask("bands", fighter=own), seat.ask("way", fighter=own, x=x + 1, y=y)]
            answers += [seat.ask("target", shooter=own, target=n) for n in fighters if n != own]
            text = json.dumps(answers, ensure_ascii=False)
            assert [name for name in everyone - known if re.search(rf"\b{name}\b", text)] == []
        if gm.ask("state")["over"]:
            break
        gm.do("auto")
