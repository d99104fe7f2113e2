"""The files that Salvo reads and writes, and the fights that they describe."""
