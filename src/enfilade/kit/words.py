"""Wording for logs and refusals, and matching what people type."""

from enfilade.core.events import counted, place_text
from enfilade.core.modifiers import signed
from enfilade.core.reading.names import fold, match, quote, suggest
from enfilade.geometry.lengths import show

__all__ = ["counted", "fold", "match", "place_text", "quote", "show", "signed", "suggest"]
