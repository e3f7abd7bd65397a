"""Two games that differ only in what unseen enemies do send a side the same bytes."""

import re
from itertools import islice, pairwise, product

import pytest
from msgspec.structs import replace

import enfilade
from enfilade.app.game import referee_of
from enfilade.core.reading.schema import struct_keys
from enfilade.core.registry import find_ruleset, ruleset_names
from enfilade.web import forms, pointing
from enfilade.web.encoding import encode
from enfilade.web.feeds import shown
from enfilade.web.views import Look
from tests.support.serving import duel

# Blue sees into the room only while its whole south side, a door, stands open.
ROOM = [[0, 60], [0, 90], [30, 90], [30, 60]]
WALLS = [
    {"from": [0, 60], "to": [30, 60]},
    *({"from": start, "to": end} for start, end in pairwise(ROOM)),
    {"from": [9, 74], "to": [9, 75], "door": "closed"},
    {"from": [9, 75], "to": [9, 76], "door": "open"},
    {"from": [11, 78], "to": [13, 78], "material": "wood", "height": 1.2},
]
OTHERS = [
    {"name": "Yan", "side": "green", "at": [10, 74]},
    {"name": "Xi", "side": "purple", "at": [11, 75]},
    {"name": "Wu", "side": "purple", "at": [16, 80]},
]
PLACES = ["10.5,75.5", "12,76", "12,78", "16,80"]
# Where a rate of fire counts turns, a fighter who falls unseen changes when the others can fire.
OPTIONS = {"ease": {"initiative": "fixed"}, "ranks": {"rate_counts": "rounds"}}
ZED = "fighters.Zed."
CIRCUMSTANCES = {
    "victory": [
        ["fighters.Yan.status.serious=30"],
        [ZED + "status.melee=a", "fighters.Xi.status.melee=a"],
        [ZED + "weapon=assault-rifle", "fighters.Wu.at=[12,75]"],
        [ZED + "weapon=smoke-grenade", "Zed: throw 12,78"],
    ],
    "ranks": [
        ['fighters.Yan.status.wounds=["incapacitated"]'],
        [ZED + "weapon=throwing-knife", *["Zed: fire Xi"] * 3],
    ],
    "ease": [
        [ZED + "status.jammed=true", "fighters.Yan.status.wounds=5"],
        ["fighters.Wu.stats.initiative=30", "Zed: aim Wu"],
    ],
    "bands": [
        [ZED + "status.resource=spent", ZED + "status.crowd=true"],
        [ZED + "status.resource=empty", ZED + "status.supplies=2"],
        [ZED + "status.resource=overheated"],
        ["fighters.Yan.status.wounds=4", "fighters.Xi.status.cover=hard"],
        ["Xi: lock Zed with=optics outcome=clean"],
        ["Xi: spoof with=decoy outcome=clean"],
        ['threats=[{ name = "strike", kind = "orbital", side = "purple", targets = ["Zed"] }]'],
        [ZED + "weapon=long-rifle"],
    ],
}
"""What some verbs need first: settings, another's action, or one of Zed's that draws a reaction."""


def scene(ruleset, remembered, settings):
    """A game in which blue has just lost sight of the room, or never had it."""
    walls = [WALLS[0] | {"door": "open" if remembered else "closed"}, *WALLS[1:]]
    zed = {"name": "Zed", "side": "green", "at": [10, 75]}
    # In `bands`, an attack that is heard gives the attacker's place away, by rule.
    zed |= {"tags": ["Silent"]} if ruleset == "bands" else {}
    options = OPTIONS.get(ruleset, {})
    game = enfilade.Game(duel(ruleset, zed, *OTHERS, map={"walls": walls}, options=options), seed=3)
    game.set("map.walls.0.door=closed", *settings)
    return game


def zeds_turns(game, first):
    """Stop at Zed's first few decisions. Whoever has an action among `first` takes it."""
    for _ in range(3 if game.encounter.ruleset.name == "ranks" else 1 + bool(first)):
        while (who := referee_of(game).decision.who) != "Zed":
            game.act(next((one for one in first if one.startswith(f"{who}:")), answer(game)))
        yield
        game.act(answer(game))


def answer(game, wanted=()):
    """Doing nothing, unless a reaction offers one of the wanted verbs."""
    fight = referee_of(game).fight()
    decision = fight.scene.pending
    offered = [choice.action for choice in decision.choices]
    offered.sort(key=lambda action: action.verb not in wanted)
    return str(offered[0] if offered else fight.encounter.ruleset.idle(fight, fight[decision.who]))


def sent_to_blue(game, action, unplayed):
    """Each update that blue gets for the rest of this round and the next, and then its answers."""
    referee, sent = referee_of(game), []
    start, last = referee.history.cursor, referee.fight().scene.round + 1
    while True:
        look = Look(referee.encounter, referee.moment, "blue")
        # Where play pauses for the unseen cannot be hidden, and that depends on who opens the next
        # round or, in `ranks`, on who has a chance to fire.
        steady = look.situation.round < last and game.encounter.ruleset.name != "ranks"
        if look.situation.next or steady:
            update = shown(look, game.events("blue"), None, 0)
            message = encode([update.view, update.log]).decode()
            sent += [message] * (sent[-1:] != [message])
        if look.decides and look.situation.round > last:
            break
        taken = referee.read(action or answer(game, unplayed))
        unplayed.pop(taken.verb, None)
        referee.act(taken)
        action = None
    referee.history.seek(start)
    return [*sent, encode([pointing.turn(look), pointing.target(look, "Ada", "Bo")]).decode()]


def spellings(verb, encounter):
    """A verb with each choice of a target, a place and what it cannot do without."""
    choices = []
    for field in verb.arguments:
        if field.key in ("with", "accept_risk"):
            values = [",".join(field.choices) or "true"]
        elif field.kind == "fighter" and field.positional:
            values = ["Xi", "Wu", "Yan", *["Xi,Yan"] * field.many]
        elif field.kind == "place" and field.key in ("to", "at", *[field.key] * field.required):
            values = PLACES
        elif field.required or field.positional:
            values = field.choices or [*encounter.weapons, "strike", 2, 10]
        else:
            continue
        optional = not field.required and len(values) > 1
        choices.append([""] * optional + [f"{field.key}={value}" for value in values])
    return (" ".join(["Zed:", verb.verb, *words]) for words in product(*choices))


def is_legal(game, text):
    try:
        return referee_of(game).read(text)
    except enfilade.EnfiladeError:
        return None


def legal_uses(game, verb):
    """The verb's first legal spelling, at its best and its worst where the GM can say."""
    legal = filter(None, (is_legal(game, text) for text in spellings(verb, game.encounter)))
    for action in islice(legal, 1):
        if "outcome" in struct_keys(type(action)):
            yield from (replace(action, outcome=word) for word in ("breakthrough", "trouble"))
        else:
            yield action


def kits(ruleset):
    weapons = list(duel(ruleset).weapons)
    plain = [ZED + f"carries={weapons}", ZED + "loaded=1"]
    yield plain if ruleset != "bands" else [plain[0], "fighters.Xi.status.fragile=the urn"]
    yield [ZED + "status.posture=prone"]
    yield from CIRCUMSTANCES[ruleset]
    yield from ([ZED + f"weapon={weapon}"] for weapon in weapons)


@pytest.mark.parametrize("remembered", [False, True], ids=["unknown", "remembered"])
@pytest.mark.parametrize("ruleset", ruleset_names())
def test_whatever_verb_an_unseen_enemy_uses_a_side_is_sent_the_same(ruleset, remembered):
    unplayed = {verb.verb: verb for verb in forms.reference(find_ruleset(ruleset)).verbs}
    for kit in kits(ruleset):
        if not unplayed:
            break
        actions = [line for line in kit if re.match(r"\w+: ", line)]
        game = scene(ruleset, remembered, [line for line in kit if line not in actions])
        for _ in zeds_turns(game, actions):
            uses = [str(use) for verb in unplayed.values() for use in legal_uses(game, verb)]
            uses += [action for action in actions if is_legal(game, action)]
            quiet = uses and sent_to_blue(game, None, {})
            for use in uses:
                assert sent_to_blue(game, use, unplayed) == quiet, use[:60]
    assert list(unplayed) == [], "give these a circumstance in which they can be used"


def warehouse():
    settings = ["ruleset=bands", 'fighters.Bo.tags=["Smoke"]']
    game = enfilade.Game(enfilade.load("warehouse", settings), seed=1)
    game.act("Ada: pass")
    return game


def view_of(game, side):
    return Look(game.encounter, referee_of(game).moment, side).view()


def test_smoke_is_on_a_sides_map_once_the_side_can_see_some_of_it():
    game = warehouse()
    game.act("Bo: smoke")
    assert [len(view_of(game, side).zones) for side in ("blue", "red", None)] == [0, 1, 1]
    game.set("fighters.Ada.at=[13,2]")
    assert len(view_of(game, "blue").zones) == 1


def test_a_side_learns_who_has_the_momentum_when_it_sees_who_won_it():
    game = warehouse()
    game.set("options.momentum=blue")
    game.act("Bo: reveal with=optics outcome=breakthrough")
    assert (game.show("blue").notes, game.show("red").notes) == ((), ("red has momentum",))
    game.set("fighters.Ada.at=[17,2]")
    assert game.show("blue").notes == ("red has momentum",)
