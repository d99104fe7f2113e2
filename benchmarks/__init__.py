"""Speed, side by side with peers. Run `python -m benchmarks` from the project root."""
