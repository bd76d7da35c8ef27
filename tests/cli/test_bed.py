"""BED is half open, and grouped by chromosome."""

import pytest

FEATURES = "chr1\t0\t10\ta\t5\t+\nchr1\t10\t20\tb\t5\t-\nchr2\t5\t15\tc\t5\t+\nchr1\t19\t30\td\t5\t+\n"


@pytest.mark.parametrize(
    "content",
    [
        FEATURES,
        FEATURES.replace("\t", " "),
        FEATURES.replace("\n", "\r\n"),
        FEATURES.replace("chr", ""),
        FEATURES.replace("\ta\t5\t+", "").replace("30", "3e+01"),
        'browser position chr1:1-100\ntrack name="my track" color=1,2,3\n#chrom\tstart\tend\n\n' + FEATURES,
        "chrom\tchromStart\tchromEnd\n" + FEATURES,
    ],
)
def test_forms(pairs, content):
    assert pairs(content, name="a.BED") == ["1,3"]
    assert pairs(content, "--format", "bed") == ["1,3"]


def test_known_by_its_content(abut):
    done = abut("pairs", "-", "--id", "name", input=FEATURES)
    assert done.stdout == "a,b\nb,d\n"
    assert done.stderr == "4 boxes in 1D from start,end; grouped by chrom; BED, so touching does not count\n"


def test_can_be_read_as_a_table(pairs):
    assert pairs("chr1\t0\t0\t1\t1\nchr2\t1\t1\t2\t2\n", "--format", "table", name="a.bed") == ["0,1"]


def test_grouping_adds_to_the_chromosome(pairs):
    assert pairs(FEATURES + "chr1\t0\t99\te\t0\t+\n", "--by", "strand") == ["0,4", "3,4"]


def test_beside_a_table(pairs, refusal, save):
    table = save("chrom,start,end\nchr2,0,6\nchr1,30,40\n", "b.csv")
    assert pairs(FEATURES, table, "--by", "chrom") == ["2,0"]
    assert "BED is always grouped by chrom" in refusal(FEATURES, table)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("chr1\t9\t3", "start 9 is above end 3"),
        ("chr1\t-1\t3", "whole numbers from 0"),
        ("chr1\t1\t2.5", "whole numbers from 0"),
        ("chr1\t1\t2,000", "whole numbers from 0"),
        ("chr1\t1", "it has 2 columns"),
    ],
)
def test_refusals(refusal, line, cause):
    message = refusal(FEATURES + line)
    assert "line 5 (row 4)" in message
    assert cause in message
