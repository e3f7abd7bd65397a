"""The order of turns, and what ends when a fighter's turn comes round."""

from collections.abc import Iterator

from enfilade.rulesets.victory.state import Fight, Fighter


def turn_order(fight: Fight) -> tuple[str, ...]:
    ranked = sorted(fight.fighters, key=lambda one: -one.stats.dexterity - one.stats.wits)
    return tuple([fighter.name for fighter in ranked])


def next_turn(fight: Fight) -> None:
    scene = fight.scene
    while True:
        if not scene.to_act:
            fight.begin_round()
            scene.to_act = turn_order(fight)
        fighter, scene.to_act = fight[scene.to_act[0]], scene.to_act[1:]
        if not fighter.down:
            begin_turn(fighter)
            fight.give_turn(fighter.name)
            return


def begin_turn(fighter: Fighter) -> None:
    fighter.head_down = fighter.cautious = False
    fighter.crossing = 0
    if fighter.shot_at:
        fighter.aware, fighter.shot_at = True, False


def coming_turns(fight: Fight) -> Iterator[str]:
    """One round's worth of turns, from the present one."""
    pending = fight.scene.pending
    present = (pending.who,) if pending and pending.kind == "turn" else ()
    names = dict.fromkeys(present + fight.scene.to_act + turn_order(fight))
    return (name for name in names if not fight[name].down)
