"""Talking to the Bot API: fetching updates and delivering the outbox."""
