"""The exact chances of a row of actions."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.errors import Refused
from enfilade.core.events import Event
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.modifiers import Modifiers
from enfilade.core.presence import has_fallen
from enfilade.core.records import mentions
from enfilade.core.rolls.dice import SeededDice
from enfilade.core.state import State
from enfilade.outcomes.foresight import Foresight, answer_by_default, foresee


class TargetOdds(Struct, frozen=True):
    hit: Fraction
    """Struck at least once, by a stray too."""
    down: Fraction
    wounds: dict[str, Fraction]
    """The chance of each way that the fighter ends up, least hurt first. They sum to 1."""
    bystander: bool


class Unclaimed(Struct, frozen=True):
    """A bonus that the attack could still earn, and what it would add to the chance to hit."""

    rule: str
    label: str
    hit: Fraction
    gain: Fraction


class Odds(Struct, frozen=True):
    method: Literal["exact"]
    actions: tuple[str, ...]
    targets: dict[str, TargetOdds]
    modifiers: Modifiers
    """The lines of the first action's roll."""
    unclaimed: tuple[Unclaimed, ...]
    assumptions: tuple[str, ...]


def exact_odds(
    encounter: Encounter, state: State, actions: Sequence[Action], *, claims: bool = True
) -> Odds:
    foresight = foresee(encounter, state, actions)
    words = {action: str(action) for action in dict.fromkeys(actions)}
    named = [name for action in words for name in mentions(action) if name != action.actor]
    at_risk = dict.fromkeys([*named, *foresight.at_risk()])
    targets = {name: _target_odds(foresight, name, name not in named) for name in at_risk}
    single = claims and len(actions) == 1 and named
    return Odds(
        "exact",
        tuple(words[action] for action in actions),
        targets,
        _first_modifiers(encounter, state, actions[0]),
        tuple(_unclaimed(encounter, state, actions[0], named[0], targets)) if single else (),
        tuple(dict.fromkeys(_assumptions(foresight, state, actions, words))),
    )


def compare_actions(encounter: Encounter, state: State, actor: str, target: str) -> list[Odds]:
    """The odds of every legal attack by one fighter on another, turn order aside."""
    fight: AnyFight = Fight(encounter, state)
    victim = fight.target(fight[actor], target)
    table, refusals = [], []
    for action in flow.candidates(fight, fight[actor], [victim]):
        if action.role == "attack" and target in mentions(action):
            try:
                table.append(exact_odds(encounter, state, [action]))
            except Refused as refusal:
                refusals.append(refusal)
    if refusals and not table:
        raise refusals[0]
    return table


def _target_odds(foresight: Foresight, name: str, bystander: bool) -> TargetOdds:
    ruleset, fight, total = foresight.encounter.ruleset, foresight.fight, foresight.total
    fighter, ends = fight[name], []
    hit = down = 0
    for struck, weight in foresight.ends_of(name):
        hit += weight if struck else 0
        if (fallen := fighter.down) and not has_fallen(fighter.out_of_fight):
            fighter.down = fallen = False  # Only out of the fight, so with wounds to describe.
        down += weight if fallen else 0
        words = "down" if fallen else ruleset.wounds(fight, fighter)
        ends.append((ruleset.harm(fight, fighter), words, weight))
    wounds: dict[str, int] = {}
    for _, words, weight in sorted(ends):
        wounds[words] = wounds.get(words, 0) + weight
    chances = {words: Fraction(weight, total) for words, weight in wounds.items()}
    return TargetOdds(Fraction(hit, total), Fraction(down, total), chances, bystander)


def _first_modifiers(encounter: Encounter, state: State, action: Action) -> Modifiers:
    """The lines of a legal action's first itemised roll, found by playing it on a draft."""
    log: list[Event] = []
    fight: AnyFight = Fight(encounter, state, log)
    dice = SeededDice(0, {}, log)
    flow.give_turn_alone(fight, action)
    flow.begin(fight, action)
    while fight.scene.agenda or fight.scene.pending:
        (answer_by_default if fight.scene.pending else flow.step)(fight, dice)
        for event in log:
            lines: Modifiers = getattr(event, "modifiers", ())
            if lines:
                return lines
    return ()


def _unclaimed(
    encounter: Encounter, state: State, action: Action, name: str, now: dict[str, TargetOdds]
) -> Iterator[Unclaimed]:
    for claim in encounter.ruleset.claims(Fight(encounter, state), action):
        try:
            foresight = foresee(encounter, claim.state or state, [*claim.actions, action])
        except Refused:
            continue
        hit = _target_odds(foresight, name, False).hit
        yield Unclaimed(claim.rule, claim.label, hit, hit - now[name].hit)


def _assumptions(
    foresight: Foresight, state: State, actions: Sequence[Action], words: dict[Action, str]
) -> Iterator[str]:
    encounter = foresight.encounter
    yield "Turn order is set aside, and no one else acts."
    for (action, _), refusal in foresight.skipped.items():
        yield f"{words[action]} is skipped where it has become impossible: {refusal}"
    for decision in foresight.defaults:
        yield f"{decision.prompt} Assumed: {decision.choices[0].action}."
    yield from encounter.ruleset.assumptions(Fight(encounter, state), actions)
    if encounter.overridden:
        yield f"Overridden by this encounter: {', '.join(sorted(encounter.overridden))}."
