"""What can be said about a decision, in the ruleset's own words."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from enfilade.core.events import place_text
from enfilade.core.fight import AnyFight
from enfilade.core.presence import state_of

_NUMBER = re.compile(r"(?<![\w.,/])[+−-]?\d+(?![\w/]|[.,]\d)")
_BLANK = "\0"
ACTIONS_LEFT = f"{_BLANK} actions left"
_MOST_VALUES_NAMED = 8
_NOT_TOLD = frozenset({"agenda", "pending", "round", "presence"})


class Topic(NamedTuple):
    """Something that holds or does not; with a blank in `words`, something that has a number."""

    owner: str
    words: str
    signed: bool = False
    raw: bool = False
    """A field of the state by its own name, for what the ruleset's notes do not tell apart."""
    singular: str = ""


Facts = dict[Topic, int]
"""A topic that is absent counts as 0."""


class Condition(NamedTuple):
    words: str
    holds: int
    """One bit for each decision."""
    topic: Topic


def phrases(fight: AnyFight, fighter: Any) -> list[str]:
    """A fighter's wounds, posture and notes."""
    if fighter.down:
        return [state_of(fighter)]
    ruleset = fight.encounter.ruleset
    posture = [] if fighter.posture == "standing" else [fighter.posture]
    return [*ruleset.wounds(fight, fighter).split(", "), *posture, *ruleset.notes(fight, fighter)]


def facts_of(fight: AnyFight, by: str, left: int, names: Sequence[str]) -> Facts:
    """The facts of a decision by `by`, about the scene and the fighters named."""
    facts: Facts = {Topic("", ACTIONS_LEFT): left}
    decision = fight.scene.pending
    if decision.kind != "turn":
        facts[Topic("", "reacting")] = 1
    said = [decision.prompt.rstrip(".?"), *fight.encounter.ruleset.scene_notes(fight)]
    facts.update(read_phrase("", phrase) for phrase in said if phrase)
    facts.update(_fields("", fight.scene))
    for name in names:
        fighter, owner = fight[name], "" if name == by else name
        facts.update(read_phrase(owner, phrase) for phrase in phrases(fight, fighter))
        facts[Topic(owner, f"{_BLANK} loaded")] = fighter.loaded
        facts[Topic(owner, f"at {place_text(fighter.at)}")] = 1
        facts.update(_fields(owner, fighter))
    return facts


def read_phrase(owner: str, phrase: str) -> tuple[Topic, int]:
    numbers = _NUMBER.findall(phrase)
    if len(numbers) != 1:
        return Topic(owner, phrase), 1
    signed = not numbers[0][0].isdigit()
    return Topic(owner, _NUMBER.sub(_BLANK, phrase), signed), int(numbers[0].replace("−", "-"))


def _fields(owner: str, draft: Any) -> Iterator[tuple[Topic, int]]:
    for field in draft.__struct_fields__:
        value, name = getattr(draft, field), field.replace("_", " ")
        if field in _NOT_TOLD:
            continue
        if value is True:
            yield Topic(owner, name, raw=True), 1
        elif type(value) is int:
            yield Topic(owner, f"{name} {_BLANK}", raw=True), value
        elif type(value) is str:
            yield Topic(owner, f"{name} {value}", raw=True), 1


def conditions(decisions: Sequence[Facts]) -> list[Condition]:
    """Every different way to split the decisions by one fact, the plainest first."""
    values: dict[Topic, dict[int, int]] = {}
    plurals = _plurals({topic for facts in decisions for topic in facts})
    for index, facts in enumerate(decisions):
        for topic, value in facts.items():
            if value:
                holders = values.setdefault(plurals.get(topic, topic), {})
                holders[value] = holders.get(value, 0) | 1 << index
    everyone = (1 << len(decisions)) - 1
    found: dict[int, Condition] = {}
    splits = [
        (topic.raw, words.startswith(("not ", "no ")), topic, words, holds)
        for topic, holders in values.items()
        for words, holds in _splits(topic, holders, everyone)
    ]
    for _, _, topic, words, holds in sorted(splits, key=lambda split: split[:2]):
        if holds not in (0, everyone) and holds not in found:
            found[holds] = Condition(f"{topic.owner}: " * bool(topic.owner) + words, holds, topic)
    return list(found.values())


def _plurals(topics: set[Topic]) -> dict[Topic, Topic]:
    """The plural of each counted topic that has one: "1 wound" and "2 wounds" are one topic."""
    found = {}
    for plural in topics:
        if _BLANK in plural.words:
            for ending in re.finditer(r"s\b", plural.words):
                words = plural.words[: ending.start()] + plural.words[ending.end() :]
                if (one := plural._replace(words=words)) in topics:
                    found[one] = found[plural] = plural._replace(singular=words)
    return found


def _splits(topic: Topic, holders: dict[int, int], everyone: int) -> Iterator[tuple[str, int]]:
    present = sum(holders.values())
    if _BLANK not in topic.words:
        yield topic.words, present
        yield f"not {topic.words}", everyone ^ present
        return
    holders = holders | ({0: everyone ^ present} if present != everyone else {})
    ordered, below = sorted(holders), 0
    more, less = (" or better", " or worse") if topic.signed else (" or more", " or fewer")
    for value in ordered:
        above, below = everyone ^ below, below | holders[value]
        yield _numbered(topic, value, "" if value == ordered[-1] else more), above
        yield _numbered(topic, value, "" if value == ordered[0] else less), below
    if len(ordered) <= _MOST_VALUES_NAMED:
        yield from ((_numbered(topic, value, ""), holders[value]) for value in ordered)


def _numbered(topic: Topic, value: int, range_: str) -> str:
    if topic.words == ACTIONS_LEFT and value == 1 and not range_:
        return "the last action"
    if not value and not range_ and not (topic.signed and topic.words.startswith(_BLANK)):
        return "no " + " ".join(topic.words.replace(_BLANK, "").split())
    number = f"{value:+}".replace("-", "−") if topic.signed and value else str(value)
    words = topic.singular if value == 1 and not range_ and topic.singular else topic.words
    return words.replace(_BLANK, number + range_)
