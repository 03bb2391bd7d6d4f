"""The HTTP face of the answers, and the explorer's page."""
