"""The Telegram side: chat in and out, storage, delivery, the command line and the sandbox."""
