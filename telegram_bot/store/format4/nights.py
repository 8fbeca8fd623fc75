"""The schema of nights."""

SCRIPT = ""
