"""Time to compute one exact distribution, in a fresh process once its imports are done."""

import hashlib
import statistics
import sys
import time
from fractions import Fraction

from benchmarks import peers
from benchmarks.common import ms, run, table

TUBES = {2: 12, 4: 6, 5: 12, 6: 4, 10: 6, 15: 4, 20: 3}
LANCE = {2: 48, 4: 24, 5: 48, 6: 20, 10: 24, 15: 16, 20: 20}
SECOND = "The same, after 3 LRM-15s"
QUESTIONS = {
    "3 LRM-20s against AMS": {20: 3},
    SECOND: {20: 3},
    "25 mixed missiles": {20: 3, 10: 6, 6: 4, 5: 12},
    "200 mixed missiles": LANCE,
    "600 mixed missiles": {size: 3 * number for size, number in LANCE.items()},
    "4 salvos of 6, two guns": None,
}


def flights(sizes):
    return [
        f"{'SRM' if size in (2, 4, 6) else 'LRM'}-{size}:{min(TUBES[size], number - fired)}"
        for size, number in sizes.items()
        for fired in range(0, number, TUBES[size])
    ]


def prepare(tool, sizes):
    """Import a tool and give it its tables. Return what is to be timed."""
    if tool != "salvo":
        library = peers.Icepool() if tool == "icepool" else peers.Dyce()
        return lambda: peers.missiles(library, sizes) if sizes else peers.salvos(library)
    import salvo

    rules = salvo.load_rules()
    _ = rules.mmcams, rules.powersuit, salvo.MmcamsOdds, salvo.PowersuitOdds
    mmcams, powersuit, names = salvo.MmcamsAttack, salvo.PowersuitAttack, flights(sizes or {})
    if sizes:
        return lambda: mmcams(names, to_hit=8, ams=True).odds().damage
    return lambda: powersuit([6] * 4, attack=14, defence=14, guns=["14:4"] * 2).odds().hits


def once(tool, question):
    compute = prepare(tool, QUESTIONS[question])
    if question == SECOND:
        prepare(tool, {15: 3})()
    start = time.perf_counter()
    answer = compute()
    elapsed = time.perf_counter() - start
    weights = sorted((value, weight) for value, weight in answer.items() if weight)
    total = sum(weight for _, weight in weights)
    chances = [(value, hash(Fraction(weight, total))) for value, weight in weights]
    print(elapsed, hashlib.sha256(repr(chances).encode()).hexdigest())


def row(question):
    """The tools take turns, so that a slow spell on the machine falls on all of them."""
    runs, answers = {"salvo": [], "icepool": [], "dyce": []}, set()
    for _ in range({"600": 1, "200": 7}.get(question.split()[0], 31)):
        for tool, taken in runs.items():
            elapsed, answer = run(sys.executable, "-m", "benchmarks.odds", tool, question).split()
            taken.append(float(elapsed))
            answers.add(answer)
    times = {tool: statistics.median(taken) for tool, taken in runs.items()}
    assert len(answers) == 1, f"The tools disagree on {question}."
    lead = min(times["icepool"], times["dyce"]) / times["salvo"]
    return question, *map(ms, times.values()), f"{lead:.1f}x"


def main():
    table(("Question", "Salvo", "icepool", "dyce", "Lead over the faster"), map(row, QUESTIONS))


if __name__ == "__main__":
    once(*sys.argv[1:])
