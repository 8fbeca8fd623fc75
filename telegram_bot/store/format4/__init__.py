"""What format 4 adds."""
