"""`python -m wight_cli` is the `wight` command, which is how `wight serve` starts its own parts."""

from wight_cli.main import main

if __name__ == "__main__":
    main(prog_name="wight")
