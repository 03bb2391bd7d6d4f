"""Many texts as few: each distinct one once, and a number in the place of each."""

import polars as pl


def dictionary(texts: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The distinct texts, in no set order, and each text's place among them."""
    categories = pl.Categories.random()
    coded = texts.cast(pl.Categorical(categories))  # The categories last only as long as this.
    return categories.to_series().alias(texts.name), coded.to_physical()
