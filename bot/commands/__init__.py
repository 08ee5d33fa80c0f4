"""Slash commands and buttons: read the request, call the table, send the card."""
