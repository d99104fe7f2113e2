"""Runs the `salvo` command as `python -m salvo`."""

from salvo.cli.main import main

if __name__ == "__main__":
    main(prog_name="salvo")
