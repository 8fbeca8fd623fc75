"""From an update to a committed transaction. Nothing here waits for the network."""
