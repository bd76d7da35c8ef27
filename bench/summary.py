"""Sums up the files that `make bench` leaves: prints a table for the manual, and draws its chart."""

import argparse
import csv
import math
import re
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple


class Job(NamedTuple):
    title: str
    peers: str
    cases: str  # a regular expression on their names


LARGE = r"\d{4,}$"
JOBS = [
    Job("Pairs of boxes", "Embree, CGAL, Boost", rf"pairs/\w+/\dd/{LARGE}"),
    Job("Pairs in further scenes", "Embree, CGAL, Boost", rf"further/.*/{LARGE}"),
    Job("Pairs in real files", "Embree, CGAL, Boost", "pairs/real/"),
    Job("Pairs of 10 boxes", "Embree, CGAL, Boost", r"(pairs|further)/.*/10$"),
    Job("Two sets", "CGAL, Boost", rf"two-sets/.*/{LARGE}"),
    Job("1D, 4D and 8D", "CGAL, Boost", rf"dimensions/.*/{LARGE}"),
    Job("float64 and integers", "CGAL, Boost", rf"types/.*/{LARGE}"),
    Job("Points within a radius", "nanoflann", rf"radius/.*/{LARGE}"),
    Job("Two threads", "abut on one", "threads/"),
    Job("World, all moving", "Chipmunk, Bullet", rf"world/\w+/all/.*/{LARGE}"),
    Job("World, 5% moving", "Chipmunk, Bullet", rf"world/\w+/\w+-5%/.*/{LARGE}"),
    Job("World, 95% marked as scenery", "Chipmunk, Bullet", rf"world/\w+/scenery/.*/{LARGE}"),
    Job("Index: build", "Boost", rf"index/build/.*/{LARGE}"),
    Job("Index: build, 10 items", "Boost", "index/build/.*/10$"),
    Job("Index: windows", "Boost", rf"index/windows/.*/{LARGE}"),
    Job("Index: 10 nearest", "Boost", rf"index/nearest/.*/{LARGE}"),
    Job("Index: one query a call", "Boost", "index/one-"),
    Job("Classic length, in cache", "VOLK, exact", r"lengths/\w+/classic/\d{1,4}$"),
    Job("Classic length, past the cache", "VOLK, exact", r"lengths/\w+/classic/\d{5,}$"),
    Job("Python: pairs of boxes", "Shapely", rf"python/boxes/(real/|.*/{LARGE})"),
    Job("Python: points within a radius", "SciPy", rf"python/radius/.*/{LARGE}"),
    Job("Python: 10 shapes", "NumPy, Shapely, SciPy", "python/.*/10$"),
    Job("Command line: a million rows", "pandas with Shapely", "command-line/.*/1000000$"),
]

LEFT, DECADE, TOP, LINE = 440, 180, 50, 22  # pixels; LEFT is where the ratio is 1
TICKS = (0.5, 1, 2, 5, 10, 20, 50, 100)


def read_ratios(paths: list[Path]) -> dict[str, float]:
    """By case, the time of its fastest peer over abut's."""
    ratios: dict[str, float] = {}
    for path in paths:
        with path.open(newline="") as file:
            for row in csv.DictReader(file):
                case = next(iter(row.values()))
                if row.get("contestant") != "abut":
                    ratios[case] = min(float(row["ratio"]), ratios.get(case, math.inf))
    return ratios


def place(ratio: float) -> str:
    return f"{LEFT + DECADE * math.log10(ratio):.1f}"


def chart(results: dict[Job, list[float]]) -> Iterator[str]:
    width, bottom = LEFT + 2 * DECADE + 30, TOP + LINE * len(results)
    yield f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {bottom + 26}" width="{width}"'
    yield ' font-family="sans-serif" font-size="12"><rect width="100%" height="100%" fill="white"/>'
    yield '<text x="10" y="24" font-size="15">How many times as fast as the fastest peer: a dot for each case</text>'
    for tick in TICKS:
        yield f'<path d="M{place(tick)} {TOP - 8}V{bottom}" stroke="{"#444" if tick == 1 else "#ddd"}"/>'
        yield f'<text x="{place(tick)}" y="{bottom + 16}" text-anchor="middle">{tick}x</text>'
    for line, (job, ratios) in enumerate(results.items()):
        y = TOP + LINE * line + 6
        yield f'<text x="10" y="{y + 4}">{job.title}</text><text x="225" y="{y + 4}" fill="#666">{job.peers}</text>'
        yield "".join(
            f'<circle cx="{place(ratio)}" cy="{y}" r="4" fill="{"#c33" if ratio < 1 else "#26a"}" opacity=".5"/>'
            for ratio in ratios
        )
    yield "</svg>\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--chart", type=Path, help="write the SVG here")
    options = parser.parse_args()
    ratios = read_ratios(options.files)
    results = {job: found for job in JOBS if (found := [ratios[case] for case in ratios if re.match(job.cases, case)])}
    print("| Job | Against the fastest of | Cases | Mean | Worst | Best |\n|---|---|--:|--:|--:|--:|")
    for job, found in results.items():
        figures = " | ".join(f"{figure:.1f}" for figure in (geometric_mean(found), min(found), max(found)))
        print(f"| {job.title} | {job.peers} | {len(found)} | {figures} |")
    if options.chart:
        options.chart.write_text("\n".join(chart(results)))


if __name__ == "__main__":
    main()
