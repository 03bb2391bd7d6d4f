"""New text, placed among a network's learned topics."""

import numpy as np
import polars as pl

from tap_core.errors import InputError
from tap_core.topics.fitted import TopicModel
from tap_core.topics.text import encode

from ..store import models
from ..store.view import View, remembered
from .shapes import Share, TextTopics

_LEAST_SHARE = 0.01


def classify(view: View, text: str, limit: int) -> TextTopics:
    try:
        fitted = _fitted(view)
    finally:
        view.confirm()  # Else the model may have been deleted while it was read.
    words = encode(pl.Series([text]), fitted.vocabulary)
    if not len(words.items):
        raise InputError(f"None of these words is in the vocabulary of {view.network.name}.")
    [shares] = fitted.text_topics(words)
    largest = np.argsort(-shares, kind="stable")[:limit].tolist()
    return TextTopics(
        network=view.network.name,
        run=view.run,
        topics=[
            Share(id=topic, label=view.topics[topic]["label"], share=round(float(shares[topic]), 6))
            for topic in largest
            if shares[topic] >= _LEAST_SHARE
        ],
    )


@remembered(1)
def _fitted(view: View) -> TopicModel:
    if not (data := models.read_fit(view.store, view.model)):
        raise InputError("This network's topics were not learned from text, so none can be placed.")
    return TopicModel.from_bytes(data)
