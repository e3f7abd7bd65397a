"""What brings this game's earlier saves up to date."""

from msgspec.structs import replace

from enfilade.kit import Dice, Saved, Step
from enfilade.rulesets.ease.damage import Blow, Stray
from enfilade.rulesets.ease.model.state import Fight
from enfilade.rulesets.ease.zones import RULE


def _moves_are_the_kits(saved: Saved) -> None:
    for name in ("Leg", "AtStop"):
        for record in saved.records(f"ease.{name}"):
            record["$"] = name


MIGRATIONS = (_moves_are_the_kits,)


class Risk(Step, frozen=True):
    """A beaten zone's roll in format 1. A save may wait for its dice, in just this order."""

    shooter: str
    blows: tuple[Blow, ...]
    one_in: int
    times: int = 1

    def run(self, fight: Fight, dice: Dice) -> None:
        if self.times > 1:
            fight.then(replace(self, times=self.times - 1))
        roller = self.blows[0].target if len(self.blows) == 1 else None
        found = dice.pick(range(self.one_in), RULE, roller, "the beaten zone")
        if found < len(self.blows):
            Stray(self.shooter, self.blows[found], RULE).land(fight, dice)
