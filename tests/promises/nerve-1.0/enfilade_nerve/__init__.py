"""Nerve: no one is shot, but enough close calls make anyone run."""

from collections.abc import Iterator, Sequence

from enfilade import kit


class Shooting(kit.Numbers, frozen=True):
    close_call: kit.Count


class Difficulty(kit.Numbers, frozen=True):
    cover: int
    far: int


class Ducking(kit.Numbers, frozen=True):
    theirs: int
    own: int


class Moving(kit.Numbers, frozen=True):
    stride: kit.Length


class Rules(kit.Numbers, frozen=True):
    shoot: Shooting
    difficulty: Difficulty
    duck: Ducking
    move: Moving


class Stats(kit.Record, frozen=True):
    nerve: kit.Count = 3


class Weapon(kit.Weapon, frozen=True, kw_only=True):
    dice: kit.Count
    range: kit.Length


class Fighter(kit.Fighter):
    shaken: kit.Status[kit.Count] = 0
    ducked: bool = False


class Scene(kit.Scene):
    to_act: tuple[str, ...] = ()


Fight = kit.Fight[Fighter, Scene, Rules, kit.Record]


class Shoot(kit.Rolling, frozen=True):
    """Put a few shots past someone's ear."""

    verb = "shoot"
    positional = ("target",)
    role = "attack"
    target: kit.Who

    def check(self, fight: Fight) -> None:
        shooter = fight[self.actor]
        if shooter.weapon is None:
            raise kit.Refused("nerve.shoot", f"{self.actor} holds no weapon")
        if not fight.sight(shooter, fight.target(shooter, self.target)).line:
            raise kit.Refused("nerve.shoot", f"{self.actor} cannot see {self.target}")

    def run(self, fight: Fight, dice: kit.Dice) -> None:
        stand = kit.Choice(kit.Answer(self.target, "stand"), (Volley(self, ducks=False),))
        duck = kit.Choice(kit.Answer(self.target, "duck"), (Volley(self, ducks=True),))
        fight.ask("reaction", self.target, "nerve.duck", f"Does {self.target} duck?", [stand, duck])


class Volley(kit.Step, frozen=True):
    shot: Shoot
    ducks: bool

    def modifiers(self, fight: Fight, shooter: Fighter, target: Fighter) -> Iterator[kit.Modifier]:
        rules = fight.rules
        yield kit.Modifier("nerve.shoot", shooter.weapon.dice, shooter.weapon.name)
        if fight.distance(shooter, target) > shooter.weapon.range:
            yield kit.Modifier("nerve.difficulty", rules.difficulty.far, "far away")
        if fight.sight(shooter, target).seen <= 1 / 2:
            yield kit.Modifier("nerve.difficulty", rules.difficulty.cover, "cover")
        if self.ducks:
            yield kit.Modifier("nerve.duck", rules.duck.theirs, "target ducks")
        if shooter.ducked:
            yield kit.Modifier("nerve.duck", rules.duck.own, "shooter ducked")
        yield from self.shot.gm_modifier(fight)

    def run(self, fight: Fight, dice: kit.Dice) -> None:
        shooter, target = fight[self.shot.actor], fight[self.shot.target]
        modifiers = tuple(self.modifiers(fight, shooter, target))
        pool = kit.d(max(0, kit.total(modifiers)), 6, scoring=fight.rules.shoot.close_call)
        calls = dice.roll(kit.Sum(pool), "nerve.shoot", shooter.name, "close calls", modifiers)
        shooter.ducked = False
        target.ducked |= self.ducks
        if calls:
            fight.hit(shooter.name, target.name, "nerve.nerve")
            target.shaken = min(target.shaken + calls, target.stats.nerve)
            if target.shaken == target.stats.nerve:
                fight.put_down(target)


class Rally(kit.Action, frozen=True):
    """Shake off one close call."""

    verb = "rally"

    def check(self, fight: Fight) -> None:
        if not fight[self.actor].shaken:
            raise kit.Refused("nerve.rally", f"{self.actor} is not shaken")

    def run(self, fight: Fight, dice: kit.Dice) -> None:
        fight[self.actor].shaken -= 1


class Move(kit.Action, frozen=True):
    """Go a short way."""

    verb = "move"
    role = "move"
    to: kit.Point

    def check(self, fight: Fight) -> None:
        kit.way(fight, fight[self.actor], self.to, fight.rules.move.stride, "nerve.move")

    def run(self, fight: Fight, dice: kit.Dice) -> None:
        mover = fight[self.actor]
        path = kit.way(fight, mover, self.to, fight.rules.move.stride, "nerve.move")
        kit.walk(fight, mover, path)


class Nerve(kit.Ruleset):
    name = "nerve"
    title = "a pool of d6s that wears down the nerve"
    actions = (Shoot, Rally, Move, kit.Pass)
    numbers, stats, weapon, fighter, scene = Rules, Stats, Weapon, Fighter, Scene

    def prepare(self, fight: Fight) -> None:
        for fighter in fight.fighters:
            fighter.down = fighter.shaken >= fighter.stats.nerve

    def next_turn(self, fight: Fight, dice: kit.Dice) -> None:
        scene = fight.scene
        if not scene.to_act:
            fight.begin_round()
            scene.to_act = fight.encounter.names
        name, scene.to_act = scene.to_act[0], scene.to_act[1:]
        if not fight[name].down:
            fight.give_turn(name)

    def candidates(
        self, fight: Fight, actor: Fighter, targets: Sequence[Fighter]
    ) -> list[kit.Action]:
        shots = [Shoot(actor.name, target.name) for target in targets]
        return [*shots, Rally(actor.name), kit.Pass(actor.name)]

    def stride(self, fight: Fight, actor: Fighter) -> kit.Length:
        return fight.rules.move.stride

    def move(self, fight: Fight, actor: Fighter, to: kit.Point) -> kit.Action:
        return Move(actor.name, to)

    def harm(self, fight: Fight, fighter: Fighter) -> float:
        return 1.0 if fighter.down else fighter.shaken / int(fighter.stats.nerve)

    def wounds(self, fight: Fight, fighter: Fighter) -> str:
        return f"{fighter.shaken} shaken" if fighter.shaken else "steady"
