"""The topic models by name. Imports nothing, so that a command's help can list them at once."""

MODELS = ("at", "lda", "gat", "iat", "ciat", "act")
DEFAULT_MODEL = "lda"
