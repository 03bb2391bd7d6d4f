"""Finding people: experts on a subject, reviewers for a paper, peers and collaborators."""
