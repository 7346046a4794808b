"""Runs the commands that the README and the docs show: .ci/own-network python3 .ci/docs.py PROGRAM

Each page's `sh` blocks run in order, in a new folder that has what the page takes for granted.
A command that serves, waits or trains for minutes only has to keep going for a few seconds.
A command within a sentence must have its flags, and a link must lead to a file and a heading.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Other steps of CI run these, in the checkout.
ELSEWHERE = r"cargo (run|test|install|package|build .* -p)|pip |python |\.ci/|git clone|tar "
WRAPPER = r"""
cargo() { CARGO_BUILD_BUILD_DIR=$ROOT/target/outside command cargo "$@"; }
briefly() {
  sleep "$1.2" | timeout --kill-after 2 "$1" "$PROGRAM" "${@:2}" || (($? == 124 || $? == 137))
}
bluffkit() {
  echo "+ bluffkit $*" >&2
  case "$*" in
    *--shard*) "$PROGRAM" "$@" ;;
    join*) briefly 3 host ghosts --data-dir other & sleep 0.5; briefly 2 "$@"; wait ;;
    serve*|host*|ggp*|connect*|arena*|evaluate*|likeness*|analyse*|*decisions:*|*--prior*|*genetic*)
      briefly 2 "$@" ;;
    train*--minutes*|exploit*holdem*|balance*) briefly 2 "$@" ;;
    *) echo quit | "$PROGRAM" "$@" ;;
  esac
}
"""
FIXTURES = """
for spec in 'ghosts rusher cautious --names ann,bob' 'checkers first random --names ann,bob' \
  'kriegspiel(max_moves:9) random random --names ann,bob' 'maze hunter --names ann'; do
  "$PROGRAM" arena $spec --games 10 --seed 1 --record
done
"$PROGRAM" arena ghosts rusher random --games 4 --record --names p-0123456789ab,bob --data-dir study
mkdir -p logs matches target games/{ghosts,backgammon}/trained
cp "$ROOT/tests/frozen/0.1/ghosts.log" logs
cp "$ROOT/tests/frozen/0.1/games.pgn" club.pgn
cp "$ROOT/tests/frozen/0.1/games.pdn" club.pdn
"$PROGRAM" arena backgammon first random --games 2 --record --names ann,bob --data-dir club
"$PROGRAM" export --data-dir club --out matches/club.mat
cp -r "$ROOT/games/holdem/tests/holdem/samples" hands
echo notrv,1111,wall,---,07,R..u.......uB....................... >puzzles.csv
ln -s "$ROOT/examples" .
ln -s "$(dirname "$PROGRAM")" target/release
"""
# The tutorial has its reader put its own code in the new crate.
STEPS = {"cd phantom": 'cd phantom; cp "$ROOT/examples/plugins/phantom/src/lib.rs" src'}


def bash(script: str, folder: Path) -> str | None:
    """Returns the end of its output if it fails."""
    home = {"HOME": str(folder), "BLUFFKIT_DATA_DIR": str(folder / "data"), "USER": "ann"}
    ran = subprocess.run(
        ["bash", "-e", "-c", script],
        cwd=folder,
        env=os.environ | home,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    return ran.stdout[-1500:] if ran.returncode else None


def script_of(text: str) -> str:
    blocks = re.findall(r"```sh\n(.*?)```", text, re.DOTALL)
    lines = (line.strip() for line in "".join(blocks).splitlines())
    return "\n".join(STEPS.get(line, line) for line in lines if not re.match(ELSEWHERE, line))


def unknown_flags(text: str) -> list[str]:
    faults = []
    for command, rest in re.findall(r"`bluffkit ([a-z]+)([^`]*)`", text):
        ran = subprocess.run([os.environ["PROGRAM"], command, "--help"], capture_output=True)
        known = re.findall(r"--[a-z-]+", ran.stdout.decode())
        if ran.returncode or not set(re.findall(r"--[a-z-]+", rest)) <= set(known):
            faults.append(f"there is no `bluffkit {command}{rest}`")
    return faults


def broken_links(page: Path) -> list[str]:
    faults = []
    for link in re.findall(r"\]\((?!https?:)([^) ]+)\)", page.read_text()):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        text = target.read_text() if anchor and target.is_file() else ""
        titles = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
        if not target.exists() or (anchor and anchor not in anchors):
            faults.append(f"{link} leads nowhere")
    return faults


def check(pages: list[Path], scratch: Path) -> int:
    fixtures, failures = scratch / "fixtures", 0
    fixtures.mkdir()
    if error := bash(FIXTURES, fixtures):
        sys.exit(error)
    for page in pages:
        text, folder = page.read_text(), scratch / f"{page.parent.name}-{page.stem}"
        shutil.copytree(fixtures, folder, symlinks=True)
        failed = bash(WRAPPER + script_of(text), folder)
        faults = [*unknown_flags(text), *broken_links(page), *filter(None, [failed])]
        print(page.name, *(faults or ["ok"]), sep="\n  " if faults else " ", flush=True)
        failures += len(faults)
    return failures


def main() -> None:
    if len(sys.argv) < 2 or "BLUFFKIT_OWN_NETWORK" not in os.environ:
        sys.exit(__doc__)
    program = str(Path(sys.argv[1]).resolve())
    pages = [Path(name) for name in sys.argv[2:]]
    os.environ.update(PROGRAM=program, ROOT=str(ROOT), BLUFFKIT_PLUGIN_DIR="")
    os.environ.update(CARGO_NET_OFFLINE="true")
    os.environ.setdefault("CARGO_HOME", str(Path.home() / ".cargo"))
    os.environ.setdefault("RUSTUP_HOME", str(Path.home() / ".rustup"))
    # The other device and the competition's server, at the addresses that the docs give them.
    subprocess.run(["ip", "address", "add", "192.168.1.5/32", "dev", "lo"], check=True)
    with tempfile.TemporaryDirectory() as scratch, socket.create_server(("127.0.0.1", 10000)):
        pages = pages or [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
        failures = check(pages, Path(scratch))
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
