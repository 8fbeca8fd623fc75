"""Rulings, questions, lessons and advice as text. Knows nothing of Telegram."""
