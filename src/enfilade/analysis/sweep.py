"""What a sweep found: odds or wins for each point of a grid of values."""

from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct

from enfilade.analysis.simulation.results import Estimate
from enfilade.analysis.simulation.trial import Engine


class Risk(Struct, frozen=True):
    hit: Fraction
    down: Fraction


class ExactRow(Struct, frozen=True):
    """`targets` is empty where the rules refuse the first action, and `refused` says why."""

    values: dict[str, Any]
    targets: dict[str, Risk]
    refused: str | None = None


class SampledRow(Struct, frozen=True):
    values: dict[str, Any]
    fights: int
    wins: dict[str, int]
    draws: int
    chances: dict[str, Estimate]
    mean_rounds: float
    engine: Engine


class Sweep(Struct, frozen=True):
    method: Literal["exact", "sampled"]
    name: str
    paths: tuple[str, ...]
    rows: tuple[ExactRow, ...] | tuple[SampledRow, ...]
    actions: tuple[str, ...] = ()
    seed: int | None = None
    round_limit: int | None = None
    interrupted: bool = False
    players: dict[str, str] = {}
    """Each side's policy, in a sampled sweep."""
