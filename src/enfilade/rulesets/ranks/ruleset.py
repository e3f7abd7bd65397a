"""ranks, as the engine sees it."""

from collections.abc import Iterator, Sequence

from enfilade.kit import Action, Advisor, Claim, Dice, Length, NotNow, Pass, Point, Refused
from enfilade.kit.close_quarters import CloseRuleset, close_candidates
from enfilade.kit.verbs import Draw, Open, Shut, common_candidates
from enfilade.kit.words import signed
from enfilade.rulesets.ranks import order, tactics
from enfilade.rulesets.ranks.difficulty import aim_bonus
from enfilade.rulesets.ranks.events import in_words
from enfilade.rulesets.ranks.exposure import PARTS, exposure_of
from enfilade.rulesets.ranks.grenades import Throw
from enfilade.rulesets.ranks.movement import POSTURES, Move, Run, Steady, TakeCover
from enfilade.rulesets.ranks.numbers import Rules
from enfilade.rulesets.ranks.rescue import Aid, Drag
from enfilade.rulesets.ranks.shooting import Aim, Fire, Reload
from enfilade.rulesets.ranks.state import Fight, Fighter, Options, Scene, Stats, Weapon
from enfilade.rulesets.ranks.strike import Strike
from enfilade.rulesets.ranks.thrown import DEFENCES
from enfilade.rulesets.ranks.wounds import harm_of, stated_track, wounds_in_words

_AT_A_CHANCE = (Fire, Aim)
_AT_EITHER = (Reload, Throw, Pass)
_ON_A_TURN = (Move, Run, *POSTURES, Steady, TakeCover, Strike, Aid, Drag, Draw, Open, Shut)


class Ranks(CloseRuleset):
    name = "ranks"
    title = "four Fudge dice on a ladder of ranks, with Rate of Fire as the turn order"
    actions = (*_AT_A_CHANCE, *_AT_EITHER, *_ON_A_TURN, *DEFENCES)
    fighter = Fighter
    scene = Scene
    stats = Stats
    weapon = Weapon
    options = Options
    numbers = Rules
    wound_fields = ("wounds", "penalty")
    move_cost = 0.3

    def prepare(self, fight: Fight) -> None:
        for fighter in fight.fighters:
            track = stated_track(fight.rules.wounds, fighter.wounds)
            fighter.wounds, fighter.penalty, fighter.down = track
            if fighter.down or fighter.weapon is None:
                order.change_weapon(fighter)
            elif fighter.wait is not None:
                fighter.wait = min(fighter.wait, fighter.weapon.rate)

    def next_turn(self, fight: Fight, dice: Dice) -> None:
        order.next_turn(fight)

    def out_of_turn(self, fight: Fight, action: Action) -> None:
        actor = fight[action.actor]
        fight.scene.throw = None
        if actor.reloading is not None:
            order.finish_reload(fight, actor)
        if not isinstance(action, (*_AT_A_CHANCE, Reload, Throw, *DEFENCES)):
            order.begin_turn(fight, actor)

    def admit(self, fight: Fight, action: Action) -> None:
        scene = fight.scene
        if isinstance(action, DEFENCES):
            reason = f"nothing has been thrown at {action.actor}, and a shot allows no defence"
            raise Refused("ranks.no-reaction", reason)
        timely = isinstance(action, _AT_EITHER) or scene.firing == isinstance(action, _AT_A_CHANCE)
        if scene.alone or timely:
            return
        if fight[action.actor].plan:
            action.check(fight)  # A plan waits only for what could then be done.
        now, wanted = (order.CHANCE, order.TURN) if scene.firing else (order.TURN, order.CHANCE)
        reason = f"this is {action.actor}'s {now}, and {action.verb} must wait for the {wanted}"
        raise NotNow("ranks.fire", reason)

    def begin(self, fight: Fight, action: Action) -> None:
        if type(action) is Draw:
            order.change_weapon(fight[action.actor])

    def veil(self, fight: Fight, side: str) -> None:
        super().veil(fight, side)
        for fighter in fight.fighters:
            if fighter.aim and fight[fighter.aim.target].presence == "unknown":
                fighter.aim = None
        throw = fight.scene.throw
        if throw and {fight[throw.by].presence, fight[throw.target].presence} != {"here"}:
            fight.scene.throw = None

    def candidates(
        self, fight: Fight, actor: Fighter, targets: Sequence[Fighter]
    ) -> Iterator[Action]:
        name = actor.name
        for target in targets:
            for part in PARTS:
                yield Fire(name, target.name, None if part == "torso" else part)
            yield Aim(name, target.name)
        yield Reload(name)
        yield from close_candidates(fight, actor, targets)
        yield from (verb(name) for verb in POSTURES if verb.posture != actor.posture)
        if not actor.steadied:
            yield Steady(name)
        if not actor.took_cover:
            yield TakeCover(name)
        yield Pass(name)
        yield from common_candidates(fight, actor)

    def chore(self, fight: Fight, actor: Fighter) -> Action | None:
        return tactics.chore(fight, actor)

    def tactic(self, fight: Fight, actor: Fighter, advisor: Advisor) -> Action | None:
        if fight.scene.throw is not None:
            return None
        choose = tactics.at_a_chance if fight.scene.firing else tactics.on_a_turn
        return choose(fight, actor, advisor)

    def shortlist(self, fight: Fight, attacks: Sequence[Action]) -> Sequence[Action]:
        return tactics.vital_first(attacks)

    def stride(self, fight: Fight, actor: Fighter) -> Length:
        scene, rule = fight.scene, fight.rules.move
        return Length(0) if scene.firing and not scene.alone else max(rule.move, rule.run)

    def move(self, fight: Fight, actor: Fighter, to: Point) -> Action:
        limit = fight.rules.move.move
        path = fight.terrain.path(actor.body(), to, limit)
        return Move(actor.name, to) if path and path.cost <= limit else Run(actor.name, to)

    def useful_range(self, fight: Fight, actor: Fighter) -> Length:
        return Length(actor.weapon.range / 2) if actor.weapon else fight.rules.range.point_blank

    def harm(self, fight: Fight, fighter: Fighter) -> float:
        return 1.0 if fighter.down else harm_of(fight.rules.wounds, fighter.wounds)

    def wounds(self, fight: Fight, fighter: Fighter) -> str:
        return wounds_in_words(fighter.wounds)

    def notes(self, fight: Fight, fighter: Fighter) -> Iterator[str]:
        yield from super().notes(fight, fighter)
        if fighter.down:
            return
        if aim := fighter.aim:
            yield f"aiming at {aim.target}, {signed(aim_bonus(fight, aim.turns))}"
        phrases = {
            f"{signed(fighter.penalty)} for wounds": fighter.penalty,
            "reloading": fighter.reloading is not None,
            f"{in_words(fighter.cover or '')} cover": fighter.cover not in (None, "none"),
            "has taken cover": fighter.took_cover,
            fighter.motion: fighter.motion != "still",
            "in a vehicle": fighter.vehicle,
            "steadied": fighter.steadied,
            "unaware": not fighter.aware,
            f"{fighter.profile} side on": fighter.profile,
            f"out of reach: {', '.join(map(in_words, fighter.blocked))}": fighter.blocked,
        }
        yield from (phrase for phrase, holds in phrases.items() if holds)

    def cover(self, fight: Fight, shooter: Fighter, target: Fighter) -> str:
        return exposure_of(fight, shooter, target).cover

    def cover_reach(self, fight: Fight) -> Length:
        return fight.rules.move.keeps_cover

    def timeline(self, fight: Fight) -> Iterator[tuple[str, str]]:
        return order.coming_turns(fight)

    def claims(self, fight: Fight, action: Action) -> Iterator[Claim]:
        if not isinstance(action, Fire):
            return
        shooter, aim = fight[action.actor], Aim(action.actor, action.target)
        if aim.gains(fight):
            yield Claim("ranks.aim", "aim for a turn", (aim,))
        if shooter.motion != "still":
            yield Claim("ranks.shooter-motion", "stand still for a turn", (Pass(shooter.name),))
        if not shooter.steadied and shooter.posture != "prone":
            yield Claim("ranks.steady", "steady the weapon", (Steady(shooter.name),))

    def assumptions(self, fight: Fight, actions: Sequence[Action]) -> Iterator[str]:
        if any(type(action) is Reload for action in actions):
            yield "A reload is over before the fighter's next action."
        targets = (fight[action.target] for action in actions if isinstance(action, Fire))
        for target in targets:
            if target.motion != "still" and all(a.actor != target.name for a in actions):
                yield f"{target.name} keeps {target.motion}."
