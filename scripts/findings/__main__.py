"""Write docs/findings.md and its plots from what the product works out.

python scripts/findings [FOLDER]
"""

import sys
from pathlib import Path

import about_bands
import about_ease
import about_ranks
import about_victory
from page import write_page

if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2] / "docs"
    chapters = (about_ease, about_victory, about_ranks, about_bands)
    write_page(folder, {one.RULESET: [ask() for ask in one.QUESTIONS] for one in chapters})
