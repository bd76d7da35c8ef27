"""Threads, forks, signals and memory."""

import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from oracles import scattered_boxes

import abut

BOXES = scattered_boxes(50_000)


def run_script(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=300, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def count_on_threads(_):
    return abut.count(BOXES, threads=4)


def test_a_forked_child_works_after_the_parent_used_threads():
    expected = count_on_threads(None)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(count_on_threads, range(4)).get(300) == [expected] * 4


def test_threads_share_an_index_and_the_module():
    index, parts = abut.Index(BOXES.astype("f4")), np.split(BOXES, 10)
    with ThreadPoolExecutor(4) as pool:
        queried = pool.map(index.query, parts)
        paired = pool.map(lambda part: abut.pairs(part, BOXES.astype("f4")), parts)
        assert all(np.array_equal(one, other) for one, other in zip(queried, paired, strict=True))


def test_a_world_in_use_refuses_a_second_thread():
    world, refused = abut.World(), threading.Event()
    bodies = world.add(BOXES[:, :2], radius=0.5)

    def play():
        for frame in range(2000):
            world.place(bodies, BOXES[:, :2] + frame)
            world.step()
            if refused.is_set():
                return

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        while not playing.done():
            try:
                assert len(world) == len(BOXES)
            except RuntimeError:
                refused.set()
        playing.result()
    assert refused.is_set()


@pytest.mark.parametrize(
    "call",
    [
        "abut.count(spheres, shape='spheres', threads=1)",
        "abut.count(spheres, shape='spheres', threads=2)",
        "world.slide(crowd, [1, 1])",
    ],
)
def test_ctrl_c_stops_a_long_search(call):
    """The timer's thread runs only if the search lets go of the GIL. Left alone, the search would take hours."""
    script = f"""
import abut, numpy, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
spheres = numpy.random.default_rng(1).random((2_000_000, 4))
world = abut.World()
crowd = world.add(numpy.zeros((200_000, 2)), radius=1)
try:
    threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
    {call}
except KeyboardInterrupt:
    print("stopped", abut.count([[0, 0, 1, 1]] * 2))
"""
    assert run_script(script) == ["stopped", "1"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_no_memory_is_an_error_and_memory_is_given_back(monkeypatch):
    monkeypatch.setenv("MALLOC_MMAP_THRESHOLD_", "65536")  # or the C library keeps some of what is freed
    script = """
import abut, numpy, resource
def size(): return int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
copies, apart = numpy.ones((20_000, 4)), numpy.arange(3_000_000.0).repeat(4).reshape(-1, 4)
before = size()
resource.setrlimit(resource.RLIMIT_AS, (before + 500_000_000, resource.RLIM_INFINITY))
try:
    abut.pairs(copies, threads=1)
except MemoryError as error:
    print(type(error).__name__)
for _ in range(40):
    abut.pairs(copies[:2000], threads=1)
    abut.Index(apart[:500_000], threads=1)
print(abut.count(apart, threads=1), size() - before < 80_000_000)
"""
    assert run_script(script) == ["MemoryError", "0", "True"]
