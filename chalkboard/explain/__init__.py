"""Records to steps, and steps to documents. This layer formats, and never computes."""
