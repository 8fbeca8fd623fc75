"""Keeping the score of a game with real cups, on the engine. No Telegram and no wording."""
