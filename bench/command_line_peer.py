"""A CSV of boxes to a sorted CSV of pairs, with pandas and Shapely. Prints the seconds that took after the imports."""

import sys
import time

import numpy as np
import pandas as pd
import shapely


def write_pairs(source: str, target: str) -> None:
    corners = ["xmin", "ymin", "xmax", "ymax"]
    boxes = shapely.box(*pd.read_csv(source, usecols=corners)[corners].to_numpy().T)
    a, b = shapely.STRtree(boxes).query(boxes)
    once = a < b
    keys = np.sort(a[once] << 32 | b[once])
    pd.DataFrame({"a": keys >> 32, "b": keys & 0xFFFFFFFF}).to_csv(target, index=False)


if __name__ == "__main__":
    started = time.perf_counter()
    write_pairs(sys.argv[1], sys.argv[2])
    print(time.perf_counter() - started)
