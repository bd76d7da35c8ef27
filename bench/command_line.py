"""Races `abut pairs`, on one thread, against pandas with Shapely: a CSV of boxes in, the same CSV of pairs out."""

import argparse
import csv
import filecmp
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

# Name, header, and a row from its number and corners. Each gives about three pairs a box.
STYLES = {
    "full-precision": ("xmin,ymin,xmax,ymax", "{1!r},{2!r},{3!r},{4!r}"),
    "three-places": ("name,xmin,ymin,xmax,ymax", "box {0},{1:.3f},{2:.3f},{3:.3f},{4:.3f}"),
    "quoted": ("name,xmin,ymin,xmax,ymax", '"box {0}, left","{1:.3f}","{2:.3f}","{3:.3f}","{4:.3f}"'),
}
SECONDS_A_CASE = 2.0


class Lap(NamedTuple):
    seconds: float
    megabytes: float
    printed: bytes


def write_boxes(path: Path, style: str, count: int, seed: int) -> None:
    header, row = STYLES[style]
    uniform = random.Random(seed).uniform
    world = 0.8 * count**0.5
    with path.open("w") as file:
        print(header, file=file)
        for number in range(count):
            x, y = uniform(0, world), uniform(0, world)
            print(row.format(number, x, y, x + uniform(0.5, 1.5), y + uniform(0.5, 1.5)), file=file)


def run(command: list[str | Path], output: Path) -> Lap:
    """A child's peak memory starts from its parent's, which is why this script imports nothing large."""
    output.unlink(missing_ok=True)
    started = time.perf_counter()
    with subprocess.Popen([*command, output], stdout=subprocess.PIPE) as process:
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if status:
            sys.exit(f"{command[0]} failed")
        return Lap(seconds, usage.ru_maxrss * 1024 / 1e6, process.communicate()[0])


def race(tool: Path, boxes: Path, least_laps: int) -> dict[str, float]:
    ours, theirs = boxes.with_name("ours.csv"), boxes.with_name("theirs.csv")
    our_laps: list[Lap] = []
    their_laps: list[Lap] = []
    while len(our_laps) < least_laps or sum(lap.seconds for lap in their_laps) < SECONDS_A_CASE:
        our_laps.append(run([tool, "pairs", boxes, "--threads", "1", "--quiet", "-o"], ours))
        their_laps.append(run([sys.executable, Path(__file__).with_name("command_line_peer.py"), boxes], theirs))
    if not filecmp.cmp(ours, theirs, shallow=False):
        sys.exit("the two outputs differ")
    best, peer = min(our_laps), min(their_laps)
    peer_work = min(float(lap.printed) for lap in their_laps)
    return {
        "input MB": boxes.stat().st_size / 1e6,
        "abut ms": 1e3 * best.seconds,
        "peer ms": 1e3 * peer.seconds,
        "ratio": peer.seconds / best.seconds,
        "less imports": peer_work / best.seconds,
        "abut MB": best.megabytes,
        "peer MB": peer.megabytes,
    }


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", type=Path, default="build/abut")
    parser.add_argument("--filter", default="", help="a regular expression on command-line/STYLE/ROWS")
    parser.add_argument("--sizes", default="10,1000,100000,1000000", help="numbers of rows")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--laps", type=int, default=2, help="the least number of laps")
    parser.add_argument("--csv", type=Path, help="also save the figures here")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    cases = [
        (f"command-line/{style}/{size}", style, int(size)) for style in STYLES for size in options.sizes.split(",")
    ]
    table: list[list[str]] = []
    with tempfile.TemporaryDirectory() as folder:
        boxes = Path(folder, "boxes.csv")
        for name, style, size in cases:
            if not re.search(options.filter, name):
                continue
            write_boxes(boxes, style, size, options.seed)
            figures = race(options.tool.resolve(), boxes, options.laps)
            heading = [] if table else [["case (target: 5x at a million)", *figures]]
            for row in [*heading, [name, *(f"{figure:.1f}" for figure in figures.values())]]:
                print(f"{row[0]:<38}", *(f"{cell:>12}" for cell in row[1:]), flush=True)
                table.append(row)
    if options.csv:
        with options.csv.open("w", newline="") as file:
            csv.writer(file).writerows(table)


if __name__ == "__main__":
    main()
