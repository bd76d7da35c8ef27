"""What the names of columns mean, and what the user can say in their place."""

import pytest

# Read in any other order or form, these give other pairs or overlaps.
BOXES = [(0, 10, 4, 16), (2, 12, 8, 30), (20, 0, 30, 4), (7, 29, 9, 33)]
ANSWER = ["0,1,8", "1,3,1"]
PARTS = {
    "x0": lambda b: b[0],
    "y0": lambda b: b[1],
    "x1": lambda b: b[2],
    "y1": lambda b: b[3],
    "w": lambda b: b[2] - b[0],
    "h": lambda b: b[3] - b[1],
    "cx": lambda b: (b[0] + b[2]) / 2,
    "cy": lambda b: (b[1] + b[3]) / 2,
    "other": lambda _: 640,
}


def table(header, parts):
    rows = (",".join(str(PARTS[part](box)) for part in parts.split()) for box in BOXES)
    return "\n".join([header, *rows]) + "\n"


def overlaps(rows):
    return [row.rsplit(",", 2)[0] for row in rows]


@pytest.mark.parametrize(
    ("header", "parts"),
    [
        ("xmin,xmax,ymin,ymax", "x0 x1 y0 y1"),
        ("MaxY,MinX,MaxX,MinY", "y1 x0 x1 y0"),
        ("min_x,max_x,min_y,max_y", "x0 x1 y0 y1"),
        ('"X Min","X Max","Y Min (m)",y.max [m]', "x0 x1 y0 y1"),
        ("x1,x2,y1,y2", "x1 x0 y0 y1"),
        ("x0,x1,y0,y1", "x0 x1 y1 y0"),
        ("left,right,top,bottom", "x0 x1 y0 y1"),
        ("left,right,top,bottom", "x0 x1 y1 y0"),
        ("north,south,east,west", "y1 y0 x1 x0"),
        ("lat_min,lat_max,lon_min,lon_max", "y0 y1 x0 x1"),
        ("min_latitude,max_latitude,minLng,maxLng", "y0 y1 x0 x1"),
        ("start_x,end_x,start_y,end_y", "x1 x0 y0 y1"),
        ("xtl,ytl,xbr,ybr", "x0 y0 x1 y1"),
        ("llx,lly,urx,ury", "x0 y0 x1 y1"),
        ("sw_lat,sw_lng,ne_lat,ne_lng", "y0 x0 y1 x1"),
        ("xmin,xmax,y_lower,y_upper", "x0 x1 y0 y1"),
        ("x_left,x_right,y_top,y_bottom", "x0 x1 y1 y0"),
        ("xmin_s,xmax_s,ymin (m),ymax_metres", "x0 x1 y0 y1"),
        ("x,y,w,h", "x0 y0 w h"),
        ("x,y,width_px,Height PX", "x0 y0 w h"),
        ("top,left,height,width", "y0 x0 h w"),
        ("left,bottom,width,height", "x0 y0 w h"),
        ("bb_left,bb_top,bb_width,bb_height", "x0 y0 w h"),
        ("bbox_x,bbox_y,bbox_w,bbox_h", "x0 y0 w h"),
        ("cx,cy,w,h", "cx cy w h"),
        ("x_center,y_centre,width,height", "cx cy w h"),
        ("width,height,depth,xmin,ymin,xmax,ymax", "other other other x0 y0 x1 y1"),
        ("x,y,xmin,ymin,xmax,ymax", "cx cy x0 y0 x1 y1"),
        (",note,note,xmin,ymin,xmax,ymax,2024", "other other other x0 y0 x1 y1 other"),
    ],
)
def test_spellings(pairs, header, parts):
    assert overlaps(pairs(table(header, parts), "--measures")) == ANSWER


@pytest.mark.parametrize(
    ("content", "account"),
    [
        ("start,end,width\n1,2,2\n", "1 box in 1D from start,end"),
        ("start,duration\n1,2\n", "1 box in 1D from start,duration (corner and size)"),
        ("x,y,z,w,h,d\n1,2,3,4,5,6\n", "1 box in 3D from x,y,z,w,h,d (corner and size)"),
        ("lat,lon\n1,2\n", "1 point in 2D from lon,lat"),
        ("x,y,z,r,g,b\n1,2,3,4,5,6\n", "1 point in 3D from x,y,z"),
        ("x,y,z,r,g,b,radius\n1,2,3,4,5,6,7\n", "1 sphere in 3D from x,y,z,radius"),
        ("lat,lon,height_m\n1,2,3\n", "1 point in 2D from lon,lat; height_m is not used"),
        ("x,y,grain_radius\n1,2,3\n", "1 point in 2D from x,y; grain_radius is not used"),
        ("cx,cy,w,h,angle\n1,2,3,4,5\n", "1 box in 2D from cx,cy,w,h (centre and size); angle is not used"),
        ("x,y,radius_m\n1,2,3\n", "1 sphere in 2D from x,y,radius_m"),
        ("start_time,end_time\n1,2\n", "1 box in 1D from start_time,end_time"),
        ("a,b,c,x,y\nleft,top,west,1,2\n", "1 point in 2D from x,y"),
        ("R,X,Y\n1,2,3\n", "1 sphere in 2D from X,Y,R"),
        ("0,0,1,1\n", "1 box in 2D from columns 1 to 4, as x0,y0,x1,y1"),
        ("frame,x,y\n1,2,3\n", "1 point in 2D from x,y; not grouped (try --by frame)"),
    ],
)
def test_account(abut, content, account):
    assert abut("pairs", "-", input=content).stderr == account + "\n"
    assert abut("pairs", "-", "--quiet", input=content).stderr == ""


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("xmin,ymin,xmax,ymax,xmin", "by xmin (column 1) or by xmin (column 5)"),
        ("xmin,ymin,xmax,ymax,x1,y1,x2,y2", "two ways"),
        ("x1,y1,x2,y2,x3,y3,x4,y4", "two ways"),
        ("x,y,cx,cy,w,h", "two ways"),
        ("x,y,lon,lat", "two ways"),
        ("x,y,w,h,r", "as boxes by w or as spheres by r"),
        ("lon,lat,start,end", "as boxes by start or as points by lon"),
        ("xmin,ymin,xmax,ymax,start,end", "two ways"),
        ("xmin,ymin,xmax,ymx,width,height", "has ymin, but nothing to complete"),
        ("xmin,ymin,xmax,ymax,zmin", "has zmin"),
        ("x,y,z,w,h", "has z"),
        ("x,y,height", "--shape points"),
        ("lat,lon,radius (km)", "lon and radius (km) are in different units"),
        ("x_m,y_m,r_mm", "different units"),
        ("start_s,duration_ms", "different units"),
        ("x,value", "not both an x and a y"),
        ("links,rechts,oben,unten", "links,rechts,oben,unten describe no shape"),
        ("X1,X2,X3,X4", "describe no shape"),
        (",0,1,2,3", "describe no shape"),
    ],
)
def test_doubtful_headers(refusal, header, cause):
    assert cause in refusal(header + "\n" + ",".join("1" for _ in header.split(",")) + "\n")


@pytest.mark.parametrize("count", [1, 2, 3, 5, 6])
def test_only_four_unnamed_columns_are_boxes(refusal, count):
    assert "--shape" in refusal(",".join("7" * count) + "\n")


def test_shape_says_what_unnamed_columns_are(pairs, refusal):
    assert pairs("0,5\n3,9\n", "--shape", "boxes") == ["0,1"]
    assert pairs("0,5\n3,9\n", "--shape", "points") == []
    assert pairs("0,5\n3,9\n", "--shape", "points", "--within", "5") == ["0,1"]
    assert pairs("0,5\n20,15\n", "--shape", "spheres") == ["0,1"]
    assert pairs(",0,1\n0,7,7\n1,7,7\n", "--shape", "points") == ["0,1"]
    assert "cannot be boxes" in refusal("1,2,3\n", "--shape", "boxes")
    assert "describe boxes, not points" in refusal("xmin,xmax\n1,2\n", "--shape", "points")
    assert "column 1 is '[0'" in refusal("[0, 0, 2, 2]\n[1, 1, 3, 3]\n", "--shape", "boxes")
    assert "column 2 stands between" in refusal("1,n/a,3\n", "--shape", "points")


def test_shape_chooses_between_readings(pairs):
    content = "x,y,w,h,r\n0,0,1,1,5\n6,8,1,1,5\n6,8,0,0,0\n"
    assert pairs(content, "--shape", "boxes") == ["1,2"]
    assert pairs(content, "--shape", "spheres") == ["0,1", "1,2"]
    assert pairs(content.replace(",r", ",diameter"), "--shape", "spheres") == ["1,2"]


def test_limit_of_dimensions(pairs, refusal):
    assert pairs((",".join("7" * 128) + "\n") * 2, "--shape", "boxes") == ["0,1"]
    assert "64 dimensions" in refusal(",".join("7" * 130) + "\n", "--shape", "boxes")
    assert "64 dimensions" in refusal(",".join("7" * 65) + "\n", "--shape", "points")


@pytest.mark.parametrize("header", ["", "a,b,c,d,e", "id,xmin,ymin,xmax,ymax"])
@pytest.mark.parametrize("columns", ["_,cx,w,cy,h", "w=3,cx=2,h=5,cy=4"])
def test_columns_by_hand(pairs, header, columns):
    assert overlaps(pairs(table(header, "other cx w cy h"), "--columns", columns, "--measures")) == ANSWER


def test_columns_picked_by_name(pairs, refusal):
    content = table("links,rechts,oben,unten,x", "x0 x1 y0 y1 other")
    picks = "xmin=links,xmax=Rechts,ymin=oben,ymax=unten"
    assert overlaps(pairs(content, "--columns", picks, "--measures")) == ANSWER
    assert "has 5 columns, but --columns names 4" in refusal(content, "--columns", "xmin,xmax,ymin,ymax")
    assert "no column 'nope'" in refusal(content, "--columns", "x=nope,y=oben")
    assert "picks oben twice" in refusal(content, "--columns", "x=oben,y=oben")
    assert "'links' is not a known name" in refusal(content, "--columns", "links=xmin")


def test_across_the_date_line(refusal):
    message = refusal("name,lon_min,lon_max,lat_min,lat_max\nnear,0,1,0,1\nfar,160,-150,-5,5\n")
    assert "line 3 (row 1): lon_min 160 is above lon_max -150" in message
    assert "date line, split it into two rows" in message


def test_swapped_ends(pairs, refusal):
    content = "xmin,ymin,xmax,ymax\n0,9,5,2\n1,3,2,4\n"
    message = refusal(content)
    assert "line 2 (row 0): ymin 9 is above ymax 2" in message
    assert "--any-order" in message
    assert "date line" not in message
    assert pairs(content, "--any-order") == ["0,1"]


def test_groups(abut, pairs, refusal, save):
    content = "clip,frame,x,y\nab,c,0,0\na,bc,0,0\nab,c,0,0\nab,d,0,0\n"
    assert pairs(content, "--by", "clip") == ["0,2", "0,3", "2,3"]
    assert pairs(content, "--by", "Clip,2") == ["0,2"]
    assert "one of clip,frame,x,y" in refusal(content, "--by", "image")
    assert "line 6 (row 4): clip is empty" in refusal(content + ",e,0,0\n", "--by", "clip")
    assert "2 columns are named n" in refusal("n,n,x,y\n1,2,3,4\n", "--by", "n")

    first, second = save("frame,x,y\n7,0,0\n8,0,0\n", "a.csv"), save("t,x,y\n8.0,0,0\n9,0,0\n7,0,0\n", "b.csv")
    assert abut("pairs", first, second, "--by", "frame", "--by", "t").stdout == "a,b\n0,2\n1,0\n"
    assert "no group is in both" in abut("pairs", first, second, "--by", "frame", "--by", "x").stderr
    assert "grouped by 1 column" in abut("pairs", first, second, "--by", "frame", "--by", "_", status=1).stderr


def test_many_groups(pairs):
    content = "key,x,y\n" + "".join(f"k{i % 5000},0,0\n" for i in range(10_000))
    assert pairs(content, "--by", "key") == [f"{i},{i + 5000}" for i in range(5000)]


def test_files_must_share_their_dimensions(refusal, save):
    assert "input.csv is 2D, but b.csv is 3D" in refusal("x,y\n1,2\n", save("x,y,z\n1,2,3\n", "b.csv"))
