"""Problems to work by hand, the questions on each, and the marking of answers."""
