"""The files that Salvo reads."""
