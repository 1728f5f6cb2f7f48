"""Simulate cases, and train and test the judge. See docs/judge.md."""

from stylonet.cli.main import main

if __name__ == "__main__":
    main("train_judge", "simulation.command")
