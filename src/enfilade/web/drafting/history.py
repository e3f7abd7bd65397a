"""The draft's past, kept in the table's save, so that undo outlives a reload and a restart."""

import base64
from typing import Protocol

import msgspec
from msgspec import Struct

from enfilade.formats.encounter.settings import Document
from enfilade.web.encoding import digest, encode

MOST_STEPS = 100
MOST_PICTURES = 8
_STEPS = "draft steps"


class Memos(Protocol):
    def memo(self, key: str) -> str | None: ...
    def set_memo(self, key: str, value: str) -> None: ...


class _Step(Struct, frozen=True):
    """The keys of two memos. With no document, the draft is the encounter in play."""

    document: str | None = None
    picture: str | None = None


class _Steps(Struct, frozen=True):
    steps: list[_Step]
    cursor: int


class DraftHistory:
    """Documents and pictures are stored once each, under a name made from their content."""

    def __init__(self, memos: Memos) -> None:
        self._memos = memos
        if kept := memos.memo(_STEPS):
            self._all = msgspec.json.decode(kept, type=_Steps)
        else:  # Saves of format 1 hold one draft, under these keys.
            only = _Step("draft", "draft picture") if memos.memo("draft") else _Step()
            self._all = _Steps([only], 0)
        self._last_picture: tuple[bytes, str] | None = None

    def can_move(self, by: int) -> bool:
        return 0 <= self._all.cursor + by < len(self._all.steps)

    def move(self, by: int) -> None:
        self._keep(_Steps(self._all.steps, self._all.cursor + by))

    def read(self, by: int = 0) -> tuple[Document, bytes | None] | None:
        """The present step, or one before or after it."""
        step = self._all.steps[self._all.cursor + by]
        if step.document is None:
            return None
        return msgspec.json.decode(self._memos.memo(step.document) or ""), self._picture(step)

    def latest_picture(self) -> bytes | None:
        earlier = reversed(self._all.steps[: self._all.cursor + 1])
        return next(filter(None, map(self._picture, earlier)), None)

    def pin(self, document: Document, picture: bytes | None) -> None:
        """Write out the present step, which until now followed the encounter in play."""
        steps, cursor = list(self._all.steps), self._all.cursor
        steps[cursor] = self._stored(document, picture)
        self._keep(_Steps(steps, cursor))

    def append(self, document: Document | None, picture: bytes | None = None) -> None:
        step = _Step() if document is None else self._stored(document, picture)
        steps = [*self._all.steps[: self._all.cursor + 1], step][-MOST_STEPS:]
        while len({one.picture for one in steps} - {None}) > MOST_PICTURES:
            del steps[0]
        self._keep(_Steps(steps, len(steps) - 1))

    def _picture(self, step: _Step) -> bytes | None:
        return base64.b64decode((step.picture and self._memos.memo(step.picture)) or "") or None

    def _stored(self, document: Document, picture: bytes | None) -> _Step:
        text, held = encode(document), _keys(self._all)
        step = _Step(f"draft {digest(text)}", self._key_of(picture) if picture else None)
        if step.document and step.document not in held:
            self._memos.set_memo(step.document, text.decode())
        if picture and step.picture and step.picture not in held:
            self._memos.set_memo(step.picture, base64.b64encode(picture).decode())
        return step

    def _key_of(self, picture: bytes) -> str:
        # Every edit brings the same picture, which may be large.
        if self._last_picture is None or self._last_picture[0] is not picture:
            self._last_picture = picture, f"draft picture {digest(picture)}"
        return self._last_picture[1]

    def _keep(self, steps: _Steps) -> None:
        self._memos.set_memo(_STEPS, encode(steps).decode())
        unused, self._all = _keys(self._all) - _keys(steps), steps
        for key in unused:
            self._memos.set_memo(key, "")


def _keys(steps: _Steps) -> set[str]:
    return {key for step in steps.steps for key in (step.document, step.picture) if key}
