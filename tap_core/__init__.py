"""Topical Affinity Propagation: arrays in, arrays out, with no database."""
