"""Text into words and phrases, for topic models and for search."""
