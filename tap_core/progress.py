"""How long work tells its caller where it is."""


class Progress:
    """Hooks that do nothing. Subclass to draw bars, or raise from a hook to cancel the work."""

    def start(self, stage: str, total: float | None = None) -> None:
        """A stage begins, with `total` units of work if that is known. Stages may overlap."""

    def advance(self, stage: str, amount: float = 1) -> None:
        """Some units of a stage are done. May be called from any thread."""

    def finish(self, stage: str) -> None:
        """A stage is over."""

    def notice(self, message: str) -> None:
        """Something that the user should know."""
