"""Ctrl-C reaches a Python caller as KeyboardInterrupt, even in the middle of long arithmetic."""

import signal
import subprocess
import sys

import pytest

INTERRUPTED = """
import random, signal, salvo
def work():
    {}
signal.signal(signal.SIGALRM, signal.default_int_handler)
work()
caught = 0
for _ in range(25):
    try:
        signal.setitimer(signal.ITIMER_REAL, random.uniform(0.001, 0.02))
        while True:
            work()
    except KeyboardInterrupt:
        caught += 1
print(caught)
"""
WORK = [
    "salvo.MmcamsAttack(['LRM-20'] * 30, to_hit=8, ams=True).odds().damage.spread",
    "salvo.MmcamsAttack(['SRK-2'] * 3, to_hit=8, ammo={'SRK-2': [20]}).odds().to_dict()",
    "salvo.PowersuitAttack([6] * 6, attack=15, defence=14, guns=['14:4'] * 2).odds().hits",
    "salvo.PowersuitAttack([6], attack=1, defence=1, "
    "rules=salvo.load_rules(powersuit_die='d20!5')).odds().hits",
]


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
@pytest.mark.parametrize("work", WORK, ids=["missiles", "bins", "guns", "long dice"])
def test_an_interrupt_never_aborts_the_process(work):
    done = subprocess.run([sys.executable, "-c", INTERRUPTED.format(work)], capture_output=True)
    assert (done.returncode, done.stdout.strip()) == (0, b"25"), done.stderr
