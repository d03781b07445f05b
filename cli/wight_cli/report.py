"""`wight report`: a page of plots about the results of batches."""

from pathlib import Path

import click

from wight.output import REPORT, write_output
from wight.reports import BadResults, read_samples
from wight.reports.assessment import findings_of
from wight.reports.page import page
from wight_cli.terminal import failure, overwrite_option, print_json, printable, writing

FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
@click.option("--out", type=FILE, help="The page to write. By default report.html, or with --json none.")
@click.option("--label", "labels", multiple=True, metavar="TEXT", help="What to call a file. Give one for each.")
@click.option("--json", "as_json", is_flag=True, help="Print the page's figures as JSON.")
@overwrite_option
def report(files: tuple[Path, ...], out: Path | None, labels: tuple[str, ...], as_json: bool, overwrite: bool) -> None:
    """Plot the results of batches or tournaments on one page.

    Each FILE is an --out of `wight simulate` or `wight tournament`, also as a spreadsheet or pandas has saved it.
    Further files are compared with the first.
    """
    out = out or (None if as_json else Path("report.html"))
    if out and (out.suffix.lower() in (".jsonl", ".csv", ".parquet") or out.resolve() in map(Path.resolve, files)):
        raise failure(f"--out is the page to write, such as report.html. {out} is for results.")
    try:
        samples = read_samples(files, labels or None)
    except (BadResults, ImportError) as error:
        raise failure(str(error)) from None
    except OSError as error:
        raise failure(f"{error.filename}: {error.strerror or error}") from None
    found = findings_of(samples)
    if out:
        with writing():
            write_output(out, page(found, samples).encode(), REPORT, overwrite=overwrite)
        click.echo(printable(f"Wrote {out}"), err=True)
    if as_json:
        print_json(found)
