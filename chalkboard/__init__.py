"""Everything between the mathematics in `algorithms` and the screen."""
