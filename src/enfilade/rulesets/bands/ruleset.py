"""bands, as the engine sees it."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from enfilade.kit import Action, Advisor, Claim, Length, Pass, Point, Refused, Rule
from enfilade.kit.close_quarters import CloseRuleset
from enfilade.kit.space import Posture
from enfilade.kit.turns import QueueRuleset
from enfilade.kit.verbs import Open, Shut
from enfilade.kit.words import counted
from enfilade.rulesets.bands import candidates, setting_up, tactics, turns
from enfilade.rulesets.bands.attack import area, attacks, threats, throwing
from enfilade.rulesets.bands.attack.blast import players_roll
from enfilade.rulesets.bands.attack.cover import cover_of
from enfilade.rulesets.bands.attack.groups import group_round
from enfilade.rulesets.bands.attack.wounds import let_go
from enfilade.rulesets.bands.migrations import MIGRATIONS
from enfilade.rulesets.bands.model import conditions, distance
from enfilade.rulesets.bands.model.numbers import Rules
from enfilade.rulesets.bands.model.state import (
    Extras,
    Fight,
    Fighter,
    Options,
    Scene,
    Stats,
    Weapon,
)
from enfilade.rulesets.bands.model.vocabulary import RANK, either, title
from enfilade.rulesets.bands.movement import closing, crossing, moves, travel
from enfilade.rulesets.bands.perception import detection, observing, stealth, views
from enfilade.rulesets.bands.support import countermeasures, rescue, resources, upkeep
from enfilade.rulesets.bands.tactics import precautions

# fmt: off
_VERBS: tuple[type[Action], ...] = (
    attacks.Attack, attacks.Strike, attacks.Hurl, attacks.Bluff, attacks.Overload, throwing.Throw,
    countermeasures.SetUp,
    area.Suppress, area.Sweep, area.Breach, area.Saturate, area.Flush,
    moves.ShortStep, moves.Move, moves.Rush, moves.Sprint,
    closing.Close, closing.Retreat, closing.Flank, crossing.Cross, crossing.TakeCover,
    stealth.Hide, stealth.Sneak, stealth.BreakLock, stealth.Spoof,
    detection.Reveal, detection.GainLock, detection.Confirm,
    countermeasures.Smoke, countermeasures.Shield, countermeasures.Ward, countermeasures.Jam,
    upkeep.Reload, upkeep.Cool, upkeep.Resupply, upkeep.Draw, rescue.Aid, rescue.Drag,
    threats.Call, threats.Shelter, threats.Disrupt,
    Open, Shut, Pass,
)
# fmt: on


class Bands(CloseRuleset, QueueRuleset):
    name = "bands"
    title = "Permission, pressure and consequence; our 2d6 or your own dice"
    actions = _VERBS
    fighter = Fighter
    scene = Scene
    stats = Stats
    weapon = Weapon
    options = Options
    numbers = Rules
    extras = Extras
    migrations = MIGRATIONS
    needs_places = False
    move_cost = 0.75
    wound_fields = ("wounds", "minor")
    lasting_fields = ("resource", "short", "put_away", "supplies")

    @cached_property
    def rulebook(self) -> dict[str, Rule]:
        """The rules, and then each row of the game's tables as a rule of its own."""
        rows = {
            f"{table}-{row}": summary
            for table, entries in self.data("tables.toml").items()
            for row, summary in entries.items()
        }
        return super().rulebook | {
            row: Rule(f"{Bands.name}.{row}", "source", summary, {}) for row, summary in rows.items()
        }

    def problems(self, fight: Fight) -> Iterator[str]:
        return setting_up.problems(fight)

    def prepare(self, fight: Fight) -> None:
        setting_up.prepare(fight)

    def turn_order(self, fight: Fight) -> tuple[str, ...]:
        return turns.turn_order(fight)

    def ties(self, fight: Fight) -> list[tuple[str, ...]]:
        return [fight.encounter.sides]

    def begin_round(self, fight: Fight) -> None:
        super().begin_round(fight)
        scene = fight.scene
        if (scene.threats or scene.clouds) and scene.round > 1:
            fight.then(threats.Tick())

    def end_upkeep(self, fight: Fight, fighter: Fighter) -> None:
        let_go(fight, fighter)

    def goes_along(self, fight: Fight, fighter: Fighter) -> Sequence[str]:
        return (*fighter.drones, *super().goes_along(fight, fighter))

    def out_of_turn(self, fight: Fight, action: Action) -> None:
        observing.observe(fight)  # Odds take actions in a row, with no look round between them.
        super().out_of_turn(fight, action)

    def admit(self, fight: Fight, action: Action) -> None:
        if owner := fight[action.actor].owner:
            reason = f"{action.actor} is {owner}'s drone: give {owner} the action, with via="
            raise Refused("bands.scale", reason)

    def begin(self, fight: Fight, action: Action) -> None:
        turns.begin(fight, action)

    def observe(self, fight: Fight) -> None:
        observing.observe(fight)

    def veil(self, fight: Fight, side: str) -> None:
        super().veil(fight, side)
        views.veil(fight, side)

    def candidates(
        self, fight: Fight, actor: Fighter, targets: Sequence[Fighter]
    ) -> Iterator[Action]:
        yield from candidates.candidates(fight, actor, targets)
        yield Pass(actor.name)

    def chore(self, fight: Fight, actor: Fighter) -> Action | None:
        return precautions.chore(fight, actor)

    def tactic(self, fight: Fight, actor: Fighter, advisor: Advisor) -> Action | None:
        return tactics.tactic(fight, actor, advisor)

    def stride(self, fight: Fight, actor: Fighter) -> Length:
        return travel.reach_of(fight, actor, "sprint") if fight.encounter.placed else Length(0)

    def move(self, fight: Fight, actor: Fighter, to: Point) -> Action | None:
        """The gentlest category that gets there, or `cross` if the way is under fire."""
        for verb in (moves.Move, moves.Rush, moves.Sprint):
            try:
                leg = travel.walk_to(fight, actor, to, travel.reach_of(fight, actor, verb.category))
            except Refused:
                continue
            barred = travel.is_barred(fight, actor, leg)
            return (crossing.Cross if barred else verb)(actor.name, to=to)
        return None

    def useful_range(self, fight: Fight, actor: Fighter) -> Length:
        form = actor.weapon.form if actor.weapon else "close-melee"
        bands = fight.rules.permission.profiles[form].comfortable or ("engaged",)
        furthest = min(max(bands, key=RANK.__getitem__), "far", key=RANK.__getitem__)
        return distance.length_of(fight, fight.rules.band.cells[furthest])

    def shuns(self, fight: Fight, actor: Fighter, to: Point) -> bool:
        if precautions.is_shelled(fight, actor, to):
            return True
        return bool(fight.scene.zones) and isinstance(self.move(fight, actor, to), crossing.Cross)

    def is_armed(self, fight: Fight, fighter: Fighter) -> bool:
        return candidates.is_armed(fight, fighter)

    def shortlist(self, fight: Fight, attacks: Sequence[Action]) -> Sequence[Action]:
        return candidates.shortlist(fight, attacks)

    def pose(self, fight: Fight, actor: Fighter, posture: Posture) -> Action | None:
        return moves.ShortStep(actor.name, posture=posture)

    def shows_rounds(self, fight: Fight, fighter: Fighter) -> bool:
        return resources.is_counted(fight, fighter) and fighter.resource != "empty"

    def harm(self, fight: Fight, fighter: Fighter) -> float:
        return 1.0 if fighter.down else fighter.wounds / fighter.stats.grit

    def wounds(self, fight: Fight, fighter: Fighter) -> str:
        if not fighter.wounds:
            return "unhurt"
        worst = "Serious" if conditions.is_seriously_hurt(fight, fighter) else "Minor"
        if fighter.wounds - fighter.minor >= fight.rules.wounds.points["severe"]:
            worst = "Serious or Severe"
        return f"{worst}, {fighter.wounds} of {counted(fighter.stats.grit, 'point')}"

    def notes(self, fight: Fight, fighter: Fighter) -> Iterator[str]:
        yield from views.notes(fight, fighter)
        yield from super().notes(fight, fighter)

    def scene_notes(self, fight: Fight) -> Iterator[str]:
        return views.scene_notes(fight)

    def markers(self, fight: Fight) -> Iterator[tuple[str, Point, Length]]:
        yield from views.markers(fight)
        yield from super().markers(fight)

    def cover(self, fight: Fight, shooter: Fighter, target: Fighter) -> str:
        return cover_of(fight, shooter, target).state

    def separation(
        self, fight: Fight, one: Fighter, other: Fighter
    ) -> tuple[tuple[int, float], str]:
        band = distance.band_between(fight, one, other)
        words = title(band) if band else "no stated band"
        if fight.encounter.placed:
            words += f", {distance.length_text(fight, fight.distance(one, other))}"
        return distance.rank_between(fight, one, other), words

    def claims(self, fight: Fight, action: Action) -> Iterator[Claim]:
        if isinstance(action, attacks.Attack) and action.outcome is None:
            if "set-up" not in action.doer(fight).marks:
                first = countermeasures.SetUp(action.actor, via=action.via)
                yield Claim("bands.edge", "set up first", (first,))
            lock = detection.GainLock(action.actor, action.target, via=action.via)
            if not fight[action.target].locks:
                yield Claim("bands.detection", "try for a lock first", (lock,))

    def assumptions(self, fight: Fight, actions: Sequence[Action]) -> Iterator[str]:
        for action in actions:
            if not isinstance(action, attacks.Attack):
                continue
            shooter, target = action.doer(fight), fight[action.target]
            if players_roll(fight[action.actor], target):
                yield f"{target.name} rolls defence, so plus is against {action.actor}."
            elif shooter.weapon:
                group = group_round(fight, shooter, shooter.weapon, target)
                if at_risk := (*group.allies, *group.things):
                    cause = "the blast or a cost" if group.blast else "a cost"
                    yield f"At risk from {cause}: {either(at_risk, 'and')}."
        yield "A cost, or a result under fire, is the first of the GM's choices."
        if any(getattr(action, "outcome", "") is None for action in actions):
            yield "The dice are a house rule: the game itself names none."
