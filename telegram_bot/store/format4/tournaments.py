"""The schema of tournaments."""

SCRIPT = ""
