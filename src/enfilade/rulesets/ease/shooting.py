"""Aiming, firing and lying in wait."""

from typing import NamedTuple

from enfilade.kit import (
    Action,
    Dice,
    Modifier,
    Modifiers,
    Point,
    Refused,
    Rolling,
    Step,
    Who,
    memoised,
)
from enfilade.kit.space import Body
from enfilade.rulesets.ease import factors
from enfilade.rulesets.ease.ambush import Spring, is_possible, watchers
from enfilade.rulesets.ease.area import require_place
from enfilade.rulesets.ease.beats import Split, charge_lines, end_turn, lose_bead, take_charge
from enfilade.rulesets.ease.cover import guards_from
from enfilade.rulesets.ease.damage import Blow
from enfilade.rulesets.ease.handling import discharge, require_drawn, require_ready
from enfilade.rulesets.ease.model.events import Held, Lurked
from enfilade.rulesets.ease.model.numbers import Location
from enfilade.rulesets.ease.model.state import Fight, Fighter, Mark, Watch
from enfilade.rulesets.ease.pre_empt import Threat
from enfilade.rulesets.ease.shot import Shot, TakeBead

CONCEALED = "ease.concealed"


class Laid(NamedTuple):
    """A weapon as it is laid on its mark."""

    score: int
    modifiers: Modifiers
    against: str | None
    unseen: Modifiers = ()
    blow: Blow | None = None


@memoised
def _believed_place(fight: Fight, shooter: Fighter, name: str) -> Point | None:
    """Where the shooter's side last saw a fighter whom it cannot see now."""
    trace = fight[name].trace_for(shooter.side)
    return trace.at if trace and not trace.down else None


def _require_target(fight: Fight, shooter: Fighter, name: str) -> Fighter | Body:
    place = _believed_place(fight, shooter, name)
    return fight[name].body(place) if place else fight.target(shooter, name)


@memoised
def _with_bead(fight: Fight, shooter: Fighter, mark: Mark) -> tuple[int, Modifiers]:
    """The shooter's Score and lines. This uses up the bead."""
    score, lines = factors.shooter_lines(fight, shooter)
    if bead := factors.bead_on(shooter, mark):
        lines += (Modifier("ease.bead", bead, "bead"),)
    lose_bead(shooter)
    return score, fight.itemised(lines)


@memoised
def _guards_for_odds(
    fight: Fight, shooter: Fighter, target: Fighter, called: Location | None, dc: int
) -> tuple[int, ...]:
    """It does not matter which part is which, and equal shots then merge."""
    return tuple(sorted([min(guard, dc) for guard in guards_from(fight, shooter, target, called)]))


class _Pointing(Rolling, frozen=True):
    """What an aim and a shot have in common, which is everything but the bullet."""

    positional = ("target",)
    target: Who | None = None
    at: Point | None = None
    location: Location | None = None

    def __post_init__(self) -> None:
        if (self.target is None) == (self.at is None):
            raise ValueError("expected either a target or a place, as in at=4,7")

    @property
    def mark(self) -> Mark:
        return self.at or str(self.target)

    def _check_mark(self, fight: Fight, shooter: Fighter) -> None:
        if self.at is not None:
            require_place(fight, self.at, CONCEALED)
        mark = Body(self.at) if self.at else _require_target(fight, shooter, str(self.target))
        factors.require_range(fight, shooter, mark)

    def lay(self, fight: Fight, shooter: Fighter) -> Laid:
        """Work out the roll, and use up the bead."""
        score, lines = _with_bead(fight, shooter, self.mark)
        lines += factors.called_lines(fight, self.location) + self.gm_modifier(fight)
        if self.at is not None:
            return self._lay_on_place(fight, shooter, Body(self.at), score, lines)
        target = fight[str(self.target)]
        if place := _believed_place(fight, shooter, target.name):
            return self._lay_on_place(fight, shooter, target.body(place), score, lines)
        theirs, dc = factors.lines_on(fight, shooter, target, bool(self.location))
        if self.role != "attack":
            return Laid(score, lines + theirs, target.name)
        if fight.log is None and fight.scene.alone:
            guards = _guards_for_odds(fight, shooter, target, self.location, dc)
        else:
            guards = guards_from(fight, shooter, target, self.location)
        blow = Blow(target.name, self.actor, dc, guards)
        return Laid(score, lines + theirs, target.name, (), blow)

    def _lay_on_place(
        self, fight: Fight, shooter: Fighter, guess: Body, score: int, lines: Modifiers
    ) -> Laid:
        range_lines, dc = factors.range_lines(fight, shooter, guess)
        lines += (*range_lines, Modifier(CONCEALED, fight.rules.concealed.ease, "a guessed place"))
        found = _occupant(fight, shooter, guess)
        if found is None:
            return Laid(score, lines, None)
        theirs = factors.target_lines(fight, shooter, found, bool(self.location))
        guards = guards_from(fight, shooter, found, self.location)
        if found.trace_for(shooter.side) is None:
            blow = Blow(found.name, self.actor, dc, guards)
            return Laid(score, lines + theirs, found.name, (), blow)
        # The victim rolls the location, so that the shooter's own dice tell nothing of a hit.
        blow = Blow(found.name, found.name, dc, guards)
        return Laid(score, lines, None, theirs, blow)


def _occupant(fight: Fight, shooter: Fighter, guess: Body) -> Fighter | None:
    """Whoever is nearest to a guessed place, if near enough to be hit."""
    distance, within = fight.encounter.terrain.distance, fight.rules.concealed.guess_within
    gaps = {
        fighter.name: distance(guess._replace(elevation=fighter.frame.elevation), fighter.body())
        for fighter in fight.fighters
        if fighter is not shooter and not fighter.down
    }
    near = [name for name, gap in gaps.items() if gap <= within]
    return fight[min(near, key=lambda name: gaps[name].metres)] if near else None


class Aim(_Pointing, frozen=True):
    """Roll as if firing, to earn a bead for the next beat."""

    verb = "aim"
    role = "prepare"

    def check(self, fight: Fight) -> None:
        require_drawn(fight, fight[self.actor])
        self._check_mark(fight, fight[self.actor])

    def run(self, fight: Fight, dice: Dice) -> None:
        shooter = fight[self.actor]
        laid = self.lay(fight, shooter)
        if not fight.scene.alone:
            if laid.against is not None:
                fight.then(Threat(self.actor, Fire(laid.against, self.actor), aimed=True))
            fight.then(*(Spring(watcher.name) for watcher in watchers(fight, shooter)))
        fight.then(
            TakeBead(
                self.actor, self.mark, laid.against, laid.score, fight.itemised(laid.modifiers)
            )
        )


class Fire(_Pointing, frozen=True):
    """Take one shot at a target, or at the place where someone is thought to be."""

    verb = "fire"
    role = "attack"
    split: Split = 1

    def check(self, fight: Fight) -> None:
        shooter, pending = fight[self.actor], fight.scene.pending
        if pending is not None and pending.kind == "reaction":
            offer = next(c.action for c in pending.choices if isinstance(c.action, Fire))
            if shooter.down or self.target != offer.target or self.split > 1:
                raise Refused(pending.rule, f"the answer is one shot at {offer.target}")
        require_ready(fight, shooter)
        self._check_mark(fight, shooter)

    def run(self, fight: Fight, dice: Dice) -> None:
        shooter = fight[self.actor]
        watch, shooter.watch = shooter.watch, None
        if shooter.hidden:
            shooter.hidden = False
            fight.encounter.ruleset.observe(fight)
        if watch is not None and watch.target == self.target:
            threat = Threat(self.actor, Fire(watch.target, self.actor), aimed=False)
            fight.then(threat, Ambush(self, watch.charge))
        else:
            self.shoot(fight, shooter, take_charge(shooter))

    def shoot(self, fight: Fight, shooter: Fighter, charge: int) -> None:
        score, lines, against, unseen, blow = self.lay(fight, shooter)
        lines += factors.fall_of_shot(fight, shooter, self.mark) + charge_lines(charge)
        discharge(fight, shooter, 1)
        shooter.last_shot = self.mark
        if blow is not None and against is None:
            fight.tell(Lurked(blow.target, unseen))
        lines = fight.itemised(lines)
        shown = lines + unseen if unseen and fight.scene.alone else lines
        fight.then(Shot(self.actor, against, score, lines, unseen, shown, blow))


class Ambush(Step, frozen=True):
    """A held shot, once its target has had the chance to pre-empt it."""

    shot: Fire
    charge: int

    def run(self, fight: Fight, dice: Dice) -> None:
        shooter = fight[self.shot.actor]
        if shooter.down:
            return
        if is_possible(fight, self.shot):
            self.shot.shoot(fight, shooter, self.charge)
        else:
            fight.tell(Held(shooter.name))


class Wait(Action, frozen=True):
    """End the turn, holding a beat for a shot when the target moves, shows itself or aims."""

    verb = "wait"
    positional = ("target",)
    target: Who
    split: Split = 1

    def check(self, fight: Fight) -> None:
        require_ready(fight, fight[self.actor])
        _require_target(fight, fight[self.actor], self.target)

    def run(self, fight: Fight, dice: Dice) -> None:
        shooter = fight[self.actor]
        if not factors.bead_on(shooter, self.target):
            lose_bead(shooter)
        shooter.watch = Watch(self.target, Fire(self.actor, self.target), take_charge(shooter))
        end_turn(shooter)
