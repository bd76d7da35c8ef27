"""Races the Python package against Shapely, SciPy and NumPy, on one thread, index build included."""

import argparse
import csv
import re
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.spatial import cKDTree

import abut

Array = NDArray[Any]
Run = Callable[[], Array]

LAPS = 9
PATIENCE_SECONDS = 2  # after this long and two laps, a contestant sits out
SHAPELY_TARGET, SCIPY_TARGET, NUMPY_TARGET = 10, 4, 1


@dataclass
class Race:
    name: str
    target: float
    make_input: Callable[[np.random.Generator], Array]
    inputs: int
    # Each does its untimed preparation of one input, and returns the timed job. abut comes first.
    contestants: Mapping[str, Callable[[Array], Run]]


def centres(scene: str, count: int, dimensions: int, random: np.random.Generator) -> Array:
    """Spread so that a point has, on average, one other in each unit of volume around it."""
    if scene == "uniform":
        return random.uniform(0, count ** (1 / dimensions), (count, dimensions))
    spreads, cluster = np.geomspace(0.003, 0.09, 50), random.integers(50, size=count)
    places = random.random((50, dimensions))[cluster] + random.normal(size=(count, dimensions)) * spreads[cluster, None]
    crowding = np.mean((4 * np.pi * spreads**2) ** (-dimensions / 2)) / 50
    return np.asarray(places * (count * crowding) ** (1 / dimensions))


def boxes(scene: str, count: int, random: np.random.Generator) -> Array:
    middles, halves = 0.8 * centres(scene, count, 2, random), random.uniform(0.25, 0.75, (count, 2))
    return np.hstack([middles - halves, middles + halves])


def abut_boxes(rows: Array) -> Run:
    return lambda: abut.pairs(rows, threads=1)


def shapely_boxes(rows: Array) -> Run:
    shapes = shapely.box(*rows.T)

    def run() -> Array:
        both_ways: Array = shapely.STRtree(shapes).query(shapes)
        return both_ways.compress(both_ways[0] < both_ways[1], axis=1).T

    return run


def numpy_boxes(rows: Array) -> Run:
    above_diagonal = ~np.tri(len(rows), dtype=bool)

    def run() -> Array:
        reaches = (rows[:, 0, None] <= rows[:, 2]) & (rows[:, 1, None] <= rows[:, 3])
        return np.array((reaches & reaches.T & above_diagonal).nonzero()).T

    return run


def abut_radius(radius: float, points: Array) -> Run:
    return lambda: abut.pairs(points, shape="points", within=radius, threads=1)


def scipy_radius(radius: float, tidy: bool, points: Array) -> Run:
    return lambda: cKDTree(points, balanced_tree=tidy, compact_nodes=tidy).query_pairs(radius, output_type="ndarray")


def stored(rows: Array, _: np.random.Generator) -> Array:
    return rows


def races(sizes: list[int], data: Path | None) -> Iterator[Race]:
    against_shapely = {"abut": abut_boxes, "Shapely": shapely_boxes}
    for count in sizes:
        inputs = min(256, max(1, 32_000 // count))
        if count <= 100:
            against_numpy = {"abut": abut_boxes, "NumPy": numpy_boxes}
            yield Race(
                f"python/broadcast/{count}", NUMPY_TARGET, partial(boxes, "uniform", count), inputs, against_numpy
            )
        for scene in ("uniform", "clustered"):
            yield Race(
                f"python/boxes/{scene}/{count}", SHAPELY_TARGET, partial(boxes, scene, count), inputs, against_shapely
            )
            for neighbours in (5, 30):
                radius = (neighbours * 3 / (4 * np.pi)) ** (1 / 3)
                contestants: dict[str, Callable[[Array], Run]] = {
                    "abut": partial(abut_radius, radius),
                    "SciPy": partial(scipy_radius, radius, True),
                    "SciPy loose": partial(scipy_radius, radius, False),
                }
                name = f"python/radius/{neighbours}/{scene}/{count}"
                yield Race(name, SCIPY_TARGET, partial(centres, scene, count, 3), inputs, contestants)
    for path in sorted(data.glob("*.boxes.npy")) if data else []:
        if (rows := np.load(path)).shape[1] == 4:
            name = f"python/boxes/real/{path.name.removesuffix('.boxes.npy')}"
            yield Race(name, SHAPELY_TARGET, partial(stored, rows), 1, against_shapely)


def as_keys(pairs: Array) -> Array:
    return np.sort(pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1])


def seconds_each(runs: list[Run]) -> float:
    start = time.perf_counter()
    for run in runs:
        run()
    return (time.perf_counter() - start) / len(runs)


def time_race(race: Race, seed: int) -> dict[str, tuple[float, float]]:
    """The best and the cold seconds of each contestant."""
    random = np.random.default_rng(seed)
    inputs = [race.make_input(random) for _ in range(race.inputs)]
    runs = {name: [prepare(rows) for rows in inputs] for name, prepare in race.contestants.items()}
    cold = {name: seconds_each(own[:1]) for name, own in runs.items()}
    for first, *others in zip(*runs.values(), strict=True):
        expected = as_keys(first())
        if not all(np.array_equal(as_keys(other()), expected) for other in others):
            sys.exit(f"{race.name}: the contestants give different answers")
    laps: dict[str, list[float]] = {name: [] for name in runs}
    for lap in range(LAPS):
        for name, own in runs.items():
            if lap < 2 or sum(laps[name]) * race.inputs < PATIENCE_SECONDS:
                laps[name].append(seconds_each(own))
    return {name: (min(laps[name]), cold[name]) for name in runs}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--filter", default="", help="only the cases whose name matches this regular expression")
    parser.add_argument("--sizes", default="10,1000,100000,1000000")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--data", type=Path, help="also race on the 2D *.boxes.npy in this folder")
    parser.add_argument("--csv", type=Path, help="write every contestant's times there")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    sizes = [int(size) for size in options.sizes.split(",")]
    chosen = [race for race in races(sizes, options.data) if re.search(options.filter, race.name)]
    records: list[list[object]] = [["case", "contestant", "best_ms", "cold_ms", "ratio", "target"]]
    met = 0
    for race in chosen:
        times = time_race(race, options.seed)
        own = times["abut"][0]
        records += [
            [race.name, name, 1e3 * best, 1e3 * cold, best / own, race.target] for name, (best, cold) in times.items()
        ]
        peer = min(list(times)[1:], key=times.__getitem__)
        ratio = times[peer][0] / own
        met += ratio >= race.target
        ours, theirs = (" ".join(f"{1e3 * seconds:9.4g}" for seconds in times[name]) for name in ("abut", peer))
        verdict = f"{ratio:8.2f}  >= {race.target:<4}{' MISS' * (ratio < race.target)}"
        print(f"{race.name:42} {ours}  {peer:11} {theirs} {verdict}", flush=True)
    print(f"\n{met} of {len(chosen)} Python targets met (seed {options.seed}).")
    if options.csv:
        with options.csv.open("w", newline="") as file:
            csv.writer(file).writerows(records)


if __name__ == "__main__":
    main()
