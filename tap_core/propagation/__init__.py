"""Topical Affinity Propagation on one topic: the plain reference and the fast path."""
