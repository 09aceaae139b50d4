"""From a learner's own table to an honestly tested model."""
