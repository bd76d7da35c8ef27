"""The same pairs as Shapely and SciPy, on generated input and on the real files in the folder named by ABUT_DATA."""

import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import shapely
from oracles import in_order, scattered_boxes
from scipy.spatial import cKDTree

import abut


def load(name):
    if name == "generated":
        return scattered_boxes(20_000)
    if not os.environ.get("ABUT_DATA"):
        pytest.skip("ABUT_DATA names no folder of real files")
    path = Path(os.environ["ABUT_DATA"], name)
    return pd.read_csv(path) if path.suffix == ".csv" else np.load(path)


def shadow_pairs(a, b):
    """Shapely works in 2D: intervals get a flat second axis, and further axes are checked afterwards."""
    dimensions = a.shape[1] // 2

    def shadows(rows):
        x0, x1 = rows[:, 0], rows[:, dimensions]
        return (
            shapely.box(x0, 0, x1, 0) if dimensions == 1 else shapely.box(x0, rows[:, 1], x1, rows[:, dimensions + 1])
        )

    i, j = shapely.STRtree(shadows(b)).query(shadows(a))
    for axis in range(2, dimensions):
        meet = (a[i, axis] <= b[j, dimensions + axis]) & (b[j, axis] <= a[i, dimensions + axis])
        i, j = i[meet], j[meet]
    return np.c_[i, j]


REAL = [
    "mesh_scorpion",
    "gis_rivers",
    "gis_railroads_na",
    "gis_us_counties",
    "bed_simplerepeats",
    "bed_aluy",
    "layout_caravan",
]


@pytest.mark.parametrize("name", ["generated", *(f"{name}.boxes.npy" for name in REAL)])
def test_boxes_as_shapely(name):
    boxes = load(name)
    expected = shadow_pairs(boxes, boxes)
    assert np.array_equal(abut.pairs(boxes, shape="boxes"), in_order(expected[expected[:, 0] < expected[:, 1]]))


@pytest.mark.parametrize("names", [("generated", "generated"), ("gis_us_counties.boxes.npy", "zipcodes.points.npy")])
def test_a_join_of_shapely_bounds(names):
    areas, places = shapely.box(*load(names[0]).T), shapely.points(load(names[1])[:, :2])
    expected = in_order(shapely.STRtree(places).query(areas).T)
    # What GeoDataFrame.bounds gives.
    frame = pd.DataFrame(shapely.bounds(areas), columns=["minx", "miny", "maxx", "maxy"])
    assert np.array_equal(abut.pairs(frame, shapely.bounds(places)), expected)
    assert np.array_equal(abut.Index(shapely.get_coordinates(places), "points").query(frame), expected)
    with pytest.raises(TypeError, match="bounds"):
        abut.pairs(areas)


@pytest.mark.parametrize(
    ("name", "dimensions", "radius"),
    [("generated", 2, 1.5), ("zipcodes.points.npy", 2, 0.1), ("atoms_1tw7_solvated.spheres.npy", 3, 3.0005)],
)
def test_neighbours_as_scipy(name, dimensions, radius):
    points = load(name)[:, :dimensions]
    expected = cKDTree(points).query_pairs(radius, output_type="ndarray")
    assert np.array_equal(abut.pairs(points, shape="points", within=radius), in_order(expected))


def test_real_spheres():
    assert abut.count(load("atoms_1tw7_solvated.spheres.npy"), shape="spheres") == 148_068


def test_real_detections_with_columns_in_another_order():
    table = load("as-saved/cv_bccd.csv")
    boxes = table[["xmin", "xmax", "ymin", "ymax"]]
    assert abut.count(boxes) == 1_731_842
    assert abut.count(boxes, groups=table["filename"], strict=True) == 3353
