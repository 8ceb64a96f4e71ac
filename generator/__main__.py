"""`python -m generator`: lint the specs, and write or check generated/."""

import argparse
import os
import sys
from pathlib import Path

from . import output, reference
from .catalog import Catalog
from .problems import SpecError
from .rendering import render_library
from .sources import ROOT, in_linear_time, runtime_names, spec_files


@in_linear_time()
def main(arguments: list[str] | None = None, root: Path = ROOT) -> int:
    parser = argparse.ArgumentParser(
        "python -m generator", description="Render specs/ into generated/."
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--lint", action="store_true", help="only check the specs")
    mode.add_argument(
        "--check", action="store_true", help="fail if generated/ is out of date"
    )
    options = parser.parse_args(arguments)

    here = Path(os.path.relpath(root))
    specs, generated, page = here / "specs", here / "generated", here / "docs/ops.md"
    try:
        catalog = Catalog(spec_files(specs), runtime_names(root)).checked()
        if options.lint:
            print(f"{len(catalog.ops)} specs, no problems")
            return 0
        update = output.differences if options.check else output.write
        states = update(generated, render_library(catalog))
        found = {generated / path: state for path, state in states.items()}
        if page.parent.is_dir():
            text = reference.render(catalog)
            found |= output.update_page(page, text, write=not options.check)
    except SpecError as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        print(f"error: {generated} is unchanged: {error}", file=sys.stderr)
        return 1

    if options.check and found:
        for path, state in found.items():
            print(f"{path}: {state}", file=sys.stderr)
        print("remedy: run `make generate`", file=sys.stderr)
        return 1
    print(f"{len(catalog.ops)} specs, {len(found)} generated files updated")
    return 0


if __name__ == "__main__":
    sys.exit(main())
