"""Use cases: files, saves, importers and reports."""
