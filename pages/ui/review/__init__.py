"""The three parts of the review screen."""
