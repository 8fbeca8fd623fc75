"""Every sentence a player reads, as Jinja macros and TOML data, in one folder per language."""
