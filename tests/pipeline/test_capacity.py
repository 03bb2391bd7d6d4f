import re

import pytest

from tap_core.errors import InputError
from tap_core.generator import generate
from tap_core.progress import Progress
from tap_core.propagation.relevance import relevant
from tap_server.pipeline import capacity
from tap_server.pipeline.options import Options


@pytest.fixture(scope="module")
def shape():
    made = generate(20_000, 150_000, 20, directed=False)
    return capacity.Shape(made.topics.importance, made.edges.follower, made.edges.influencer, 2)


def check(shape, room, **settings):
    options = Options(**settings)
    topics = relevant(shape.importance, options.min_share, options.top_nodes)
    capacity.check(shape, topics, options, room, Progress())
    return capacity.estimate(shape, topics, options)


def test_the_estimate_is_near_the_count(shape):
    inside = 0
    for members in relevant(shape.importance):
        nodes = set(members.nodes.tolist())
        pairs = zip(shape.follower.tolist(), shape.influencer.tolist(), strict=True)
        inside += 2 * sum(one in nodes and other in nodes for one, other in pairs)
    assert check(shape, capacity.room()).influences == pytest.approx(inside, rel=0.03)


def test_a_refusal_names_options_that_do_fit(shape):
    room = capacity.Room(2**40, check(shape, capacity.room()).disk * 0.6)
    with pytest.raises(InputError, match="of disk is free") as refusal:
        check(shape, room)
    ways = re.findall(r"--([a-z-]+) ([\d.]*\d)", str(refusal.value))
    assert [option for option, _ in ways] == ["keep-top", "min-share", "top-nodes"]
    for option, value in ways:
        number = float(value) if "." in value else int(value)
        assert check(shape, room, **{option.replace("-", "_"): number}).disk <= room.disk
    with pytest.raises(InputError, match=r"1 MB of memory is free\. No option"):
        check(shape, capacity.Room(10**6, 2**40))
