"""The Discord side: commands, buttons and messages coming in, and replies going out."""
