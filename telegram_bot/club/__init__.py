"""What a group does besides single games. Like `tables`, it knows no Telegram and no wording."""
