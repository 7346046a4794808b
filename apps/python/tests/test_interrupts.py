import signal
import subprocess
import sys
import time

import pytest

SCRIPT = """
import time, bluffkit

class Spinner:
    def act(self, view):
        while True:
            pass

class Sleeper:
    def act(self, view):
        time.sleep(3600)

SLOW = "ismcts(time_ms: 3600000)"
try:
    print("ready", flush=True)
    {work}
except KeyboardInterrupt:
    print(bluffkit.Arena("ghosts", ["random", "random"], games=2).run().games)
"""


@pytest.mark.parametrize(
    "work",
    [
        "bluffkit.Arena('ghosts', [SLOW, SLOW]).run()",
        "bluffkit.Arena('ghosts', ['random', 'random'], games=10**9).run()",
        "bluffkit.Arena('ghosts', [Spinner, 'random']).run()",
        "bluffkit.Arena('ghosts', [Sleeper, 'random']).run()",
        "bluffkit.Experiment('ghosts', simulate=['blind'], games=9999, opponent=SLOW).run()",
        "bluffkit.Bot(SLOW).act(bluffkit.game('checkers').start().view())",
    ],
)
def test_ctrl_c_stops_a_run_and_the_interpreter_goes_on(work):
    def with_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [sys.executable, "-c", SCRIPT.format(work=work)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, preexec_fn=with_ctrl_c) as child:
        try:
            assert child.stdout.readline() == b"ready\n"
            time.sleep(0.5)
            child.send_signal(signal.SIGINT)
            assert (child.communicate(timeout=60)[0], child.returncode) == (b"2\n", 0)
        finally:
            child.kill()


def test_the_interpreter_can_exit_while_an_agent_is_playing():
    script = """
import threading, time, bluffkit
playing = threading.Event()

class Dozer:
    def act(self, view):
        playing.set()
        time.sleep(0.001)
        return view.actions()[0]

arena = bluffkit.Arena("ghosts", [Dozer, "random"], games=10**6)
threading.Thread(target=arena.run, daemon=True).start()
playing.wait()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
