"""Tables and graphs out to files, a batch of rows at a time."""
