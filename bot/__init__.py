"""The Discord bot. Its interface is the `arbiter` command; the importable library is `rules`."""
