"""Training the tutor's reader from `examples/`."""
