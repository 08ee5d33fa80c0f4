"""The use cases: who may, load, call the rules, save, journal. No Discord types."""
