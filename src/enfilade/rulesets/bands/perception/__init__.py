"""Who has found whom: detection, locks and stealth."""
