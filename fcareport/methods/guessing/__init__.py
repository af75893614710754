"""The parts of the recommended completion."""
