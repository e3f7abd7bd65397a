"""Where a game is kept when no one has said where."""

import os
import re
import secrets
from datetime import datetime
from pathlib import Path

from enfilade.core.errors import InputError
from enfilade.core.reading.names import fold


def home() -> Path:
    """The folder for recovery saves and the prompt's history: ENFILADE_HOME, or the system's."""
    from platformdirs import user_state_path

    folder = Path(os.environ.get("ENFILADE_HOME") or user_state_path("enfilade"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make {folder}: {error.strerror}; set ENFILADE_HOME") from None
    return folder


def recovery_path(name: str) -> Path:
    """A new file's path, for a game of the encounter with this name."""
    stem = re.sub(r"[^a-z0-9]+", "-", fold(name))[:40].strip("-") or "game"
    return home() / f"{stem}-{datetime.now():%Y%m%d-%H%M}-{secrets.token_hex(2)}.game"
