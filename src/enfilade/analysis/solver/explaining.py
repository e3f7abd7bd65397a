"""What an answer takes for granted, and why a goal is out of reach."""

from collections.abc import Iterator

from enfilade.agents.useful_places import USEFUL_PLACES
from enfilade.analysis.solver.facts import phrases
from enfilade.analysis.solver.following import Juncture
from enfilade.analysis.solver.search import Search
from enfilade.core.events import counted
from enfilade.core.fight import AnyFight, Fight, why_not_up
from enfilade.core.records import mentions
from enfilade.scenario.model import scenario_of

_OTHERS = {
    "idle": "Turn order is set aside, and no one else acts.",
    "plan": "Everyone else follows their plan, or else the default policy, in turn order.",
    "best": (
        "Enemies play their best to make the goal fail. Allies follow their plans, or else the "
        "default policy."
    ),
}
_ADVANTAGE = (
    "Advantage is a score, not a chance: 50% is level, harm to enemies raises it, and harm to "
    "one's own side lowers it."
)


def assumptions(search: Search) -> Iterator[str]:
    problem, transitions = search.problem, search.transitions
    encounter, by = problem.encounter, problem.goal.by
    yield _OTHERS[problem.against]
    if problem.against == "idle" and not problem.is_alone:
        yield "Rounds go by in turn order, with everyone else passing."
    elif problem.is_alone and any(one.needs_rounds for one in scenario_of(encounter).conditions()):
        yield "No rounds go by, so no clock runs out and no reserve falls due."
    if problem.goal.kind == "advantage":
        yield _ADVANTAGE
        if problem.goal.last_round is not None:
            yield (
                f"After its next action {by} follows the default policy too. The score is taken "
                f"at the end of round {problem.goal.last_round}."
            )
    elif problem.against != "idle":
        yield f"The horizon closes after {by}'s last action, or when {by} goes down."
    if problem.only is not None:
        verbs = ", ".join(sorted(problem.only))
        yield f"Free turns are limited to: {verbs}. With none of them allowed, the turn is passed."
    if transitions.moved:
        yield USEFUL_PLACES
        if any(condition.place or condition.kind == "left" for condition in problem.aims):
            yield "They are also straight towards each place or exit that the goal is about."
    elif encounter.placed and not problem.moving and problem.only is None:
        yield "Moves to a place are left out; ask for them with --moves."
    if problem.is_partial:
        yield (
            f"Only what {problem.side} knows is used: an enemy out of sight is taken to be where "
            "it was last seen, as it began the fight, and one never seen to be absent."
        )
    defaults = {
        f"{decision.prompt} Assumed: {decision.choices[0].action}.": None
        for decision in transitions.asked
        if problem.chooser(decision) == "default"
    }
    yield from defaults
    if encounter.overridden:
        yield f"Overridden by this encounter: {', '.join(sorted(encounter.overridden))}."


def situation(search: Search, first: Juncture) -> str | None:
    """Words for the first decision, unless it is sure to come about in just this form."""
    if first.chance == 1:
        return None
    problem = search.problem
    before: AnyFight = Fight(problem.encounter, problem.start)
    now: AnyFight = Fight(problem.encounter, search.packer.unpack(first.state))
    changed = [
        f"{one.name}: {', '.join(phrases(now, one))}"
        for one in now.fighters
        if one.name == problem.goal.by or phrases(now, one) != phrases(before, before[one.name])
    ]
    return f"{'; '.join(changed)} (chance {float(first.chance):.1%})"


def why_not(search: Search, within: int, first: Juncture | None) -> str:
    """Why the value is 0."""
    problem, transitions = search.problem, search.transitions
    goal, by = problem.goal, problem.goal.by
    fight: AnyFight = Fight(problem.encounter, problem.start)
    if goal.target and fight[goal.target].presence == "unknown":
        return f"{problem.side} does not know of {goal.target}."
    for name in (by, goal.target):
        if name and fight[name].down:
            return why_not_up(fight[name], "is already down") + "."
    if fight.scene.over:
        return "The fight is over."
    if problem.aims and goal.kind != "advantage" and first is not None:
        what = f'makes "{goal}" hold' if goal.condition else f"wins the fight for {problem.side}"
        return f"No line of play that was tried {what} within {counted(within, 'action')}."
    if goal.kind == "win" and not fight.enemies(fight[by]):
        return f"{problem.side} knows of no enemy who is up, and the fight is not over."
    if first is None:
        return f"{by} is sure to go down, or the fight to end, before {by}'s first turn."
    if goal.kind in ("survive", "advantage"):
        return f"Whatever {by} does, {by} goes down."
    targets = [goal.target] if goal.target else [one.name for one in fight.enemies(fight[by])]
    unhit = [name for name in targets if name not in search.packer.struck(transitions.struck)]
    limit = f"within {counted(within, 'action')}"
    limit += " against the best defence" * (problem.against == "best")
    if unhit:
        return _why_no_hit(search, unhit[0], limit)
    who = f"{targets[0]} cannot" if len(targets) == 1 else "not every enemy can"
    return f"Hits can land, but {who} be {'hit' if goal.kind == 'hit' else 'put down'} {limit}."


def _why_no_hit(search: Search, target: str, limit: str) -> str:
    problem, transitions = search.problem, search.transitions
    by = problem.goal.by
    if any(target in mentions(attack) for attack in transitions.attacks):
        return f"{by} can attack {target}, but no roll hits {limit}."
    for attack, refusal in transitions.refusals.items():
        if target in mentions(attack):
            return f"No attack on {target} is allowed {limit}: {refusal}"
    limited = " among the verbs allowed" if problem.only is not None else ""
    return f"{by} has no attack on {target}{limited} {limit}."
