"""What walls are made of, and what that does to sight, shots and walking."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

DEFAULT_MATERIAL = "concrete"
Shots = Literal["pass", "slowed", "stopped"]


class Material(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A row of the table. What is left out stays as it was, or as concrete in a new material."""

    sight: Literal["passes", "blocked"] | None = None
    shots: Shots | None = None
    walking: Literal["passes", "blocked"] | None = None


@cache
def bundled_materials() -> Mapping[str, Material]:
    text = Path(__file__).with_name("materials.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, Material])


def material_key(name: str) -> str:
    """The spelling under which a material is looked up and reported."""
    return "-".join(name.casefold().replace("_", " ").replace("-", " ").split())


def material_table(overrides: Mapping[str, Material]) -> dict[str, Material]:
    """The bundled table with an encounter's own rows laid over it; every field is filled in."""
    table = dict(bundled_materials())
    for name, own in overrides.items():
        key = material_key(name)
        base = bundled_materials().get(key, bundled_materials()[DEFAULT_MATERIAL])
        table[key] = Material(
            own.sight or base.sight, own.shots or base.shots, own.walking or base.walking
        )
    return table
