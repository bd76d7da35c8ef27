"""The pairs, measures and neighbours that the tool prints, against brute force."""

import csv
import io
import os

import numpy as np
import pytest

HEADERS = {"boxes": "x0,y0,x1,y1", "points": "x,y", "spheres": "x,y,r"}


def scatter(name, shape, count, seed):
    """Saves shapes on a grid of integers, where many just touch. Returns their low corners, high corners, radii."""
    random = np.random.default_rng(seed)
    low = random.integers(0, 60, (count, 2))
    high = low + random.integers(1, 8, (count, 2)) * (shape == "boxes")
    radius = random.integers(1, 5, count) * (shape == "spheres")
    columns = {"boxes": [low, high], "points": [low], "spheres": [low, radius]}[shape]
    np.savetxt(name, np.column_stack(columns), "%d", ",", header=HEADERS[shape], comments="")
    return low, high, radius


def squared_gaps(a, b):
    return (np.maximum(0, np.maximum(a[0][:, None] - b[1], b[0] - a[1][:, None])) ** 2).sum(axis=2)


def rows(done, kind=int):
    return [[kind(cell) for cell in line.split(",")] for line in done.stdout.splitlines()[1:]]


@pytest.mark.parametrize("within", [0, 3])
@pytest.mark.parametrize("second", HEADERS)
@pytest.mark.parametrize("first", HEADERS)
def test_any_mix_of_shapes(abut, first, second, within):
    a, b = scatter("a.csv", first, 150, 1), scatter("b.csv", second, 200, 2)
    expected = np.argwhere(squared_gaps(a, b) <= (a[2][:, None] + b[2] + within) ** 2).tolist()
    assert expected
    assert rows(abut("pairs", "a.csv", "b.csv", "--within", within)) == expected


def test_every_way_of_asking_gives_the_same_pairs(abut):
    a = scatter("a.csv", "boxes", 3000, 3)
    expected = np.argwhere(np.triu(squared_gaps(a, a) == 0, 1)).tolist()
    assert rows(abut("pairs", "a.csv")) == expected
    assert abut("pairs", "a.csv", "--count").stdout == f"{len(expected)}\n"

    streamed = rows(abut("pairs", "a.csv", "--stream", "--threads", 1))
    assert sorted(streamed) == expected
    assert (
        rows(abut("pairs", "a.csv", "--stream", "--threads", 3, env={**os.environ, "ABUT_KERNELS": "plain"}))
        == streamed
    )

    for options, order in [([], expected), (["--stream"], streamed)]:
        abut("pairs", "a.csv", "-o", "pairs.npy", *options)
        assert np.load("pairs.npy").dtype == np.int64
        assert np.load("pairs.npy").tolist() == order


def test_measures_and_min_iou(abut):
    low, high, _ = scatter("a.csv", "boxes", 600, 4)
    found = np.array(rows(abut("pairs", "a.csv", "--within", 2, "--measures"), float))
    a, b = found[:, :2].astype(int).T
    sides = np.minimum(high[a], high[b]) - np.maximum(low[a], low[b])
    overlap, areas = sides.clip(0).prod(axis=1), (high - low).prod(axis=1)
    iou = overlap / (areas[a] + areas[b] - overlap)
    np.testing.assert_allclose(found[:, 2:], np.column_stack([overlap, iou, np.hypot(*sides.clip(None, 0).T)]), 1e-14)

    duplicates = found[iou >= 0.5, :2].tolist()
    assert duplicates
    assert rows(abut("pairs", "a.csv", "--min-iou", 0.5)) == duplicates
    assert abut("pairs", "a.csv", "--min-iou", 0.5, "--count").stdout == f"{len(duplicates)}\n"

    abut("pairs", "a.csv", "--within", 2, "--measures", "--stream", "-o", "pairs.npy")
    records = np.load("pairs.npy")
    assert records.dtype.names == ("a", "b", "overlap", "iou", "distance")
    assert sorted(map(list, records.tolist())) == found.tolist()


def test_round_shapes_have_a_distance_only(abut, refusal):
    spheres = "x,y,r\n0,0,1\n300000,400000,2\n"
    assert abut("pairs", "-", "--within", "1e6", "--measures", input=spheres).stdout == "a,b,distance\n0,1,499997\n"
    assert "--min-iou is for boxes" in refusal(spheres, "--min-iou", "0.5")


def test_row_numbers_of_every_length(pairs):
    count = 1_000_002
    assert pairs("".join(f"{i // 2}\n" for i in range(count)), "--shape", "points") == [
        f"{i},{i + 1}" for i in range(0, count, 2)
    ]


def test_too_many_pairs(abut, refusal, pairs):
    assert "--stream" in refusal("1,1,2,2\n" * 10, "--max-pairs", 44)
    assert len(pairs("1,1,2,2\n" * 10, "--max-pairs", 45)) == 45
    assert "more than 268,435,456 pairs" in refusal("1,1,2,2\n" * 100_000)
    assert abut("pairs", "input.csv", "--count").stdout == "4999950000\n"


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("=1+1", "'=1+1"),
        ('=LINK("a","b")', '\'=LINK("a","b")'),
        ("+A1", "'+A1"),
        ("-A1", "'-A1"),
        ("-inf", "'-inf"),
        ("@A1", "'@A1"),
        ("  =A1", "'=A1"),
        ("-12.5", "-12.5"),
        ("a=b", "a=b"),
        ("", ""),
    ],
)
def test_names_stay_text_in_a_spreadsheet(abut, name, printed):
    text = io.StringIO()
    csv.writer(text).writerows([["x", "y", "name"], [0, 0, name], [0, 0, "other"]])
    done = abut("pairs", "-", "--id", "name", input=text.getvalue())
    assert list(csv.reader(io.StringIO(done.stdout)))[1] == [printed, "other"]


def test_each_file_has_its_own_id(pairs, save):
    second = save("x,y,label\n0,0,there\n", "b.csv")
    assert pairs("name,x,y\nhere,0,0\n", second, "--id", "name", "--id", "label") == ["here,there"]
    assert pairs("name,x,y\nhere,0,0\n", second, "--id", "name", "--id", "_") == ["here,0"]


@pytest.mark.parametrize("within", [None, 0, 2])
@pytest.mark.parametrize("k", [1, 4, 500])
def test_nearest(abut, k, within):
    gaps = squared_gaps(scatter("a.csv", "points", 50, 5), scatter("b.csv", "boxes", 80, 6))
    expected = [
        [a, b, np.sqrt(gaps[a, b])]
        for a in range(len(gaps))
        for b in np.argsort(gaps[a], kind="stable")[:k]
        if within is None or gaps[a, b] <= within**2
    ]
    done = abut("nearest", "a.csv", "b.csv", "-k", k, *([] if within is None else ["--within", within]))
    assert done.stdout.startswith("a,b,distance\n")
    np.testing.assert_allclose(rows(done, float), expected, 1e-14)


def test_nearest_with_groups_names_and_nothing(abut, save):
    homes = save("name,town,x,y\nann,north,0,0\nbob,west,0,0\n", "a.csv")
    wells = save("name,town,x,y\nclose,south,0,1\nfar,north,1.5,2\n", "b.csv")
    assert abut("nearest", homes, wells, "--by", "town", "--id", "name").stdout == "a,b,distance\nann,far,2.5\n"
    abut("nearest", homes, wells, "-o", "hits.npy")
    assert np.load("hits.npy").tolist() == [(0, 0, 1.0), (1, 0, 1.0)]
    for files in [(homes, save("")), (save(""), wells)]:
        assert abut("nearest", *files, "--by", "town").stdout == "a,b,distance\n"
