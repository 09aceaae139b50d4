"""One module a step. Its `facts()` fills the lesson's placeholders, and works with no arguments."""
