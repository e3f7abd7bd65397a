"""A moment as JSON, by tag and field name. Reading one builds records and runs nothing."""

from fractions import Fraction
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, astuple

from enfilade.core.ruleset import Ruleset
from enfilade.core.saved import TAG
from enfilade.core.state import Row
from enfilade.formats.saves.migrations import migrate, versions
from enfilade.formats.saves.shapes import check_shape
from enfilade.formats.saves.tags import tagged
from enfilade.geometry.lengths import Elevation, Length
from enfilade.play.history import Moment

_EXACT = {"Elevation": Elevation, "Length": Length, "Fraction": Fraction}
_PLAIN = frozenset({type(None), bool, int, float, str})


class Codec:
    """Every struct is `{"$": TAG, FIELD: VALUE, …}`, and every tuple a list."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._encoded: dict[Row, msgspec.Raw] = {}
        self._versions = versions(ruleset)
        self._tags = tagged(ruleset)
        self._classes = {tag: cls for cls, tag in self._tags.items()}

    def encode_moment(self, moment: Moment) -> bytes:
        scene, *rows = moment.state
        # Most fighters are as they were in the moment before.
        self._encoded = {row: self._encoded.get(row) or self._encode_row(row) for row in rows}
        state = [self._fields(self._ruleset.scene(*scene)), *self._encoded.values()]
        data = self._fields(msgspec.structs.replace(moment, state=()))
        return msgspec.json.encode(data | {"state": state, "versions": self._versions})

    def _encode_row(self, row: Row) -> msgspec.Raw:
        return msgspec.Raw(msgspec.json.encode(self._fields(self._ruleset.fighter(*row))))

    def decode_moment(self, encoded: bytes) -> Moment:
        """Raises ValueError for anything that `encode_moment` could not have written."""
        try:
            data = msgspec.json.decode(encoded)
            migrate(data, self._ruleset)
            scene, *fighters = data.pop("state")
            drafts = [self._build(self._ruleset.scene, scene)]
            drafts += [self._build(self._ruleset.fighter, fighter) for fighter in fighters]
            moment: Moment = self._build(Moment, data | {"state": []})
            return msgspec.structs.replace(moment, state=tuple(map(astuple, drafts)))
        except (AttributeError, LookupError, TypeError, ArithmeticError, RecursionError) as error:
            raise ValueError(f"not a state of {self._ruleset.name}: {error!r}") from None

    def _fields(self, struct: Struct) -> dict[str, Any]:
        fields = asdict(struct).items()
        return {name: v if type(v) in _PLAIN else self._encode(v) for name, v in fields}

    def _encode(self, value: Any) -> Any:
        if type(value) in _PLAIN:
            return value
        if type(value) is tuple:
            return [self._encode(item) for item in value]
        if isinstance(value, frozenset):
            return {TAG: "frozenset", "items": sorted(map(self._encode, value), key=repr)}
        if isinstance(value, Fraction):
            return {TAG: type(value).__name__, "ratio": [value.numerator, value.denominator]}
        if isinstance(value, int):
            return int(value)
        tag = self._tags.get(type(value))
        if tag is None or self._classes[tag] is not type(value):
            raise TypeError(
                f"{type(value)} cannot be saved: a state holds only frozen records, and one that "
                "shares its name or lives outside its game's package needs a tag in `saved_as`"
            )
        return {TAG: tag, **self._fields(value)}

    def _decode(self, data: Any) -> Any:
        if isinstance(data, list):
            return tuple(map(self._decode, data))
        if not isinstance(data, dict):
            return data
        tag = data[TAG]
        if tag == "frozenset":
            return frozenset(map(self._decode, data["items"]))
        if tag in _EXACT:
            numerator, denominator = data["ratio"]
            return _EXACT[tag](numerator, denominator)
        if tag not in self._classes:
            raise ValueError(f"unknown record {tag!r:.60}")
        return self._build(self._classes[tag], data)

    def _build(self, cls: type, data: dict[str, Any]) -> Any:
        fields = {name: v if type(v) in _PLAIN else self._decode(v) for name, v in data.items()}
        fields.pop(TAG, None)
        record = cls(**fields)
        check_shape(record)
        return record
