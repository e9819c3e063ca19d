"""The parts of a screen that serve one page."""
