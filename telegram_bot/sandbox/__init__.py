"""A chat page on loopback, with the real bot behind it and a stand-in for Telegram between."""
