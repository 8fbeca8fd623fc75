"""What a host needs around the bot: setting it up, checking it, and keeping its backups."""
