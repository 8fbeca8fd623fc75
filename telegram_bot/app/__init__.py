"""The live table, a Telegram Mini App: a socket's messages become commands, and events screens."""
