"""Published files, as they were saved, against counts made by other means."""

import pytest

BEES = ["--columns", "frame,_,cx,cy,w,h"]


@pytest.mark.parametrize(
    ("files", "options", "closed", "strict"),
    [
        (["mesh_scorpion.boxes.npy"], [], 686115, 297150),
        (["gis_rivers.boxes.npy"], [], 254649, 2150),
        (["gis_railroads_na.boxes.npy"], [], 66487, 507),
        (["gis_us_counties.boxes.npy"], [], 10352, 8903),
        (["bed_simplerepeats.boxes.npy"], ["--shape", "boxes"], 41538, 41368),
        (["bed_aluy.boxes.npy"], ["--shape", "boxes"], 115, 2),
        (["atoms_1tw7_solvated.spheres.npy"], ["--shape", "spheres"], 148068, 148068),
        (["layout_caravan.boxes.npy"], [], 239631, 105987),
        (["gis_us_counties.boxes.npy", "zipcodes.points.npy"], ["--shape", "boxes,points"], 60412, 60412),
        (["gis_railroads_na.boxes.npy", "zipcodes.points.npy"], ["--shape", "boxes,points"], 1866, 1866),
        (["gis_railroads_na.boxes.npy", "gis_rivers.boxes.npy"], [], 2970, 2970),
        (["bed_simplerepeats.boxes.npy", "bed_aluy.boxes.npy"], ["--shape", "boxes"], 4452, 4198),
        (["as-saved/cv_bccd.csv"], [], 1731842, 1704528),
        (["as-saved/cv_bccd.csv"], ["--by", "filename"], 3501, 3353),
        (["as-saved/cv_bees_detections.tsv"], BEES, 752822, 751630),
        (["as-saved/cv_bees_detections.tsv"], [*BEES, "--by", "frame"], 9, 9),
        (["as-saved/greek_extents.csv"], [], 7, 7),
        (["as-saved/clover_boxes.csv"], [], 8306080, 8296137),
        (["as-saved/clover_boxes.csv"], ["--by", "img_id"], 5945, 5942),
        (["as-saved/ocr_lines.tsv"], [], 26, 25),
        (["as-saved/trail_areas.csv"], [], 1, 1),
        (["as-saved/tree_crowns.csv"], [], 36, 29),
        (["as-saved/simpleRepeats.chr1.bed"], [], 41368, 41368),
        (["as-saved/aluY.chr1.bed"], [], 2, 2),
        (["as-saved/simpleRepeats.chr1.bed", "as-saved/aluY.chr1.bed"], [], 4198, 4198),
    ],
)
def test_counts(abut, data, files, options, closed, strict):
    command = ["pairs", *(data / name for name in files), *options, "--count"]
    assert abut(*command).stdout == f"{closed}\n"
    assert abut(*command, "--strict").stdout == f"{strict}\n"


def test_account_suggests_the_group(abut, data):
    done = abut("pairs", data / "as-saved/cv_bccd.csv", "--count")
    assert done.stderr == "4,888 boxes in 2D from xmin,ymin,xmax,ymax; not grouped (try --by filename)\n"


def test_ocean_regions_cross_the_date_line(abut, data):
    path = data / "as-saved/ocean_regions.csv"
    message = abut("pairs", path, status=1).stderr
    assert "line 6 (row 4): lon_min 160 is above lon_max -150" in message
    assert "date line" in message
    others = "".join(line for line in path.read_text().splitlines(keepends=True) if not line.startswith("Nino4"))
    assert abut("pairs", "-", "--count", input=others).stdout == "21\n"
    assert abut("pairs", "-", "--count", "--strict", input=others).stdout == "19\n"


def test_six_unnamed_columns_are_not_guessed(abut, data):
    assert "--columns" in abut("pairs", data / "as-saved/cv_bees_detections.tsv", status=1).stderr
