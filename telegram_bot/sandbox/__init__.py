"""A chat page on loopback, with the real bot behind it and a stand-in for Telegram between."""

from telegram_bot.sandbox.server import serve

__all__ = ["serve"]
