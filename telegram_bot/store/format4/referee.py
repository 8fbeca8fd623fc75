"""The schema of referee."""

SCRIPT = ""
