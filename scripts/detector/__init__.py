"""The parts of scripts/fit-detector."""
