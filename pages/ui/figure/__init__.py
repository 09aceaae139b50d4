"""Figures: Python describes every state of a drawing, and the browser paints the one asked for."""
