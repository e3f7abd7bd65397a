"""d100 under Score × Ease Factor (EF), read as a quality rating (QR)."""

from enfilade.rulesets.ease.ruleset import Ease

__all__ = ["Ease"]
