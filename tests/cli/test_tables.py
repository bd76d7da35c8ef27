"""One table, saved in many ways, gives one answer or a message that names the cause."""

import csv
import gzip
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

HEADER = "name,xmin,ymin,xmax,ymax\n"
BODY = "hall,0,0,4.5,3\nkitchen,4.5,0,8,3.25\nyard,-1000.5,3.125,1200.75,6\nshed,12,0,14,2\n"
CLEAN = HEADER + BODY
BARE = "".join(line.split(",", 1)[1] for line in BODY.splitlines(keepends=True))
ANSWER = ["0,1", "1,2"]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def lines(change, text=CLEAN):
    return "".join(change(line) + "\n" for line in text.splitlines())


def quoted(text):
    return lines(lambda line: '"' + line.replace(",", '","') + '"', text)


SAME = {
    "clean": CLEAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2).replace("\nshed", "\rshed"),
    "no last line end": CLEAN.rstrip(),
    "no last line end, quoted": quoted(CLEAN).rstrip(),
    "byte-order mark": "\ufeff" + CLEAN,
    "byte-order mark before a number": "\ufeff" + BARE,
    "byte-order mark before a quote": "\ufeff" + quoted(CLEAN),
    "latin-1": CLEAN.replace("hall", "café").encode("latin-1"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": EUROPEAN,
    "decimal commas, no header": BARE.replace(",", ";").replace(".", ","),
    "decimal commas and tabs": EUROPEAN.replace(";", "\t"),
    "decimal commas in quotes": quoted(CLEAN).replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs, with commas and blanks in names": BODY.replace(",", "\t").replace("hall", "hall 1, 2, 3"),
    "blanks": lines(lambda line: "  " + line.replace(",", "   ") + " "),
    "blanks and quotes": CLEAN.replace(",", "  ").replace("hall", '"great hall"'),
    "markdown": lines(lambda line: f"| {line.replace(',', ' | ')} |", HEADER + "---,---,---,---,---\n" + BODY),
    "code fence": f"```csv\n{CLEAN}```\n",
    "spaces around cells": CLEAN.replace(",", " , "),
    "all quoted": quoted(CLEAN),
    "delimiter in a name": CLEAN.replace("hall", '"hall, ""great""; 1;2;3"'),
    "line break in a name": CLEAN.replace("hall", '"great\r\n\n# hall"'),
    "inches beside quotes": CLEAN.replace("hall,0", '12" hall,"0"'),
    "blanks around quotes": CLEAN.replace("hall,0", ' "hall, great" , "0" '),
    "inches": CLEAN.replace("hall", '12" hall'),
    "lone quotes among tabs": CLEAN.replace(",", "\t").replace("hall", '"hall').replace("yard", '"yard'),
    "separator line": "sep=;\n" + EUROPEAN,
    "titles": 'Floor plan, 2024\n"Start" and end\n,,,,\n\nAuthor,Ann\n' + CLEAN,
    "title, no header": "Floor 2\n\n" + BARE,
    "group names above": ",low,,high,\n" + CLEAN,
    "units below": HEADER + ",m,[m],(m),m\n" + BODY,
    "units and dashes below": HEADER + "-,-,m,-,-\n" + BODY,
    "comments": "# it's a \"plan\n" + CLEAN.replace("yard", "#note\n# old,0,0,9,9\nyard") + "#end\n",
    "commented-out row": BARE + "#0,0,9,9\n",
    "empty rows": "\n" + CLEAN.replace("yard", "  \n,,,,\n\nyard") + ",,,,\n\n",
    "delimiter after each row": lines(lambda line: line + ","),
    "delimiter after the header only": HEADER.replace("\n", ",\n") + BODY,
    "delimiter after the data only": HEADER + lines(lambda line: line + ",", BODY),
    "joined files": CLEAN.replace("yard", "\ufeff" + HEADER + "yard"),
    "no header": BARE,
    "no header, names first": BODY,
    "header as a comment": "# ymax,xmax,ymin,xmin\n" + lines(lambda line: ",".join(line.split(",")[::-1]), BARE),
    "header as a comment, with blanks": "# columns: ymax xmax ymin xmin\n"
    + lines(lambda line: ",".join(line.split(",")[::-1]), BARE),
    "another header, commented out": HEADER + "#name,xmin,xmax,ymin,ymax\n" + BODY,
    "header with a hash": "#" + CLEAN,
    "exponents and signs": CLEAN.replace("4.5", "+45E-1").replace("14", "1.4e+01").replace(",0,", ",.0,"),
    "typographic minus": CLEAN.replace("-", "\u2212"),
    "no-break space": CLEAN.replace("14", "14\u00a0"),
    "totals": CLEAN + "Total,-984,3.125,1227.25,14.25\n",
    "a very long cell": CLEAN.replace("hall", "h" * 3_000_000),
    "a very long quoted cell": CLEAN.replace("yard", '"' + "a long line\n" * 200_000 + '"'),
}


@pytest.mark.parametrize("form", SAME)
def test_same_answer(pairs, form):
    assert pairs(SAME[form]) == ANSWER


REFUSED = {
    "utf-16": (CLEAN.encode("utf-16"), "UTF-16"),
    "utf-16 without a mark": (CLEAN.encode("utf-16-be"), "UTF-16"),
    "gzip": (gzip.compress(CLEAN.encode()), "gzip"),
    "workbook": (b"PK\x03\x04....", ".xlsx"),
    "prose": ("Dear all,\nthe plan is attached.\nBest\n", "no numbers"),
    "empty cell": (CLEAN.replace(",8,", ",,"), "line 3 (row 1): xmax is empty"),
    "first row has no numbers": (HEADER + "porch,n/a,n/a,n/a,n/a\n" + BODY, "line 2 (row 0): xmin is 'n/a'"),
    "first row has one number, no header": ("porch,1,n/a,n/a,n/a\n" + BODY, "line 1 (row 0)"),
    "nan": (CLEAN.replace(",8,", ",NaN,"), "line 3 (row 1): xmax is NaN"),
    "unit in a cell": (CLEAN.replace(",8,", ",8 m,"), "xmax is '8 m'"),
    "dates": ("start,end\n2024-01-01,2024-01-05\n", "write dates and times as numbers"),
    "times": ("start;end\n09:00;10:30\n", "write dates and times as numbers"),
    "row names without a name": ('"x"\t"y"\n"1"\t0\t0\n', "give it one in the header"),
    "two signs": (CLEAN.replace(",8,", ",+-8,"), "xmax is '+-8'"),
    "spreadsheet error first": (BARE + "#REF!,0,1,1\n", "line 5 (row 4): column 1 is '#REF!'"),
    "narrow column first": (BARE + "####,0,1,1\n", "column 1 is '####'"),
    "too large": (CLEAN.replace(",8,", ",1e999,"), "neither int64 nor a double"),
    "cut off": (CLEAN[:-6], "line 5 (row 3): it has 3 cells, not 5"),
    "short first row": ("0,0,1\n" + BARE, "line 1 (row 0): it has 3 cells, not 4"),
    "unquoted thousands": (CLEAN.replace("1200", "1,200"), "line 4 (row 2): it has 6 cells, not 5"),
    "unquoted thousands, empty last cell": ("xmin,xmax,note\n1,2,\n1,200,300,\n", "it has 4 cells, not 3"),
    "more cells than names": ("xmin,ymin,xmax,ymax\n1,0,0,1,1\n", "it has 5 cells, not 4"),
    "thousands commas": (CLEAN.replace("1200.75", '"1,200.75"'), "thousands separator"),
    "thousands points": (EUROPEAN.replace("1200", "1.200"), "thousands separator"),
    "thousands among decimals": (CLEAN.replace("1200.75", '"1,200"'), "thousands separator"),
    "thousands or decimal comma": ('xmin,xmax\n5,9\n0,"1,200"\n', "line 3: in numbers like 1,234"),
    "thousands or decimal point": ("xmin;xmax\n0;1.200\n5;9\n", "line 2: in numbers like 1.234"),
    "thousands or decimal point, with tabs": ("0\t0\t1.200\t5\n", "line 1: in numbers like 1.234"),
    "thousands that seem to swap the ends": ("xmin;xmax\n900;1.200\n", "thousands separator"),
    "first row has only dashes": (HEADER + "porch,-,-,-,-\n" + BODY, "line 2 (row 0): xmin is '-'"),
    "both decimal marks": (EUROPEAN.replace("3,25", "3.25"), "decimal mark is the comma"),
    "open quote": (CLEAN.replace("yard", '"yard'), "line 4 (row 2): a quote is not closed"),
    "ditto marks": (CLEAN.replace("kitchen", '"').replace("yard", '"'), "line 3 (row 1): a quote"),
    "ditto marks among tabs": (CLEAN.replace("kitchen", '"').replace("yard", '"').replace(",", "\t"), "a quote"),
    "name with a hash": (CLEAN.replace("yard", "#3"), "--hash-rows"),
    "totals without a name": (
        CLEAN + ",-984,3.125,1227.25,14.25\n",
        "line 6 (row 4): it has no name and holds the totals",
    ),
    "totals in part": (CLEAN + "Total,,,1227.25,\n", "start it with '# '"),
    "data above the header": ("porch,1,1,2,2\n" + CLEAN, "line 1 looks like a row of data"),
    "line numbers after a long cell": (CLEAN.replace("hall", '"a\r\nb\rc"').replace("14", "x"), "line 7 (row 3)"),
}


@pytest.mark.parametrize("form", REFUSED)
def test_message_names_the_cause(refusal, form):
    content, cause = REFUSED[form]
    assert cause in refusal(content)


@pytest.mark.parametrize(
    ("content", "mark"),
    [
        (CLEAN.replace("1200.75", '"1,200.75"').replace("-1000.5", '"-1,000.5"'), "point"),
        (EUROPEAN.replace("1200", "1.200").replace("1000", "1.000"), "comma"),
        (EUROPEAN.replace("1200", "1\u00a0200"), "comma"),
        (CLEAN.replace("1200", "1'200"), "point"),
    ],
)
def test_a_declared_mark_allows_thousands(pairs, content, mark):
    assert pairs(content, "--decimal", mark) == ANSWER


def test_a_declared_mark_settles_the_doubt(pairs, refusal):
    assert pairs("xmin;xmax\n0;1.200\n5;9\n", "--decimal", "point") == []
    assert pairs("xmin;xmax\n0;1.200\n5;9\n", "--decimal", "comma") == ["0,1"]
    assert "decimal mark is the comma" in refusal("xmin;xmax\n0;1.20\n", "--decimal", "comma")


def test_a_declared_delimiter(pairs):
    assert pairs(BARE.replace(",", " ").replace(".", ","), "--delimiter", "blanks") == ANSWER


def test_rows_that_start_with_a_hash(pairs):
    assert pairs(CLEAN.replace("hall", "#1"), "--hash-rows", "keep") == ANSWER
    assert pairs(CLEAN.replace("hall", "#1"), "--hash-rows", "skip") == ["0,1"]
    assert pairs(CLEAN.replace("hall", '"#1"')) == ANSWER


@pytest.mark.parametrize(
    ("content", "remark"),
    [
        (SAME["totals"], "left out the last row, 'Total'"),
        (CLEAN + "Total,20,20,21,21\n", "row 4, 'Total', is read as a shape"),
        (CLEAN.replace("yard", "Subtotal"), "row 2, 'Subtotal', is read as a shape"),
        (SAME["comments"], "skipped 4 title or comment lines"),
        (EUROPEAN, "decimal commas"),
        ("xmin\txmax\n1.100\t1.200\n", "1.234 read as a decimal"),
        ("0,1,2,3\n" + BARE, "if it is a header"),
        ("", "the input is empty"),
    ],
)
def test_account_owns_up(abut, content, remark):
    assert remark in abut("pairs", "-", input=content).stderr


@pytest.mark.parametrize("content", ["", "\n\n", "# nothing yet\n", HEADER, HEADER + "hall,0,0,1,1\n"])
def test_no_rows_or_one(abut, save, content):
    assert abut("pairs", save(content)).stdout == "a,b\n"
    assert abut("pairs", save(content), save(HEADER + "far,7,7,8,8\n", "other.csv"), "--count").stdout == "0\n"


@pytest.mark.parametrize("padding", range(0, 24, 3))
def test_rows_across_the_windows_of_reading(abut, save, padding):
    """Shifts each part of a row, and the middle of a line end, onto the edge of the reader's buffer."""
    rows = "".join(f'"r\r\n{i}",{i},{i + 1}\r\n' for i in range(60_000))
    done = abut("pairs", save(" " * padding + "name,start,end\r\n" + rows + "last,0,x\r\n"), status=1)
    assert "line 120002 (row 60000)" in done.stderr


@settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    names=st.lists(st.text("ab \t,;|\"'\n1é", max_size=8).map(lambda text: f"n{text}n"), min_size=2, max_size=6),
    delimiter=st.sampled_from(",;\t"),
    line_end=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
)
def test_names_survive_any_dialect(abut, save, names, delimiter, line_end, quoting):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=line_end, quoting=quoting)
    writer.writerows(
        [["name", "xmin", "ymin", "xmax", "ymax"], *([name, i, 0, i + 1, 0.5] for i, name in enumerate(names))]
    )
    printed = abut("pairs", save(text.getvalue()), "--id", "name").stdout
    assert list(csv.reader(io.StringIO(printed)))[1:] == [names[i : i + 2] for i in range(len(names) - 1)]


def test_a_line_past_the_limit_gets_one_message(abut, save):
    done = abut("pairs", save("xmin,ymin,xmax,ymax,note\n0,0,1,1," + "a" * (65 << 20) + "\n"), status=1)
    assert done.stderr == "abut: input.csv: line 2 is longer than 64 MiB\n"


def test_a_first_line_past_the_limit_is_not_an_empty_table(refusal):
    assert "found no row" in refusal("0,0,1,1," + "a" * (65 << 20) + "\n")
