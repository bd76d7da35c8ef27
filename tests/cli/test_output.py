"""An output file is always either as it was or complete."""

import os
import pty
import resource
import signal
import stat
import subprocess
import time
from pathlib import Path

import pytest

BOXES = "0,0,1,1\n1,1,2,2\n"
RESULT = "a,b\n0,1\n"
PILE = "0,0,1,1\n" * 3000


def listing():
    return {path.name: path.read_text() for path in Path().iterdir()}


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_new_file_follows_the_umask(abut):
    assert abut("pairs", "-", "-o", "out.csv", input=BOXES, umask=0o027).stdout == ""
    assert listing() == {"out.csv": RESULT}
    assert stat.S_IMODE(Path("out.csv").stat().st_mode) == 0o640


def test_a_replaced_file_keeps_its_permissions(abut, save):
    out = Path(save("old", "o" * 250))
    out.chmod(0o604)
    abut("pairs", "-", "-o", out, input=BOXES)
    assert listing() == {out.name: RESULT}
    assert stat.S_IMODE(out.stat().st_mode) == 0o604


@pytest.mark.parametrize("command", ["pairs", "draw"])
def test_bad_input_leaves_the_old_file(abut, save, command):
    abut(command, "-", "-o", save("old", "out"), input=BOXES + "0,0,nan,1\n", status=1)
    abut(command, "missing.csv", "-o", "new", status=1)
    assert listing() == {"out": "old"}


@pytest.mark.parametrize("command", [["pairs"], ["pairs", "--stream"], ["draw"]])
def test_no_room_leaves_the_old_file(abut, save, command):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    done = abut(*command, "-", "-o", save("old", "out"), input=PILE, preexec_fn=limit_file_size, status=1)
    assert "cannot write out: File too large; the file is as it was" in done.stderr
    assert listing() == {"out": "old"}


@pytest.mark.parametrize("arguments", [["pairs", "-"], ["pairs", "-", "--count"], ["--help"]])
def test_a_full_disk_is_reported(abut, arguments):
    with Path("/dev/full").open("w") as full:
        assert "No space left" in abut(*arguments, input=BOXES, stdout=full, status=1).stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_the_old_file(tool, save, number):
    command = [tool, "pairs", "-", "-o", save("old", "out")]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as process:
        wait_for(lambda: len(listing()) == 2)
        process.send_signal(number)
        assert process.wait() == -number
    assert listing() == {"out": "old"}


@pytest.mark.parametrize(("default_action", "status"), [(True, -signal.SIGPIPE), (False, 1)])
def test_a_closed_pipe_ends_it_quietly(tool, save, default_action, status):
    command = [tool, "pairs", save(PILE), "--stream", "--quiet"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, restore_signals=default_action
    ) as process:
        assert process.stdout.readline() == b"a,b\n"
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait() == status


@pytest.mark.parametrize("exists", [True, False])
def test_a_link_is_followed(abut, exists):
    Path("folder").mkdir()
    Path("folder/link").symlink_to("real")
    Path("out").symlink_to("folder/link")
    if exists:
        Path("folder/real").write_text("old")
    abut("pairs", "-", "-o", "out", input=BOXES)
    assert Path("out").is_symlink()
    assert Path("folder/link").is_symlink()
    assert Path("folder/real").read_text() == RESULT


def test_a_link_to_standard_output_appends_where_that_does(abut, save):
    Path("out").symlink_to("/dev/stdout")
    assert abut("pairs", "-", "-o", "out", input=BOXES).stdout == RESULT
    with Path(save("old\n", "log")).open("a") as log:
        abut("pairs", "-", "-o", "out", input=BOXES, stdout=log)
    assert Path("log").read_text() == "old\n" + RESULT


def test_a_named_pipe_is_written_not_replaced(tool, save):
    os.mkfifo("pipe")
    with subprocess.Popen([tool, "pairs", save(BOXES), "-o", "pipe"]) as process:
        assert Path("pipe").read_text() == RESULT
    assert process.returncode == 0
    assert Path("pipe").is_fifo()


def test_an_input_is_never_overwritten(abut, save):
    Path("link").symlink_to(save(BOXES))
    assert "is also an input" in abut("pairs", "input.csv", "-o", "link", status=1).stderr
    with Path("input.csv").open() as file:
        assert "is also an input" in abut("pairs", "-", "-o", "./input.csv", stdin=file, status=1).stderr
    assert Path("input.csv").read_text() == BOXES


@pytest.mark.parametrize(
    ("path", "cause"), [("no/out.csv", "No such file"), (".", "Is a directory"), ("", "No such file")]
)
def test_a_bad_path_is_refused(abut, path, cause):
    assert cause in abut("pairs", "-", "-o", path, input=BOXES, status=1).stderr


def test_progress_shows_on_a_terminal_and_is_erased(tool):
    ours, theirs = pty.openpty()
    os.set_blocking(ours, False)
    seen = bytearray()
    command = [tool, "pairs", "-", "--count"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=theirs) as process:

        def feed_until_shown():
            process.stdin.write(b"#" * 100_000 + b"\n")
            with os.fdopen(ours, "rb", buffering=0, closefd=False) as terminal:
                seen.extend(terminal.read() or b"")
            return b"reading" in seen

        process.stdin.write(b"".join(b"%d,0,%d,1\n" % (i, i) for i in range(200)))
        wait_for(feed_until_shown)
        assert process.communicate()[0] == b"0\n"
    os.set_blocking(ours, True)
    while b"boxes" not in seen:
        seen.extend(os.read(ours, 4096))
    assert b"\r\x1b[K200 boxes" in seen
    os.close(ours)
    os.close(theirs)
