"""The bot against the practice game, on the best stage that this machine has."""
