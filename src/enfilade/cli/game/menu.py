"""What the play prompt shows before a decision: whose it is, and each action with its odds."""

from msgspec.structs import replace

from enfilade.agents.advisor import Advisor
from enfilade.analysis.odds import Odds, exact_odds
from enfilade.app.game import Game, referee_of
from enfilade.cli.questions.odds import risk_to_others, show_unclaimed
from enfilade.cli.terminal.output import console, percent, say, show, table
from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.errors import Refused, TooLarge
from enfilade.core.fight import AnyFight
from enfilade.core.parsing import usage, wants_target
from enfilade.core.records import mentions
from enfilade.core.state import Fighter, State
from enfilade.geometry import lengths
from enfilade.kit import nearest_first
from enfilade.outcomes.memory import remembering
from enfilade.reports.terminal.situation import print_timeline, round_words

_ANY_TARGET = "…"
_MOST_TARGETS = 4


def show_menu(game: Game) -> None:
    situation, referee = game.show(), referee_of(game)
    question = situation.question
    if question is None:
        return
    if question.kind == "roll":
        say(f"{question.prompt}. Enter the faces:", "bold cyan")
        return
    say()
    if question.kind != "turn":
        say(f"{situation.next}: {question.prompt}", "bold cyan")
        say("Answers: " + " | ".join(question.options))
        return
    print_timeline(console(), situation)
    actor = situation.fighters[situation.next or ""]
    rounds = f"{actor.loaded} loaded, {actor.spare} spare" * actor.counted
    clock = round_words(situation) if situation.last_round else ""
    facts = [clock, question.prompt, actor.weapon, rounds, actor.wounds, *actor.notes]
    say(f"{situation.next}'s turn ({'; '.join(filter(None, facts))})", "bold cyan")
    fight = referee.fight(referee.deciding_side())
    view, draft = fight.freeze(), fight[situation.next or ""]
    seen = (enemy for enemy in fight.enemies(draft) if enemy.presence == "here")
    nearest = nearest_first(fight, draft, seen)[:_MOST_TARGETS]
    legal = flow.legal_actions(fight, nearest)
    attacks = [action for action in legal if action.role == "attack"]
    _show_attacks(game.encounter, view, attacks, [enemy.name for enemy in nearest])
    with remembering(game.encounter, view) as memory:
        best = Advisor(memory).best_attack()
    if best:
        show_unclaimed(exact_odds(game.encounter, view, [best]))
    _show_other_actions(fight, draft, [action for action in legal if action.role != "attack"])


def _show_attacks(
    encounter: Encounter, view: State, attacks: list[Action], nearest: list[str]
) -> None:
    """One row for each way to attack, and one column for each of the nearest targets."""
    cells: dict[str, dict[str, str]] = {}
    others: list[str] = []
    for action in attacks:
        try:
            odds = exact_odds(encounter, view, [action], claims=False)
        except (Refused, TooLarge):
            others.append(action.words())
            continue
        named = mentions(action)[1:]
        if (
            len(named) == 1
            and wants_target(type(action))
            and getattr(action, action.positional[0]) == named[0]
        ):
            row = replace(action, **{action.positional[0]: _ANY_TARGET}).words()
            cells.setdefault(row, {})[named[0]] = _cell(odds, named[0])
        else:
            hits = ", ".join(f"{name} {percent(t.hit)}" for name, t in odds.targets.items())
            others.append(f"{action.words()}: hits {hits}" if hits else action.words())
    targets = [name for name in nearest if any(name in row for row in cells.values())]
    if cells:
        rows = ([words, *(row.get(name, "") for name in targets)] for words, row in cells.items())
        show(table(["hit / down", *(f" {name}" for name in targets)], rows))
    for line in others:
        say(line)


def _cell(odds: Odds, name: str) -> str:
    target, risk = odds.targets[name], risk_to_others(odds)
    return f" {percent(target.hit)} / {percent(target.down)}" + f", hits {risk}" * bool(risk)


def _show_other_actions(fight: AnyFight, actor: Fighter, actions: list[Action]) -> None:
    ruleset = fight.encounter.ruleset
    words = [action.words() for action in actions]
    stride = ruleset.stride(fight, actor)
    move = ruleset.move(fight, actor, actor.at) if stride and fight.encounter.placed else None
    if move is not None:
        verbs = [usage(verb) for verb in ruleset.actions if issubclass(verb, type(move))]
        words.append(f"{' | '.join(verbs)} (up to {lengths.show(stride)})")
    say("Also: " + " | ".join(words))
