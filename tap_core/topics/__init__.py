"""Topic models: from papers to the topics of people, papers and new text."""
