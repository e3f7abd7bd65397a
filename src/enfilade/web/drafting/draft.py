"""The encounter that the GM is preparing. It is always valid, and no side is told of it."""

import re
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from enfilade.core import presence
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.reading.names import fold, match, quote, suggest
from enfilade.core.registry import find_ruleset, ruleset_names
from enfilade.formats.encounter.archive import zipped
from enfilade.formats.encounter.building import build
from enfilade.formats.encounter.examples import example_paths
from enfilade.formats.encounter.groups import members_of
from enfilade.formats.encounter.loading import load
from enfilade.formats.encounter.references import followed
from enfilade.formats.encounter.settings import Document, merged
from enfilade.formats.maps import pictures
from enfilade.formats.summary import Summary
from enfilade.formats.writing import to_toml
from enfilade.play.history import Moment
from enfilade.play.situation import FighterSituation
from enfilade.scenario.conditions import wording
from enfilade.scenario.model import scenario_of
from enfilade.web.drafting import uploads
from enfilade.web.drafting.changing import empty_ground, fitted, in_ruleset, new_document
from enfilade.web.drafting.ground import without
from enfilade.web.drafting.history import DraftHistory
from enfilade.web.drafting.survivors import Onto, next_fight
from enfilade.web.drafting.wording import page_words
from enfilade.web.encoding import digest, encode
from enfilade.web.errors import Rejected
from enfilade.web.forms import Sheet, sheet
from enfilade.web.scenery import scenery
from enfilade.web.table import Attempt, Outcome, Table
from enfilade.web.views import Look, View

_SOURCE = "the encounter"


class Prepared(Struct, frozen=True):
    version: str
    document: dict[str, Any]
    """The encounter file's data."""
    view: View
    sheet: Sheet
    entries: dict[str, tuple[int, int | None]]
    """For each fighter, the index of its entry in the data, and its number if that has a count."""
    groups: tuple[str, ...]
    warnings: tuple[str, ...]
    in_play: bool
    """Whether the draft is just the encounter in play."""
    can_undo: bool
    can_redo: bool
    summary: Summary | None = None
    """What the change took, and what it left out."""


def blank(ruleset: str | None = None) -> Encounter:
    """An encounter with no one in it."""
    return build(new_document(find_ruleset(ruleset or ruleset_names()[-1])), _SOURCE)


class Draft:
    """Until the GM changes it, it is the encounter in play. Changes are made holding `lock`."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._history = DraftHistory(table)
        self._own: Encounter | None = None
        self._started: tuple[str, str] | None = None
        self.lock = threading.RLock()
        # Its ruleset may have gone; that must not keep the fight from opening.
        with suppress(InputError):
            self._own = self._recalled(0)

    @property
    def in_play(self) -> Look:
        return self._table.feed(None).shown.look

    @property
    def encounter(self) -> Encounter:
        return self._own or self.in_play.encounter

    def look(self) -> Look:
        """The draft as it will begin, but with its reserves where they will arrive."""
        encounter = self.encounter
        fight: AnyFight = Fight(encounter, encounter.start)
        if reserves := [one.name for one in fight.everyone if one.out_of_fight == "waiting"]:
            presence.bring_in(fight, reserves)
        return Look(encounter, Moment(fight.freeze()), None)

    def opening(self) -> Look:
        """The fight that the draft would begin."""
        encounter = self.encounter
        if len(encounter.sides) < 2:
            raise InputError("a fight needs fighters on at least two sides")
        return Look(encounter, Moment(encounter.start), None)

    def version(self) -> str:
        return _version(self.encounter)

    def expect(self, version: str | None) -> None:
        if version not in (None, self.version()):
            raise Rejected(409, "the draft was changed on another page; this is how it is now")

    def prepared(self, summary: Summary | None = None) -> Prepared:
        with self.lock:
            look = self.look()
            encounter, version = look.encounter, self.version()
            members = members_of(encounter.document.get("fighters", []), encounter.ruleset)
            return Prepared(
                version=version,
                document=encounter.document,
                view=_with_roles(look.view(), encounter),
                sheet=sheet(encounter),
                entries={one.name: (one.entry, one.number) for one in members if not one.removed},
                groups=tuple(encounter.groups),
                warnings=tuple(w.removeprefix(f"{encounter.source}: ") for w in encounter.warnings),
                in_play=version == _version(self.in_play.encounter),
                can_undo=self._history.can_move(-1),
                can_redo=self._history.can_move(1),
                summary=summary,
            )

    def step(self, by: int) -> None:
        """Undo, or redo."""
        if not self._history.can_move(by):
            raise InputError(f"there is nothing to {'undo' if by < 0 else 'redo'} in the draft")
        encounter = self._recalled(by)
        self._history.move(by)
        self._own = encounter

    def forget(self) -> None:
        """Go back to the encounter in play."""
        if self._own is not None:
            self._history.append(None)
            self._own = None

    def write(self, document: Document) -> None:
        """The picture stays while the data names one, and comes back with its name."""
        present = self.encounter
        named = present.terrain.layout.image is not None
        self.keep(document, present.picture if named else self._history.latest_picture())

    def edit(self, document: Document, renames: Mapping[str, str], fit: bool) -> Summary | None:
        """Write changed data. With `fit`, what the ruleset then objects to is left out."""
        document, dropped = followed(self.encounter, document, renames)
        document, misfits = fitted(document, self.encounter) if fit else (document, [])
        self.write(document)
        return _with_losses(None, [*dropped, *misfits])

    def take_nothing(self) -> None:
        self.keep(merged(new_document(self.encounter.ruleset), empty_ground()), None)

    def take_survivors(self, names: Sequence[str], onto: Onto) -> Summary | None:
        played, present = self.in_play, self.encounter
        document = next_fight(played.encounter, played.state, names, onto, present)
        document, dropped = fitted(document, present)
        self.keep(document, (present if onto == "the draft" else played.encounter).picture)
        return _with_losses(None, dropped)

    def take_example(self, name: str) -> None:
        paths = example_paths()
        found = match(name, paths)
        if found is None:
            raise InputError(f"unknown example {quote(name)}; {suggest(name, paths)}")
        example = load(paths[found])
        self.keep(example.document, example.picture)

    def take_ruleset(self, name: str) -> Summary | None:
        document, dropped = in_ruleset(self.encounter, find_ruleset(name))
        self.write(document)
        return _with_losses(None, dropped)

    def take_file(self, upload: uploads.Upload, content: bytes) -> Summary | None:
        present = self.encounter
        document, picture, summary, whole = uploads.taken(present, upload, content)
        dropped: list[str] = []
        if not whole:
            document, dropped = followed(present, document, {})
            document, misfits = fitted(document, present)
            dropped += misfits
        try:
            self.keep(document, picture, upload.name)
        except InputError as error:
            raise InputError(*map(page_words, error.problems)) from None
        return _with_losses(summary, dropped)

    def download(self) -> tuple[str, bytes]:
        """A file's name and content: TOML or, with a picture, a zip of the two."""
        encounter = self.encounter
        stem = re.sub("[^a-z0-9]+", "-", fold(encounter.name)).strip("-")[:60] or "encounter"
        layout = without(encounter.document.get("map"), "image")
        if encounter.picture is None:
            return f"{stem}.toml", to_toml(encounter.document | {"map": layout or None}).encode()
        image = stem + pictures.describe(encounter.picture)[0]
        text = to_toml(encounter.document | {"map": {"image": image} | layout})
        return f"{stem}.zip", zipped({f"{stem}.toml": text, image: encounter.picture})

    def start(self, attempt: Attempt) -> Outcome:
        """Begin the fight, unless that is the last thing that happened at the table."""
        encounter = self.opening().encounter
        version, shown = self.version(), self._table.feed(None).shown.view.version
        if self._started == (version, shown):
            return Outcome(shown, [], repeated=True)
        outcome = self._table.start(attempt, encounter)
        self._started = version, outcome.version
        return outcome

    def keep(self, document: Document, picture: bytes | None, source: str = _SOURCE) -> None:
        """Make this the draft, as one step to undo."""
        present = self.encounter
        encounter = build(document, source, picture=picture, like=present)
        if encounter.terrain.layout.image is None:
            encounter.picture = None
        if (encounter.document, encounter.picture) == (present.document, present.picture):
            return
        if self._own is None:
            self._history.pin(present.document, present.picture)
        self._history.append(encounter.document, encounter.picture)
        self._own = encounter

    def _recalled(self, by: int) -> Encounter | None:
        kept = self._history.read(by)
        return kept and build(kept[0], _SOURCE, picture=kept[1], like=self._own)


def _with_roles(view: View, encounter: Encounter) -> View:
    """What play would not yet show is noted on each fighter."""

    def noted(name: str, fighter: FighterSituation) -> FighterSituation:
        role = scenario_of(encounter).role(name)
        conditions = {"arrives": role.arrives, "breaks": role.breaks}
        notes = (f"{key}: {wording(when)}" for key, when in conditions.items() if when)
        state = "waiting" if role.arrives else fighter.state
        return replace(fighter, notes=(*fighter.notes, *notes), state=state)

    fighters = {name: noted(name, one) for name, one in view.situation.fighters.items()}
    return replace(view, situation=replace(view.situation, fighters=fighters))


def _version(encounter: Encounter) -> str:
    return digest(encode(encounter.document), scenery(encounter).id.encode())


def _with_losses(summary: Summary | None, dropped: list[str]) -> Summary | None:
    if not dropped:
        return summary
    summary = summary or Summary(format="This went too", taken=[])
    return replace(summary, left_out=[*summary.left_out, *dropped])
