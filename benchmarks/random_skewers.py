"""Accuracy and speed of the exact Random Skewers value, beside sampling.

    python -m benchmarks.random_skewers --reference PATH/evolqg_reference.json
    python -m benchmarks.random_skewers --curve docs/data/skewers_error.csv

The first compares every measure with the reference values, and times the exact value beside
10,000 vectorised skewers. The second writes the data of the book's plot of error against time.
Set OPENBLAS_NUM_THREADS=1, since the times are CPU times.
"""

import argparse
import json
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from snippets.matrix_comparison import krzanowski, pca_similarity, random_skewers


def plain_skewers(A: np.ndarray, B: np.ndarray, rng: np.random.Generator, count: int) -> float:
    """The peer: one draw, two products, and no input checks or standard error."""
    beta = rng.standard_normal((count, len(A)))
    a, b = beta @ A, beta @ B
    dot = partial(np.einsum, "ij,ij->i")
    return float(np.mean(dot(a, b) / np.sqrt(dot(a, a) * dot(b, b))))


def best_times(*calls: Callable[[], float], rounds: int = 15) -> np.ndarray:
    """The least CPU seconds of each call. They take turns, so that noise reaches all alike."""
    seconds = np.empty((rounds, len(calls)))
    for i, j in np.ndindex(seconds.shape):
        start = time.process_time()
        calls[j]()
        seconds[i, j] = time.process_time() - start
    return seconds.min(axis=0)


def compare_with_reference(path: Path) -> None:
    reference = json.loads(path.read_text(encoding="utf-8"))
    rng = np.random.default_rng(0)
    print(f"{'':37}{'absolute error':^33}{'CPU ms':^18}")
    print(f"{'pair':34}  n    skewers        PCA Krzanowski    exact  sampled  ratio")
    for pair in reference["pairs"]:
        A, B = (np.array(reference["matrices"][pair[side]]) for side in "ab")
        by_size = [(None, pair["krzcor"]), *enumerate(pair["krzcor_by_dim"], 1)]
        errors = [
            abs(random_skewers(A, B) - pair["quadrature"]),
            abs(pca_similarity(A, B) - pair["pca_similarity"]),
            max(abs(krzanowski(A, B, k) - value) for k, value in by_size if value is not None),
        ]
        exact, sampled = best_times(
            partial(random_skewers, A, B), partial(plain_skewers, A, B, rng, 10_000)
        )
        print(
            f"{pair['name']:34}{len(A):3}",
            *(f"{error:10.1e}" for error in errors),
            f"{1e3 * exact:8.2f} {1e3 * sampled:8.2f} {sampled / exact:6.1f}",
        )


def write_curve(path: Path) -> None:
    """Root mean square error and mean time, over ten pairs of 35 traits with one main axis."""
    rng = np.random.default_rng(0)
    traits = rng.standard_normal((20, 60, 35)) + rng.standard_normal((20, 60, 1))
    pairs = (traits.mT @ traits).reshape(10, 2, 35, 35)
    truth = [random_skewers(A, B, step=0.2) for A, B in pairs]
    methods = [
        ("sampling", count, partial(plain_skewers, rng=rng, count=count))
        for count in (300, 1000, 3000, 10_000, 30_000, 100_000)
    ] + [
        ("quadrature", step, partial(random_skewers, step=step))
        for step in (4, 2, 1.4, 1, 0.7, 0.55, 0.43)
    ]
    lines = ["method,setting,milliseconds,error"]
    for name, setting, method in methods:
        calls = [partial(method, A, B) for A, B in pairs]
        values = np.array([[call() for call in calls] for _ in range(8)])
        error = np.sqrt(np.mean((values - truth) ** 2))
        milliseconds = 1e3 * best_times(*calls, rounds=5).mean()
        lines.append(f"{name},{setting},{milliseconds:.3g},{error:.2g}")
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(*lines, sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--reference", type=Path, help="the JSON file of reference values")
    task.add_argument("--curve", type=Path, help="the CSV file to write")
    arguments = parser.parse_args()
    if arguments.reference:
        compare_with_reference(arguments.reference)
    else:
        write_curve(arguments.curve)
