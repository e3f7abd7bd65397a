"""ease, as the engine sees it."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from enfilade.kit import Action, Advisor, Claim, Dice, Length, Point, Step, memoised
from enfilade.kit.close_quarters import CloseRuleset
from enfilade.kit.space import is_watched
from enfilade.kit.ties import equals
from enfilade.kit.turns import QueueRuleset
from enfilade.kit.verbs import Kneel, Open, Prone, Shut, Stand
from enfilade.kit.words import counted, place_text, show, signed
from enfilade.rulesets.ease import area, beats, handling, movement, shooting, turns
from enfilade.rulesets.ease.ambush import Spring, watchers
from enfilade.rulesets.ease.choosing import advice, choices, tactics
from enfilade.rulesets.ease.cover import cover_words, sees
from enfilade.rulesets.ease.damage import wound_words
from enfilade.rulesets.ease.grenades import Throw
from enfilade.rulesets.ease.migrations import MIGRATIONS
from enfilade.rulesets.ease.model.numbers import Rules
from enfilade.rulesets.ease.model.state import (
    Armour,
    Fight,
    Fighter,
    Mark,
    Options,
    Scene,
    Stats,
    Weapon,
)
from enfilade.rulesets.ease.rescue import Aid, Drag
from enfilade.rulesets.ease.strike import Strike
from enfilade.rulesets.ease.zones import grounds_for, live_zones, shelters_in, zones_on


class Ease(CloseRuleset, QueueRuleset):
    name = "ease"
    title = "d100 under Score × Ease Factor, with aim as a roll of its own"
    actions = (
        shooting.Fire,
        shooting.Aim,
        area.Area,
        shooting.Wait,
        Strike,
        Throw,
        Aid,
        Drag,
        movement.Move,
        movement.Dive,
        handling.Brace,
        handling.Spot,
        handling.Draw,
        handling.Clear,
        handling.DropMagazine,
        handling.Reload,
        Prone,
        Kneel,
        Stand,
        Open,
        Shut,
        beats.End,
    )
    fighter = Fighter
    scene = Scene
    stats = Stats
    weapon = Weapon
    armour = Armour
    options = Options
    numbers = Rules
    migrations = MIGRATIONS
    cover_fields = ("concealed", "presents", "protection")
    move_cost = 1.0
    wound_fields = ("wounds",)

    def prepare(self, fight: Fight) -> None:
        for fighter in fight.fighters:
            fighter.down = fighter.senseless or fighter.wounds >= fight.rules.wounds.down
            if not fighter.bead:
                fighter.bead_on = None
            if fighter.weapon is None:
                fighter.reloading = 0

    def next_turn(self, fight: Fight, dice: Dice) -> None:
        if not turns.go_on(fight):
            super().next_turn(fight, dice)

    def ties(self, fight: Fight) -> list[list[str]]:
        return equals(fight, lambda fighter: fighter.stats.initiative)

    def begin_round(self, fight: Fight) -> None:
        turns.begin_round(fight)

    def begin_turn(self, fight: Fight, fighter: Fighter) -> None:
        super().begin_turn(fight, fighter)
        turns.begin_turn(fight, fighter)

    def offer_turn(self, fight: Fight, fighter: Fighter) -> bool:
        fight.scene.turn, fighter.aware = fighter.name, True
        self.begin_turn(fight, fighter)
        return turns.go_on(fight)

    def out_of_turn(self, fight: Fight, action: Action) -> None:
        actor = fight[action.actor]
        turns.answer_at_once(fight, actor, action)
        while not actor.beats or not beats.fits_turn(actor, action):
            self.begin_turn(fight, actor)

    def end_upkeep(self, fight: Fight, fighter: Fighter) -> None:
        fighter.watch, fighter.spots_for = None, ()
        turns.lift_zones(fight, fighter)

    def admit(self, fight: Fight, action: Action) -> None:
        beats.admit(fight[action.actor], action)

    def begin(self, fight: Fight, action: Action) -> None:
        actor = fight[action.actor]
        beats.spend(fight, actor, action)
        may_show = action.role != "move" and action.verb not in ("aim", "end")
        if may_show and (steps := _on_showing(fight, actor)):
            fight.scene.agenda += steps

    def veil(self, fight: Fight, side: str) -> None:
        super().veil(fight, side)
        _veil_turns(fight)
        _veil_zones(fight, side)
        for fighter in fight.everyone:
            if fighter.presence == "remembered":
                fighter.motion = "still"
            fighter.spots_for = tuple(n for n in fighter.spots_for if fight[n].presence == "here")

    def candidates(
        self, fight: Fight, actor: Fighter, targets: Sequence[Fighter]
    ) -> Iterable[Action]:
        return choices.candidates(fight, actor, targets)

    def shortlist(self, fight: Fight, attacks: Sequence[Action]) -> Sequence[Action]:
        return choices.shortlist(fight, attacks)

    def idle(self, fight: Fight, actor: Fighter) -> Action:
        return beats.End(actor.name)

    def chore(self, fight: Fight, actor: Fighter) -> Action | None:
        return handling.chore(fight, actor)

    def tactic(self, fight: Fight, actor: Fighter, advisor: Advisor) -> Action | None:
        pending = fight.scene.pending
        if pending is not None and pending.kind == "reaction":
            return tactics.react(fight, actor, advisor)
        return tactics.take_beat(fight, actor, advisor)

    def stride(self, fight: Fight, actor: Fighter) -> Length:
        return fight.rules.move.metres["run"]

    def move(self, fight: Fight, actor: Fighter, to: Point) -> Action:
        return choices.move(fight, actor, to)

    def get_set(self, fight: Fight, actor: Fighter) -> bool:
        tactics.get_set(fight, actor)
        actor.recoiling = True  # So it is for most beats of a fight, which makes range tell.
        return True

    def useful_range(self, fight: Fight, actor: Fighter) -> Length:
        return actor.weapon.range[0] if actor.weapon else fight.rules.strike.reach

    def shuns(self, fight: Fight, actor: Fighter, to: Point) -> bool:
        return choices.crosses_fire(fight, actor, to)

    def harm(self, fight: Fight, fighter: Fighter) -> float:
        return 1.0 if fighter.down else fighter.wounds / fight.rules.wounds.down

    def wounds(self, fight: Fight, fighter: Fighter) -> str:
        return wound_words(fight.rules.wounds, fighter.wounds)

    def notes(self, fight: Fight, fighter: Fighter) -> Iterator[str]:
        yield from super().notes(fight, fighter)
        if fighter.down:
            yield from ["senseless"] * fighter.senseless
            return
        watched = _named(fight, "for", fighter.watch.target) if fighter.watch else ""
        phrases = {
            f"bead {signed(fighter.bead)}{_named(fight, 'on', fighter.bead_on)}": fighter.bead,
            "under recoil": fighter.recoiling,
            "jammed": fighter.jammed,
            "not drawn": not fighter.drawn,
            f"reloading, {counted(fighter.reloading, 'more turn')}": fighter.reloading,
            f"task {fighter.tasks} of {fighter.split} taken": fighter.split,
            f"lying in wait{watched}": fighter.watch,
            f"owes {counted(fighter.owed, 'beat')}": fighter.owed,
            "slower next round": fighter.slowed,
            "braced": fighter.braced,
            "off balance": fighter.off_balance,
            "spotting": fighter.spotting,
            f"spotting for {', '.join(fighter.spots_for)}": fighter.spots_for,
            "unfamiliar weapon": fighter.unfamiliar,
            fighter.motion: fighter.motion != "still",
            "concealed": fighter.concealed,
            "a sliver": fighter.presents == "sliver",
            f"Protection {fighter.protection}": fighter.protection,
            "unaware": not fighter.aware,
            "stunned": fighter.stunned,
        }
        yield from (phrase for phrase, holds in phrases.items() if holds)

    def scene_notes(self, fight: Fight) -> Iterator[str]:
        for zone in live_zones(fight):
            ground = f"{show(zone.radius)} round {place_text(zone.centre)}"
            left = f", with {counted(zone.left, 'round')} left" * bool(zone.spent)
            yield f"{zone.shooter} beats {ground} at QR{zone.quality}{left}"

    def markers(self, fight: Fight) -> Iterator[tuple[str, Point, Length]]:
        yield from super().markers(fight)
        for zone in live_zones(fight):
            yield f"beaten, QR{zone.quality}", zone.centre, zone.radius

    def cover(self, fight: Fight, shooter: Fighter, target: Fighter) -> str:
        return cover_words(fight, target, fight.sight(shooter, target))

    def timeline(self, fight: Fight) -> Iterator[tuple[str, str]]:
        scene = fight.scene
        if scene.turn is not None and fight[scene.turn].beats:
            yield scene.turn, counted(fight[scene.turn].beats, "beat")
        yield from ((name, "") for name in scene.to_act if not fight[name].down)

    def claims(self, fight: Fight, action: Action) -> Iterable[Claim]:
        return advice.claims(fight, action)

    def assumptions(self, fight: Fight, actions: Sequence[Action]) -> Iterable[str]:
        return advice.assumptions(fight, actions)


@memoised
def _veil_turns(fight: Fight) -> None:
    scene = fight.scene
    scene.to_act = tuple(name for name in scene.to_act if fight[name].presence == "here")
    if scene.turn is not None and fight[scene.turn].presence != "here":
        scene.turn = None


@memoised
def _veil_zones(fight: Fight, side: str) -> None:
    scene = fight.scene
    known = tuple(
        zone
        for zone in scene.zones
        if (presence := fight[zone.shooter].presence) == "here"
        or (presence == "remembered" and is_watched(fight, side, zone.centre, zone.radius))
    )
    if known and any(one.presence != "here" for one in fight.fighters):
        # Spent rounds would tell of a hit on someone unseen.
        known = tuple(replace(zone, spent=0) for zone in known)
    scene.zones = known


@memoised
def _on_showing(fight: Fight, actor: Fighter) -> tuple[Step, ...]:
    """What awaits someone who is sheltered or unseen now, should this action show them."""
    grounds = [one for one in grounds_for(fight, actor) if shelters_in(fight, one, actor)]
    unseeing = (one for one in watchers(fight, actor) if not sees(fight, one, actor))
    return (
        *(movement.BreakCover(zone, actor.name) for zone in zones_on(fight, grounds)),
        *(Spring(watcher.name) for watcher in unseeing),
    )


def _named(fight: Fight, preposition: str, mark: Mark | None) -> str:
    if isinstance(mark, tuple):
        return f" {preposition} {place_text(mark)}"
    return f" {preposition} {mark}" if mark and fight[mark].presence != "unknown" else ""
