import numpy as np
import pytest

from tap_core.progress import Progress
from tap_server.pipeline import intake, runner, targets
from tap_server.pipeline.options import Learning, Options
from tap_server.pipeline.stages import Stages
from tap_server.store import networks
from tests.generated_papers import generated_papers, json_lines


def _papers():
    """Each also cites two earlier papers on its subject. A visitor writes one; one has no year."""
    papers, rng = generated_papers(), np.random.default_rng(0)
    for k, paper in enumerate(papers[6:], 6):
        earlier = rng.choice(range(k % 3, k, 3), 2, replace=False)
        paper["references"] = [f"p{each:03}" for each in earlier]
    papers[148]["authors"] = ["harbour head", "visitor"]
    papers[149]["authors"] = ["garden head", "harbour head"]  # On the kitchen.
    del papers[100]["year"]
    return papers


@pytest.fixture(scope="session")
def analyze(store):
    def analyze(name, files=(), graph=None, request=None, **options):
        given = intake.read(intake.Request(files, **request or {}))[0] if files else None
        target = targets.resolve(store, name, graph, given)
        runner.run(store, target, given, Options(**options), Stages(Progress()))
        made.add(target.network)
        return target.network

    made = set()
    yield analyze
    for name in sorted(made, reverse=True):
        runner.drop(store, networks.get(store, name), Stages(Progress()))


@pytest.fixture(scope="session")
def dated(analyze, tmp_path_factory):
    """The name of a bibliography of 2000 to 2014, analysed on its three graphs."""
    path = tmp_path_factory.mktemp("dated") / "papers.jsonl"
    path.write_text(json_lines(_papers()))
    analyze("dated", [path], learning=Learning(model="lda", topics=3))
    analyze("dated", graph="citation", min_mu=0.05)
    analyze("dated", graph="author-citation", method="sum-product", min_share=0.3)
    return "dated"
