"""What the game's messages look like: text from `templates/`, and keyboards."""
