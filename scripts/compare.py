"""`stylonet compare`, from a checkout."""

from stylonet.cli.main import main

if __name__ == "__main__":
    main("compare")
