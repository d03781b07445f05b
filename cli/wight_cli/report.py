"""`wight report`: a page of plots about the results of batches."""

from pathlib import Path

import click

from wight import reports
from wight.output import REPORT, write_output
from wight_cli.terminal import failure, overwrite_option, printable, writing

FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
@click.option("--out", type=FILE, default="report.html", show_default=True, help="The page to write.")
@click.option("--label", "labels", multiple=True, metavar="TEXT", help="What to call a file. Give one for each.")
@overwrite_option
def report(files: tuple[Path, ...], out: Path, labels: tuple[str, ...], overwrite: bool) -> None:
    """Plot the results of batches or tournaments on one page.

    Each FILE is an --out of `wight simulate` or `wight tournament`. Further files are compared with the first.
    """
    try:
        page = reports.report(*files, labels=labels or None)
        if out.suffix.lower() in (".jsonl", ".csv", ".parquet") or out.resolve() in map(Path.resolve, files):
            raise failure(f"--out is the page to write, such as report.html. {out} is for results.")
    except (reports.BadResults, ImportError) as error:
        raise failure(str(error)) from None
    except OSError as error:
        raise failure(f"{error.filename or out}: {error.strerror or error}") from None
    with writing():
        write_output(out, page.encode(), REPORT, overwrite=overwrite)
    click.echo(printable(f"Wrote {out}"), err=True)
