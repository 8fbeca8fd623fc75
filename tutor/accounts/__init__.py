"""Accounts of rounds played with real cups: what one holds, and reading it from a sentence."""
