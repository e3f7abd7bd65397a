"""A saved moment as plain data, for a migration to bring up to date."""

from collections.abc import Callable, Iterator
from typing import Any

Data = dict[str, Any]
TAG = "$"


class Saved:
    """Each record is `{"$": TAG, FIELD: VALUE, …}`, and each tuple a list. Change them in place."""

    def __init__(self, moment: Data) -> None:
        self._moment = moment

    @property
    def scene(self) -> Data:
        scene: Data = self._moment["state"][0]
        return scene

    @property
    def fighters(self) -> list[Data]:
        fighters: list[Data] = self._moment["state"][1:]
        return fighters

    def records(self, tag: str | None = None) -> list[Data]:
        """The records with this tag, or all, however deep they lie."""
        found = (one for one in _containers(self._moment) if isinstance(one, dict) and TAG in one)
        return [record for record in found if tag in (None, record[TAG])]

    def remove(self, tag: str) -> None:
        """Take the records with this tag out of every tuple, such as the agenda."""
        for items in _containers(self._moment):
            if isinstance(items, list):
                items[:] = [x for x in items if not (isinstance(x, dict) and x.get(TAG) == tag)]


Migration = Callable[[Saved], None]


def _containers(data: object) -> Iterator[Data | list[Any]]:
    if isinstance(data, dict | list):
        yield data
        for inner in data.values() if isinstance(data, dict) else data:
            yield from _containers(inner)
