import numpy as np
import pytest

import abut


def handle_pairs(contacts):
    return {frozenset(pair) for pair in contacts[["a", "b"]].tolist()}


@pytest.mark.parametrize("dimensions", [2, 3])
def test_events_follow_the_pairs(dimensions):
    random, world = np.random.default_rng(1), abut.World(dimensions)
    places = random.uniform(0, 12, (300, dimensions)).astype("f4")
    radii = random.uniform(0.1, 1, 300).astype("f4")
    bodies = world.add(places, radius=radii, user=np.arange(300))
    first, touching = bodies, set()
    for _ in range(10):
        places += random.normal(0, 0.3, places.shape).astype("f4")
        world.place(bodies, places)
        world.remove(bodies[-5:])
        bodies, places, radii = bodies[:-5], places[:-5], radii[:-5]
        began, ended = world.step()
        now = {frozenset(pair) for pair in bodies[abut.pairs(np.c_[places, radii], shape="spheres")].tolist()}
        assert (handle_pairs(began), handle_pairs(ended)) == (now - touching, touching - now)
        assert handle_pairs(world.contacts()) == now
        assert np.array_equal(first[ended["user_a"]], ended["a"])
        assert np.array_equal(first[began["user_b"]], began["b"])
        touching = now
    assert len(world) == 250


@pytest.mark.parametrize("dimensions", [2, 3])
def test_every_field_comes_back(dimensions):
    world, place, low, high = (
        abut.World(dimensions),
        [1, 2, 3][:dimensions],
        [4, 5, 6][:dimensions],
        [7, 8, 9][:dimensions],
    )
    bodies = world.add([place, place], low + high, radius=0.5, layer=[0, 63], fast=[False, True], user=[1, 2**64 - 1])
    record = world.get(bodies)[1]
    assert [record[name].tolist() for name in record.dtype.names] == [place, low, high, 0.5, 63, True, 2**64 - 1]
    world.reshape(bodies, place + high, radius=[2, 3])
    world.set_layer(bodies, 7)
    assert world.get(bodies)[["radius", "layer"]].tolist() == [(2, 7), (3, 7)]
    assert world.get(bodies[0])["min"].tolist() == place


def test_fast_bodies_are_swept_but_not_when_teleported():
    world = abut.World()
    wall, bullet = world.add([0, 0], [50, -5, 50.1, 5]), world.add([0, 0], [0, 0, 1, 1], layer=1, fast=True)
    world.step()
    world.place(bullet, [100, 0])
    began, ended = world.step()
    assert began[["a", "b"]].tolist() == ended[["a", "b"]].tolist() == [(wall, bullet)]
    assert began["time"][0] == pytest.approx(0.49)
    world.teleport(bullet, [0, 0])
    assert len(world.step().began) == 0


def test_queries_and_layers():
    world = abut.World()
    bodies = world.add([[0, 0], [5, 0], [9, 0]], [-1, -1, 1, 1], layer=[0, 1, 63], user=[10, 11, 12])
    assert world.query([5, 0])["body"].tolist() == [bodies[1]]
    assert sorted(world.query([0, 0, 7, 0], within=1, layers=[0, 63])["user"]) == [10, 12]
    assert world.nearest([7.5, 0], k=2)[["user", "distance"]].tolist() == [(12, 0.5), (11, 1.5)]
    assert world.ray([-3, 0], [1, 0], layers=1)["normal"].tolist() == [[-1, 0]]
    assert world.ray([-3, 0], [1, 0], 8, all_hits=True)["distance"].tolist() == [2, 7]
    world.place(bodies, [0, 0])
    world.set_layer_pair(0, 63, False)
    assert sorted(world.step().began[["user_a", "user_b"]].tolist()) == [(10, 11), (11, 12)]


def test_many_bodies_slide_over_tile_seams():
    world = abut.World()
    world.add([[x, -1] for x in range(9)], [0, 0, 1, 1])
    moved = world.slide(world.add([[0, 0], [4, 3]], [0, 0, 1, 1], layer=1), [1, -0.5], solid_layers=0)
    assert moved["position"].tolist() == [[1, 0], [5, 2.5]]
    assert moved["blocked_min"].tolist() == [[False, True], [False, False]]
    assert not moved["blocked_max"].any()


@pytest.mark.parametrize(
    "call",
    [
        lambda world, *_: world.add([[0, 0], [np.nan, 0]]),
        lambda world, *_: world.add([0, 0, 0]),
        lambda world, *_: world.add([0, 0], layer=64),
        lambda world, *_: world.add([0, 0], user=-1),
        lambda world, bodies, _: world.place(bodies, [[1, 1], [1e300, 0]]),
        lambda world, bodies, _: world.place(bodies, [[1, 1]] * 3),
        lambda world, bodies, _: world.reshape(bodies, radius=[5, -1]),
        lambda world, bodies, _: world.set_layer(bodies, [5, 64]),
        lambda world, bodies, _: world.slide(bodies, [[1, 1], [np.nan, 0]]),
        lambda world, *_: world.query([0, 0], layers=[64]),
        lambda world, bodies, stale: world.remove([bodies[0], stale]),
        lambda world, bodies, stale: world.slide([bodies[0], stale], [1, 1]),
    ],
)
def test_a_refused_call_changes_nothing(call):
    world = abut.World()
    stale = world.add([0, 0])
    world.remove(stale)
    bodies = world.add([[0, 0], [3, 0]], radius=1)
    before = world.get(bodies)
    with pytest.raises(ValueError, match=r"\w"):
        call(world, bodies, stale)
    assert len(world) == 2
    assert np.array_equal(world.get(bodies), before)


def test_too_many_contacts():
    world = abut.World(max_contacts=10)
    world.add(np.zeros((50, 2)), layer=3)
    with pytest.raises(abut.TooManyError, match="3"):
        world.step()
