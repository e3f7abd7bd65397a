"""Distance bands: measured on a map, or stated between pairs where there is none."""

from fractions import Fraction
from functools import lru_cache

from enfilade.kit import Length, Point, Refused, memoised
from enfilade.kit.space import Distance
from enfilade.rulesets.bands.model.numbers import BandRule
from enfilade.rulesets.bands.model.state import Fight, Fighter, Pair
from enfilade.rulesets.bands.model.vocabulary import BANDS, RANK, Band, band_named


def unit(fight: Fight) -> Length:
    """One tactical unit, in the lengths that the map counts in."""
    layout = fight.encounter.terrain.layout
    return fight.rules.band.unit[fight.options.measure] if layout.grid == "none" else layout.cell


def length_of(fight: Fight, cells: int) -> Length:
    return _times(cells, unit(fight))


@lru_cache(maxsize=256)
def _times(cells: int, one: Length) -> Length:
    return Length(cells * one)


@lru_cache(maxsize=64)
def _edges(numbers: BandRule, one: Length) -> tuple[tuple[Band, Length], ...]:
    return tuple((band, _times(numbers.cells[band], one)) for band in BANDS[:-1])


def band_at(fight: Fight, distance: Distance | Fraction) -> Band:
    for band, edge in _edges(fight.rules.band, unit(fight)):
        if distance <= edge:
            return band
    return "beyond"


def length_text(fight: Fight, length: Distance | Length) -> str:
    """A length in what the table measures with."""
    layout = fight.encounter.terrain.layout
    if layout.grid != "none":
        cells = round(float(length) / layout.scale, 2)
        return f"{cells:g} {'cell' if cells == 1 else 'cells'}"
    name = {"metres": "m", "cm": "cm", "inches": "in"}[fight.options.measure]
    return f"{round(float(length), 2):.10g} {name}"


@memoised
def band_between(fight: Fight, one: Fighter, other: Fighter) -> Band | None:
    """None where there is no map and no one has said."""
    if fight.encounter.placed:
        return band_at(fight, fight.distance(one, other))
    between = _between(one.name, other.name)
    stated = next((pair.band for pair in fight.scene.pairs if pair.between == between), None)
    if stated is None and not fight.are_friends(one, other):
        stated = fight.options.band
    if stated is None:
        return None
    height = band_at(fight, abs(one.frame.elevation - other.frame.elevation))
    return max(band_named(stated), height, key=RANK.__getitem__)


def known_band(fight: Fight, one: Fighter, other: Fighter) -> Band:
    band = band_between(fight, one, other)
    if band is None:
        raise Refused(
            "bands.band",
            f"there is no map, and no band between {one.name} and {other.name}: give one with "
            "band=short, in [[pairs]], or for all enemies in options.band",
        )
    return band


def rank_between(fight: Fight, one: Fighter, other: Fighter) -> tuple[int, float]:
    """A key that sorts by nearness, with unstated pairs last."""
    band = band_between(fight, one, other)
    metres = fight.distance(one, other).metres if fight.encounter.placed else 0.0
    return (len(BANDS) if band is None else RANK[band]), metres


@memoised
def within(fight: Fight, one: Fighter, other: Fighter, band: Band) -> bool:
    found = band_between(fight, one, other)
    return found is not None and RANK[found] <= RANK[band]


def band_filled(fight: Fight, cells: int) -> Band:
    """The widest band that a radius covers whole, and at least Engaged."""
    edges = fight.rules.band.cells
    return next((band for band in reversed(BANDS[:-1]) if edges[band] <= cells), "engaged")


def within_cells(fight: Fight, one: Fighter, other: Fighter, cells: int) -> bool:
    if fight.encounter.placed:
        return fight.distance(one, other) <= length_of(fight, cells)
    return within(fight, one, other, band_filled(fight, cells))


def near_place(fight: Fight, fighter: Fighter, place: Point, cells: int) -> bool:
    """By distance alone. For what a wall would shelter from, see `areas`."""
    body = fighter.body()
    centre = body._replace(at=place, size=1)
    return fight.encounter.terrain.distance(body, centre) <= length_of(fight, cells)


def state_band(fight: Fight, one: str, other: str, band: Band | None) -> None:
    """Set the band of a pair, or with None forget it."""
    between = _between(one, other)
    pairs = [pair for pair in fight.scene.pairs if pair.between != between]
    if band is not None:
        pairs.append(Pair(between, band))
    fight.scene.pairs = tuple(sorted(pairs, key=lambda pair: pair.between))


def _between(one: str, other: str) -> tuple[str, str]:
    return (one, other) if one < other else (other, one)
