"""Reading a typed action: `NAME: VERB [TARGET…] [key=value…]`."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple, get_args, get_origin

from enfilade.core.actions import GM, Action, Answer
from enfilade.core.errors import InputError
from enfilade.core.leaving import verbs_of
from enfilade.core.reading.names import fold, match, quote, straighten, suggest, well_formed
from enfilade.core.reading.schema import FAILED, Reader, struct_keys
from enfilade.core.records import field_types, fighter_fields
from enfilade.core.registry import belongs_elsewhere
from enfilade.core.ruleset import Ruleset
from enfilade.core.state import Decision
from enfilade.geometry.layout import Point

LONGEST_ACTION = 2_000
_LONGEST_RUN = 4
_QUOTED = r'"(?:[^"\\]|\\.|"(?<=\s")[^"\s][^"]*"(?=["\s]))*"'
"""A quoted word. A nickname in quotes inside it, as in "Zoë "Ace"", needs no backslashes."""
_ACTOR = re.compile(rf"\s*(?:({_QUOTED})\s*|([^:]+)):(.*)", re.DOTALL)
_WORD = re.compile(
    rf'\s*(?:([^\s="]+)\s*=\s*)?({_QUOTED}|(?:\d,\s+(?=[-+]?\d)|[^\s"])+)\s*', re.DOTALL
)


class Phrase(NamedTuple):
    """An action cut into words, before any of them is looked up."""

    actor: str | None
    verb: str
    words: tuple[str, ...]
    keys: tuple[tuple[str, str], ...]


def _unquote(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if word.startswith('"') else word


def split_words(text: str) -> tuple[list[str], list[tuple[str, str]]]:
    """The plain words and the `key=value` pairs of a line."""
    line = straighten(text).strip()
    words, keys, position = [], [], 0
    while position < len(line):
        found = _WORD.match(line, position)
        if found is None:
            raise InputError(f"a quote is not closed in {quote(text.strip())}")
        if found[1]:
            keys.append((found[1], _unquote(found[2])))
        else:
            words.append(_unquote(found[2]))
        position = found.end()
    return words, keys


def split_action(text: str) -> Phrase:
    if len(text) > LONGEST_ACTION:
        raise InputError(f"an action has at most {LONGEST_ACTION:,} characters")
    line, actor = straighten(well_formed(text)), None
    found = _ACTOR.fullmatch(line)
    if found and (found[1] or "=" not in found[2]):
        actor, line = _unquote(found[1]) if found[1] else found[2].strip(), found[3]
    words, keys = split_words(line)
    if not words:
        raise InputError(f'{quote(text)} has no verb; an action reads "NAME: VERB TARGET"')
    return Phrase(actor, words[0], tuple(words[1:]), tuple(keys))


def find_fighter(word: str, names: Sequence[str]) -> str:
    name = match(word, names)
    if name is None:
        raise InputError(f"unknown fighter {quote(word)}; {suggest(word, names)}")
    return name


@cache
def verbs_by_spelling(ruleset: Ruleset) -> dict[str, type[Action]]:
    return {fold(action.verb): action for action in verbs_of(ruleset)}


def find_verb(word: str, ruleset: Ruleset) -> type[Action]:
    verb = verbs_by_spelling(ruleset).get(fold(word))
    if verb is None:
        verbs = [action.verb for action in verbs_of(ruleset)]
        aside = belongs_elsewhere(word, ruleset, lambda other: [a.verb for a in other.actions])
        raise InputError(f"unknown verb {quote(word)}{aside}; {suggest(word, verbs)}")
    return verb


def parse_action(
    text: str, ruleset: Ruleset, names: Sequence[str], decision: Decision | None = None
) -> Action:
    """The action that `text` spells. With a pending decision, the actor may be left out."""
    phrase = split_action(text)
    if decision is not None and (answer := _answer(phrase, decision)):
        return answer
    if phrase.actor is not None:
        actor = find_fighter(phrase.actor, names)
    elif decision is not None:
        actor = decision.who
    else:
        raise InputError(f'{quote(text)} has no actor; an action reads "NAME: VERB TARGET"')
    phrase = _rejoined(phrase, ruleset, names)
    return bind(find_verb(phrase.verb, ruleset), actor, phrase, names)


def _rejoined(phrase: Phrase, ruleset: Ruleset, names: Sequence[str]) -> Phrase:
    """Put together again a verb or a name that was typed with spaces and no quotes."""
    rest = [phrase.verb, *phrase.words]
    verbs, runs = verbs_by_spelling(ruleset), range(min(len(rest), _LONGEST_RUN), 1, -1)
    run = next((n for n in runs if fold(" ".join(rest[:n])) in verbs), 1)
    verb, rest, words = " ".join(rest[:run]), rest[run:], []
    while rest:
        runs = range(1 if match(rest[0], names) else min(len(rest), _LONGEST_RUN), 1, -1)
        run = next((n for n in runs if _spells(rest[:n], names)), 1)
        words.append(_spells(rest[:run], names) or rest[0])
        rest = rest[run:]
    return Phrase(phrase.actor, verb, tuple(words), phrase.keys)


def _spells(words: list[str], known: Sequence[str]) -> str | None:
    """The name that several words spell, with or without a nickname's quotes."""
    if len(words) == 1:
        return None
    typed = fold(" ".join(words))
    return next((name for name in known if fold(name).replace('"', "") == typed), None)


def _answer(phrase: Phrase, decision: Decision) -> Action | None:
    """The one-word answer that the phrase gives, where the decision offers any."""
    answers = {c.action.word: c.action for c in decision.choices if isinstance(c.action, Answer)}
    speaker = GM if decision.kind == "ruling" else decision.who
    if not answers or (phrase.actor is not None and fold(phrase.actor) != fold(speaker)):
        return None
    said = " ".join((phrase.verb, *phrase.words))
    word = match(said, answers)
    if word is not None and not phrase.keys:
        return answers[word]
    verbs = [c.action.verb for c in decision.choices if not isinstance(c.action, Answer)]
    if match(phrase.verb, verbs):
        return None
    options = ", ".join(dict.fromkeys([*answers, *verbs]))
    raise InputError(f"{quote(said)} does not answer: {decision.prompt} Expected one of: {options}")


def takes_many(verb: type[Action], field: str) -> bool:
    """Whether a positional field takes all the remaining words."""
    annotation = field_types(verb)[field]
    return get_origin(annotation) is tuple and get_args(annotation)[-1] is Ellipsis


def bind(verb: type[Action], actor: str, phrase: Phrase, names: Sequence[str]) -> Action:
    """Give a verb its actor and the phrase's arguments."""
    keys = {key: spec for key, spec in struct_keys(verb).items() if key != "actor"}
    key_of = {spec[0]: key for key, spec in keys.items()}
    reader = Reader(typed=True)
    if len({fold(key) for key, _ in phrase.keys}) < len(phrase.keys):
        raise InputError(f"{verb.verb}: a key is given twice")
    given: dict[str, Any] = reader.table(dict(phrase.keys), keys, verb.verb)
    words = list(phrase.words)
    for field in _positional(verb, words, given, names):
        if words and key_of[field] not in given:
            many = takes_many(verb, field)
            given[key_of[field]], words = (words, []) if many else (words[0], words[1:])
    if words:
        raise InputError(
            f"unexpected {quote(words[0])}; write {usage(verb)}, with a name that has spaces in "
            "double quotes"
        )
    action = FAILED if reader.problems else reader.struct(given | {"actor": actor}, verb, verb.verb)
    if action is FAILED:
        raise InputError(f"{'; '.join(reader.problems)} (write {usage(verb)})")
    return _with_true_names(action, names)


def _positional(
    verb: type[Action], words: list[str], given: dict[str, Any], names: Sequence[str]
) -> tuple[str, ...]:
    """The fields that the plain words fill. A fighter and a place just after it are either-or."""
    fields = verb.positional
    if not (wants_target(verb) and fields[1:] and field_types(verb)[fields[1]] == Point | None):
        return fields
    typed_place = words and "," in words[0] and not match(words[0], names)
    return fields[1:] if typed_place or fields[1] in given else (fields[0], *fields[2:])


def _with_true_names(action: Action, names: Sequence[str]) -> Action:
    arguments = {field: getattr(action, field) for field in action.__struct_fields__}
    for field in fighter_fields(type(action))[1:]:
        value = arguments[field]
        if isinstance(value, tuple):
            arguments[field] = tuple(find_fighter(word, names) for word in value)
        elif value is not None:
            arguments[field] = find_fighter(value, names)
    return type(action)(**arguments)


def usage(verb: type[Action]) -> str:
    """How a verb is typed, as in `precise TARGET [burst=…]`."""
    parts: list[str] = [verb.verb]
    keys: list[str] = []
    for key, (field, _, required) in struct_keys(verb).items():
        if field in ("actor", "mod", "why"):
            continue
        positional = field in verb.positional
        word = key.upper() + "…" * takes_many(verb, field) if positional else f"{key}=…"
        (parts if positional else keys).append(word if required else f"[{word}]")
    return " ".join(parts + keys)


def bind_planned(
    text: str, ruleset: Ruleset, actor: str, target: str | None, names: Sequence[str]
) -> Action:
    """A step of a plan as an action, against `target` if its verb needs one and it names none."""
    phrase = _rejoined(split_action(text), ruleset, names)
    verb = find_verb(phrase.verb, ruleset)
    named = phrase.words or match("at", [key for key, _ in phrase.keys])
    if target is not None and wants_target(verb) and not named:
        phrase = phrase._replace(words=(target,))
    return bind(verb, actor, phrase, names)


def wants_target(verb: type[Action]) -> bool:
    return bool(verb.positional) and verb.positional[0] in fighter_fields(verb)
