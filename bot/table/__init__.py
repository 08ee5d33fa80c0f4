"""What each command does, from checking the caller to writing the journal, in plain types."""
