"""The sides that a save leaves to policies. It keeps only their names, and so no code."""

import json
from collections.abc import Mapping
from contextlib import suppress

import msgspec

from enfilade.formats.saves.history import SavedHistory

_MEMO = "policies"


class _Table(msgspec.Struct):
    automatic: tuple[str, ...] = ()


def read_policies(saved: SavedHistory) -> dict[str, str]:
    """The name of each side's policy. If the memo is damaged, people play every side."""
    with suppress(msgspec.MsgspecError):
        if (kept := saved.memo(_MEMO)) is not None:
            return msgspec.json.decode(kept, type=dict[str, str])
        # In format 1, the table and the terminal each kept their own.
        table = msgspec.json.decode(saved.memo("table") or "{}", type=_Table)
        terminal = msgspec.json.decode(saved.memo("terminal policies") or "{}", type=dict[str, str])
        named = {side: name for side, name in terminal.items() if name != "person"}
        return dict.fromkeys(table.automatic, "default") | named
    return {}


def write_policies(saved: SavedHistory, names: Mapping[str, str]) -> None:
    saved.set_memo(_MEMO, json.dumps(dict(names)))
