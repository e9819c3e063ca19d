"""The mathematics of the course: numbers in, frozen records out."""
