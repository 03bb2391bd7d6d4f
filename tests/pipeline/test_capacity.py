import re

import pytest
from scipy.sparse import csr_array

from tap_core.errors import InputError
from tap_core.generator import generate
from tap_core.progress import Progress
from tap_core.propagation.relevance import Importance, relevant
from tap_server.pipeline import capacity
from tap_server.pipeline.options import Options


@pytest.fixture(scope="module")
def network():
    made = generate(20_000, 150_000, 20, directed=False)
    ends = made.edges.follower, made.edges.influencer
    links = csr_array((made.edges.weight, ends), (20_000, 20_000))
    return capacity.Shape.of(Importance.of(made.topics.importance), links + links.T), links


@pytest.fixture
def shape(network):
    return network[0]


def check(shape, room, **settings):
    options = Options(**settings)
    topics = capacity.members(shape.importance, options, room)
    capacity.check(shape, topics, options, room, Progress())
    return capacity.estimate(shape, topics, options)


def test_the_estimate_is_near_the_count(network):
    shape, links = network
    inside = sum(2 * links[each.nodes][:, each.nodes].nnz for each in relevant(shape.importance))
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
    with pytest.raises(InputError, match=r"100 MB of memory is free\. No option"):
        check(shape, capacity.Room(10**8, 2**40))
    with pytest.raises(InputError, match=r"over [\d,]+ memberships .* Raise --min-share"):
        check(shape, capacity.Room(10**6, 2**40))
