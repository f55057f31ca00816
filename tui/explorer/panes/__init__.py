"""The parts of the screen that every view shares."""
