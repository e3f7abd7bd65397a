"""When a beat that was held by `wait` comes due."""

from enfilade.kit import Action, Answer, Choice, Dice, Refused, Step, memoised
from enfilade.rulesets.ease.cover import sees
from enfilade.rulesets.ease.model.state import Fight, Fighter

DECLINE = "pass"


@memoised
def watchers(fight: Fight, fighter: Fighter) -> tuple[Fighter, ...]:
    """Those who lie in wait for a fighter."""
    if fight.scene.alone:
        return ()
    name = fighter.name
    return tuple(f for f in fight.everyone if f.watch and f.watch.target == name and not f.down)


@memoised
def is_possible(fight: Fight, action: Action) -> bool:
    try:
        action.check(fight)
    except Refused:
        return False
    return True


class Spring(Step, frozen=True):
    """Offer a watcher the shot, if the target can be seen and reached."""

    watcher: str

    def run(self, fight: Fight, dice: Dice) -> None:
        watcher = fight[self.watcher]
        watch = watcher.watch
        if watch is None or watcher.down or not sees(fight, watcher, fight[watch.target]):
            return
        fight.encounter.ruleset.observe(fight)
        if is_possible(fight, watch.shot):
            choices = Choice(watch.shot), Choice(Answer(self.watcher, DECLINE))
            prompt = f"{self.watcher} has been waiting for {watch.target}, and may fire now."
            fight.ask("reaction", self.watcher, "ease.wait", prompt, choices)
