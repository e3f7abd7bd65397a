"""Nothing that a release has offered to programs, or written into saves, goes missing.

surface.txt lists it all. `python -m tests.promises.test_surface` adds to it, and never removes a
line: a line that no longer holds is a broken promise, or needs a migration.
"""

import inspect
from pathlib import Path

import typer

import enfilade
from enfilade import kit
from enfilade.cli.main import COMMANDS, app
from enfilade.core.registry import find_ruleset
from enfilade.core.schema import struct_keys
from enfilade.formats.saves.codec import Codec

PROMISED = Path(__file__).with_name("surface.txt")


def signature(name, function):
    parameters = list(inspect.signature(function).parameters.values())
    by_position = [p.name for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD]
    yield name
    yield from (f"{name}({index}: {word})" for index, word in enumerate(by_position))
    yield from (f"{name}({p.name}=)" for p in parameters if p.kind is p.KEYWORD_ONLY)


def library():
    yield from (f"enfilade.kit.{name}" for name in kit.__all__)
    for name in enfilade.__all__:
        export, path = getattr(enfilade, name), f"enfilade.{name}"
        yield from signature(path, export) if inspect.isfunction(export) else [path]
        yield from (f"{path}.{field}" for field in getattr(export, "__struct_fields__", ()))
    for name, member in inspect.getmembers(enfilade.Game):
        if name == "__init__" or not name.startswith("_"):
            path = f"enfilade.Game.{name}"
            yield from signature(path, member) if callable(member) else [path]


def flags(name, command):
    yield from (f"{name} {flag}" for p in command.params for flag in p.opts if flag[0] == "-")
    for word, inner in getattr(command, "commands", {}).items():
        yield from flags(f"{name} {word}", inner)


def commands():
    root = typer.main.get_command(app)
    for name in COMMANDS:
        yield from flags(f"$ {name}", root.get_command(None, name))


def rulesets():
    for name in ("victory", "ranks", "ease", "bands"):
        ruleset = find_ruleset(name)
        yield from (f"{name} verb {verb.verb}" for verb in ruleset.actions)
        yield from (
            f"{name} {kind} {item}" for kind, items in ruleset.gear.items() for item in items
        )
        yield from (f"{name} option {key}" for key in struct_keys(ruleset.options))
        for rule in ruleset.rulebook.values():
            yield from (f"{rule.id} number {key}" for key in rule.numbers)
        drafts = {"fighter": ruleset.fighter, "scene": ruleset.scene}
        for tag, saved in (Codec(ruleset)._classes | drafts).items():
            if not (issubclass(saved, kit.Event | kit.Roll) or saved.__name__.startswith("_")):
                owner = name if tag in drafts or tag[0] == "." else "core"
                yield f"{owner} saves {tag}"
                yield from (f"{owner} saves {tag}.{field}" for field in saved.__struct_fields__)


def surface():
    return {*library(), *commands(), *rulesets()}


def test_every_promise_is_kept():
    promised = set(PROMISED.read_text("utf-8").splitlines())
    assert len(promised) > 500
    assert sorted(promised - surface()) == []


if __name__ == "__main__":
    earlier = PROMISED.read_text("utf-8").splitlines() if PROMISED.exists() else []
    PROMISED.write_text("\n".join(sorted({*earlier, *surface()})) + "\n", "utf-8")
