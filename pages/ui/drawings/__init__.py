"""Drawings that are too long for their screens."""
