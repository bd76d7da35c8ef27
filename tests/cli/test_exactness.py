"""No value changes on its way from the file to the library."""

import pytest

BIG = 2**53
TOP = 2**63 - 1


@pytest.mark.parametrize(
    ("content", "options", "answer"),
    [
        ("0,0,5,5\n5,0,9,5\n", [], ["0,1"]),
        ("0,0,5,5\n5,0,9,5\n", ["--strict"], []),
        ("3,0,3,8\n0,4,8,4\n", ["--strict"], ["0,1"]),
        ("x,y,w,h\n9,9,-4,-4\n6,6,1,1\n", ["--measures"], ["0,1,1,0.0625,0"]),
        ("x,y,w,h\n2147483600,0,100,1\n2147483610,0,5,1\n", [], ["0,1"]),
        ("x,y,r\n0,0,1e200\n3e200,0,1e200\n", [], []),
        ("x,y,r\n0,0,1e-200\n3e-200,0,1e-200\n", [], []),
        ("x,y,r\n0,0,2\n3,4,3\n", [], ["0,1"]),
        ("x,y,r\n0,0,2\n3,4,3\n", ["--strict"], []),
        ("x,y,diameter\n0,0,5\n3,4,5\n8,4,4\n", [], ["0,1"]),
        (f"start,end\n0,{BIG}\n{BIG + 1},{TOP}\n{TOP},{TOP}\n", [], ["1,2"]),
        (f"start,end\n0.0,{BIG}.0\n{BIG + 1}.0,{BIG + 2}.000\n1e3,1e3\n", [], ["0,2"]),
        (f"start,end\n{-TOP - 1},{-TOP - 1}\n{-TOP},0\n", [], []),
        (f"start,length\n{BIG},1\n{BIG + 1},1\n{BIG + 3},1\n", [], ["0,1"]),
        (f"cx,w\n{BIG + 1},2\n{BIG + 3},2\n{BIG + 6},2\n", [], ["0,1"]),
        ("cx,w\n0,1\n1,1\n3,1\n", [], ["0,1"]),
        (f"start,end\n0.5,{BIG + 2}\n{BIG + 2},{2**64}\n", [], ["0,1"]),
        ("start,end\n0,0.3\n0.30000000000000004,1\n0.29999999999999999,0.3\n", [], ["0,2"]),
    ],
)
def test_answers(pairs, content, options, answer):
    assert pairs(content, *options) == answer


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("x,y\n0,0\nNaN,0\n1,0\n", "(row 1): x is NaN"),
        ("x,y\n0,0\n1,-inf\n", "(row 1): y is infinite"),
        ("x,y,r\n0,0,1\n0,0,-1\n", "(row 1): r is negative"),
        (f"start,end\n0,{BIG + 1}\n0.5,1\n", f"{BIG + 1} in row 0 cannot be held exactly beside decimals"),
        (f"start,end\n0.5,1\n0,{BIG + 1}\n", f"(row 1): {BIG + 1} cannot be held exactly"),
        (f"start,end\n0.5,{TOP}\n", "cannot be held exactly"),
        (f"start,end\n0,{TOP + 2}\n", "neither int64 nor a double"),
        (f"start,end\n0,{2**64 + 5}\n", "neither int64 nor a double"),
        (f"start,length\n{TOP - 5},100\n", "neither int64 nor a double"),
        (f"start,length\n{BIG + 1},0.5\n", "neither int64 nor a double"),
        (f"cx,w\n{BIG},1\n", "neither int64 nor a double"),
        ("start,length\n1e308,1e308\n", "neither int64 nor a double"),
        ("start,length\n-inf,inf\n", "neither int64 nor a double"),
    ],
)
def test_refusals(refusal, content, cause):
    assert cause in refusal(content)


def test_infinite_corners(pairs):
    assert len(pairs("-inf,-Inf,inf,+Infinity\n" * 20 + "0,0,1,1\n")) == 210


def test_text_is_read_as_float64(pairs, save):
    points = save("5000000.15\n5000000.25\n", "points.csv")
    assert pairs("5000000.1,5000000.2\n", points, "--shape", "boxes,points") == ["0,0"]


def test_two_files_widen_only_without_loss(pairs, refusal, save):
    large = f"start,end\n0,{BIG + 1}\n"
    assert pairs("start,end\n1,2\n", save("start,end\n2.5,3\n1.5,1.5\n", "b.csv")) == ["0,1"]
    assert pairs(large, save("start,end\n1,2\n", "b.csv")) == ["0,0"]
    assert pairs(large, save("start,end\n1e18,2e18\n0,1e17\n", "b.csv")) == ["0,1"]
    assert f"input.csv: row 0 has {BIG + 1}" in refusal(large, save("start,end\n0.5,1\n", "b.csv"))
