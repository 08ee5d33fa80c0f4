"""Checkable dice and the journal's hash chain. docs/checkable-dice.md gives the method."""
