"""Checks that no verdict depends on the seed.

    python -m benchmarks.seeds [--seeds 100] [PAGE_OR_FOLDER ...]

Without paths it takes true.md, refuted.md and rejected.md from the test fixtures.
"""

import argparse
import multiprocessing
import sys
from pathlib import Path

from benchmarks.claim_pages import FIXTURES, Display, displays

_DISPLAYS: list[Display] = []


def _flakes(job: tuple[int, int]) -> list[str]:
    display, seeds = _DISPLAYS[job[0]], range(1, job[1] + 1)
    expected = display.check().outcome
    verdicts = ((seed, display.check(seed)) for seed in seeds)
    return [
        f"{display.place}, seed {seed}: {verdict.outcome}, not {expected}\n{verdict.message}"
        for seed, verdict in verdicts
        if verdict.outcome != expected
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    shared = [FIXTURES / f"{name}.md" for name in ("true", "refuted", "rejected")]
    parser.add_argument("paths", nargs="*", type=Path, default=shared)
    parser.add_argument("--seeds", type=int, default=100)
    options = parser.parse_args()
    _DISPLAYS.extend(displays(options.paths))
    jobs = [(at, options.seeds) for at in range(len(_DISPLAYS))]
    # Forked workers inherit the pages' functions, which cannot be pickled.
    with multiprocessing.get_context("fork").Pool() as pool:
        found = [flakes for flakes in pool.imap(_flakes, jobs) if flakes]
    for flakes in found:
        print(f"{flakes[0]}\n({len(flakes)} of {options.seeds} seeds)\n")
    print(
        f"{len(jobs)} displays, {options.seeds} other seeds: {sum(map(len, found))} changed "
        "verdicts"
    )
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
