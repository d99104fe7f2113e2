"""The `salvo` command: parse, call the public API, print."""
