"""Measurements beside a baseline in the same run. docs/measurements.md gives the commands."""
