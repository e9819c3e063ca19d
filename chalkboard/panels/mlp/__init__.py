"""The parts of the trainer's page."""
