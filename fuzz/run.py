"""Fuzz one parser with atheris: python fuzz/run.py TARGET [libFuzzer flags, or an input to replay].

The corpus grows, and any input that crashes or hangs is saved, under the temporary folder.
"""

import contextlib
import random
import sys
import tempfile
from pathlib import Path

import atheris

# Numba cannot compile instrumented code.
with atheris.instrument_imports(include=["enfilade"], exclude=["enfilade.geometry.rays"]):
    from targets import AWKWARD, TARGETS, spliced

    from enfilade import EnfiladeError


def mutate(data: bytes, most: int, seed: int) -> bytes:
    chance = random.Random(seed)
    if chance.random() < 0.4:
        return atheris.Mutate(data, most)
    return spliced(data, chance.randrange(1 << 20), chance.choice(AWKWARD))[:most]


def main() -> None:
    name, *arguments = sys.argv[1:] or [""]
    if name not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    corpus = Path(tempfile.gettempdir()) / "enfilade-fuzz" / name
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(TARGETS[name].seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)

    def one_input(data: bytes) -> None:
        with contextlib.suppress(EnfiladeError):
            TARGETS[name].run(data)

    flags = ["-timeout=30", "-rss_limit_mb=1000", "-max_len=8000", f"-artifact_prefix={corpus}-"]
    inputs = [str(corpus)] if all(word.startswith("-") for word in arguments) else []
    atheris.Setup([sys.argv[0], *flags, *arguments, *inputs], one_input, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
