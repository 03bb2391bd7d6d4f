"""What a network's scores are worth, tested on its own later papers."""

from tap_core import prediction
from tap_core.progress import Progress
from tap_core.topics.names import DEFAULT_MODEL, MODELS

from ..pipeline.options import Learning, Options
from ..store import models
from ..store.view import View
from . import periods, snapshot


def evaluate_influence(
    view: View, until: int, seed: int | None, workers: int | None, progress: Progress
) -> prediction.Prediction:
    """With the run's settings, but on topics that are learned afresh from the earlier papers."""
    periods.required_span(view)
    bibliography = snapshot.bibliography(view)
    model = models.read(view.store, view.model)
    view.confirm()
    assert model
    from_text = model.kind in MODELS
    learning = Learning(seed=seed).after(Learning(**model.settings))
    return prediction.evaluate_influence(
        bibliography,
        view.network.graph,
        until,
        Options.parse((view.network.published or {})["settings"]),
        model=model.kind if from_text else DEFAULT_MODEL,
        topics=(from_text and learning.topics) or None,
        stop_words=learning.stop_words or (),
        seed=learning.seed or 0,
        workers=workers,
        progress=progress,
    )
