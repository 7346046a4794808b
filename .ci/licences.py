"""Fails if a crate that the workspace links, on any platform, has no permissive licence."""

import re
import subprocess
import sys

# MPL asks only that changes to its own files be shared.
PERMITTED = {
    *("0BSD", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0", "CC0-1.0", "ISC", "MIT"),
    *("MIT-0", "MPL-2.0", "Unicode-3.0", "Unicode-DFS-2016", "Unlicense", "WTFPL", "Zlib"),
}


def is_permitted(expression: str) -> bool:
    """Evaluates an SPDX expression, innermost brackets first."""
    text = re.sub(r" WITH [\w.-]+", "", expression).replace("/", " OR ")
    if inner := re.search(r"\(([^()]*)\)", text):
        return is_permitted(text.replace(inner[0], "MIT" if is_permitted(inner[1]) else "other"))
    choices = (choice.split(" AND ") for choice in text.split(" OR "))
    return any(all(name.strip() in PERMITTED for name in choice) for choice in choices)


def main() -> None:
    tree = "cargo tree --locked --workspace --target all --edges normal --prefix none --format"
    listing = subprocess.check_output([*tree.split(), "{l}|{p}|"], text=True)
    crates = {tuple(line.split("|")[:2]) for line in listing.splitlines() if line}
    refused = sorted(
        f"{name}: {licence or 'none'}" for licence, name in crates if not is_permitted(licence)
    )
    print(f"{len(crates)} crates, of which {len(refused)} are refused", *refused, sep="\n")
    sys.exit(bool(refused) or not crates)


if __name__ == "__main__":
    main()
