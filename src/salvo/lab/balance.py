"""Tests what the rules' authors claim, and writes the findings as Markdown."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import permutations

from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.weapons import Round
from salvo.core.errors import InvalidError
from salvo.core.intervals import Estimate, difference
from salvo.formats.files import PathLike, built_in
from salvo.formats.rules import Rules
from salvo.formats.scenario import entrant
from salvo.formats.units import find_unit
from salvo.lab.balance_trials import (
    Duel,
    Trials,
    nearest_in_weight,
    with_small_launchers,
    without_ams,
)
from salvo.lab.caveats import TIME_OUT_ADVICE, too_many
from salvo.lab.sweep import read_mechs
from salvo.lab.workers import start_workers
from salvo.mmcams.launchers import Launcher
from salvo.referee.battletech.attack import MmcamsAttack
from salvo.referee.powersuit.attack import PowersuitAttack
from salvo.reports.battletech.odds import MmcamsOdds
from salvo.reports.odds import sampled
from salvo.reports.text import figure, percent

_MOST_MECHS = 24
_LAUNCHERS = ("SRM-2", "SRM-4", "SRM-6", "LRM-5", "LRM-10", "LRM-15", "LRM-20")
_SUITS = ("Lancer", "Porcupine", "Hornet", "Colossus")
_NEEDING = 8


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def _verdict(gap: Estimate, holds: str, fails: str) -> str:
    return "Too close to tell" if not gap.excludes_zero else holds if gap.value > 0 else fails


def _has_launcher(mech: Mech) -> bool:
    return any(isinstance(mount.weapon, Launcher) and mount.modes for mount in mech.design.mounts)


def _has_no_missiles(mech: Mech) -> bool:
    return not any(mount.weapon.missile for mount in mech.design.mounts)


def _has_ams(mech: Mech) -> bool:
    return any(ams.weapon.per_ton and ams.modes for ams in mech.design.ams)


class _Report:
    def __init__(self, trials: Trials, paths: Sequence[PathLike]) -> None:
        self.trials, self.rules = trials, trials.rules
        own = read_mechs(
            [p for p in built_in("units").values() if p.suffix == ".mtf"], self.rules, []
        )
        mechs = read_mechs(paths, self.rules, []) if paths else own
        self.built_in = {mech.name.split()[0]: mech for mech in own}
        self.missile_mechs = trials.chosen(mechs, _has_launcher, _MOST_MECHS)
        if not self.missile_mechs:
            raise InvalidError("None of those mechs carries a launcher that MMCAMS refits.")
        with_ams = trials.chosen(mechs, _has_ams, _MOST_MECHS)
        self.ams_mechs = with_ams or trials.chosen(own, _has_ams, _MOST_MECHS)
        self.gun_mechs = trials.chosen(mechs, _has_no_missiles, 200)
        self.source = f"{len(mechs):,} mech files" if paths else "Salvo's own mechs"

    def odds(
        self,
        launcher: str,
        rules: Rules | None = None,
        *,
        standard: bool = False,
        ams: bool = False,
        target: str | None = None,
    ) -> MmcamsOdds:
        rules = rules or self.rules
        return MmcamsAttack(
            launcher, to_hit=_NEEDING, rules=rules, standard=standard, ams=ams, target=target
        ).odds()

    def power(self) -> list[str]:
        rows = []
        for name in _LAUNCHERS:
            ours, theirs = self.odds(name), self.odds(name, standard=True)
            figures = ("damage_per_heat", "damage_per_ton")
            pairs = [
                (ours.damage.mean, theirs.damage.mean),
                (1 / ours.ammunition_tons, 1 / theirs.ammunition_tons),
            ]
            pairs += [(getattr(ours, key), getattr(theirs, key)) for key in figures]
            rows.append((name, *(f"{figure(a)} / {figure(b)}" for a, b in pairs)))
        heads = ("Launcher", "Damage a turn", "Turns a ton", "Damage per heat", "Damage per ton")
        mirror = self.trials.run((mech, replace(mech, refit=False)) for mech in self.missile_mechs)
        gap = Estimate(*(value - 0.5 for value in mirror.score))
        text = [
            "## Does MMCAMS's power more than offset its appetite?",
            f"**{_verdict(gap, 'Yes', 'No')}.** A refitted mech scores {mirror.score.percent()} "
            "against its own twin with standard launchers, over "
            f"{len(self.missile_mechs)} designs. It runs "
            f"out of missiles in {mirror.ran_dry:.0%} of those duels, which last "
            f"{mirror.turns:.1f} turns.",
        ]
        if self.gun_mechs:
            duels = [(mech, nearest_in_weight(mech, self.gun_mechs)) for mech in self.missile_mechs]
            new, old = self.trials.run(duels), self.trials.run(duels, "standard")
            text.append(
                "Against a mech of the same weight with no missiles, the same designs score "
                f"{new.score.value:.1%} under MMCAMS and {old.score.value:.1%} under the standard "
                f"rules: {difference(new.score, old.score).points()} points. They run dry in "
                f"{new.ran_dry:.0%} and {old.ran_dry:.0%} of those duels."
            )
        return [
            *text,
            f"Exact figures, needing {_NEEDING}, as MMCAMS / standard:",
            _table(heads, rows),
        ]

    def antimissile(self) -> list[str]:
        old = self.rules.changed({"standard_ams": "1990s"})
        new = self.rules.changed({"standard_ams": "modern"})
        eras = {
            "MMCAMS": ("mmcams", self.rules),
            "1990s": ("standard", old),
            "Today's": ("standard", new),
        }
        duels = [(mech, nearest_in_weight(mech, self.missile_mechs)) for mech in self.ams_mechs]
        bare = [(without_ams(mech), enemy) for mech, enemy in duels]
        gains = {
            era: difference(self.trials.run(duels, *how).score, self.trials.run(bare, *how).score)
            for era, how in eras.items()
        }

        def stopped(name: str, rule_set: str, rules: Rules) -> str:
            standard = rule_set == "standard"
            whole = self.odds(name, rules, standard=standard).damage.mean
            engaged = self.odds(name, rules, standard=standard, ams=True)
            saved = whole - engaged.damage.mean
            each = saved / engaged.ams_ammunition.mean
            return f"{figure(saved)} ({float(saved / whole):.0%}), {figure(each)} a shot"

        leads = {era: difference(gains["MMCAMS"], gains[era]) for era in ("1990s", "Today's")}
        verdicts = [
            f"**Than the {era.lower()} AMS: {_verdict(lead, 'yes', 'no, less').lower()}**, by "
            f"{lead.points()} points of score."
            for era, lead in leads.items()
        ]
        return [
            "## Does MMCAMS make an AMS more useful?",
            " ".join(verdicts).replace("the today's", "today's"),
            f"Each of {len(duels)} mechs with an AMS fights a missile mech of its weight, with the "
            "system and then with it and its ammunition taken out:",
            _table(
                ("Rules", "Points of score that the AMS adds"),
                ((e, g.points()) for e, g in gains.items()),
            ),
            f"The exact damage that it stops from one flight, needing {_NEEDING}:",
            _table(
                ("Launcher", *eras),
                ((n, *(stopped(n, *how) for how in eras.values())) for n in _LAUNCHERS),
            ),
        ]

    def salvos(self) -> list[str]:
        salvo = partial(PowersuitAttack, [6], attack=12, defence=12, rules=self.rules)
        responses = {
            "None": salvo(),
            "One gun of burst 4": salvo(guns=["12:4"]),
            "Two guns": salvo(guns=["12:4"] * 2),
            "Smoke": salvo(smoke=True),
            "Six counter-missiles": salvo(counter=[6]),
        }
        hits = {name: attack.odds().hits for name, attack in responses.items()}
        rows = [
            (n, percent(h.chance(0)), figure(h.mean), percent(h.mean / 6)) for n, h in hits.items()
        ]
        plain, countered = hits["None"], hits["Six counter-missiles"]
        little = plain.chance(0) > Fraction(1, 2)
        return [
            "## Do powersuit salvos mostly do little?",
            f"**{'Yes' if little else 'No'}.** Between equal pilots, a salvo of six that draws no "
            f"response misses altogether {percent(plain.chance(0))} "
            "of the time, and one that meets "
            f"counter-missiles {percent(countered.chance(0))}. All six hit "
            f"{percent(plain.chance(6))} of the time when unanswered, so the rare good salvo does "
            "much of the damage. These figures rest on the host game's die, which is ours.",
            _table(("Response", "No hits", "Mean hits", "Missiles that hit"), rows),
        ]

    def rulings(self) -> list[str]:
        own = self.built_in
        narc = replace(own["Ballista"], load={"all": Round.NARC.value})
        with_ams = [(mech, nearest_in_weight(mech, self.missile_mechs)) for mech in self.ams_mechs]
        suits = {n: entrant(find_unit(n), {}, "powersuit", self.rules) for n in _SUITS}
        lancer_duels = [(suits[a], suits[b]) for a, b in permutations(_SUITS, 2) if a == "Lancer"]
        cases: list[tuple[str, str, str, list[Duel]]] = [
            ('stand_in = "literal"', "mechs with an AMS", "mmcams", with_ams),
            ('stand_in = "column"', "mechs with an AMS", "mmcams", with_ams),
            ('ams_flights = "one"', "mechs with an AMS", "mmcams", with_ams),
            ('ams_ammo_dice = "1d1"', "mechs with an AMS", "mmcams", with_ams),
            (
                'narc = "beacon"',
                "Harrier, against Ballista",
                "mmcams",
                [(own["Harrier"], narc)] * 4,
            ),
            ("smoke_modifier = -2", "Lancer, against the others", "powersuit", lancer_duels * 4),
            (
                "smoke_may_borrow = true",
                "Lancer, against the others",
                "powersuit",
                lancer_duels * 4,
            ),
            ('powersuit_die = "2d6"', "Lancer, against the others", "powersuit", lancer_duels * 4),
        ]
        rows = []
        for ruling, whose, rule_set, duels in cases:
            rules = self.rules.with_rulings([ruling])
            if rules.tables == self.rules.tables:
                rows.append((f"`{ruling}`", whose, "none: it is already in force", "-"))
                continue
            changed = self.trials.run(duels, rule_set, rules)
            usual = self.trials.run(duels, rule_set)
            gap = difference(changed.score, usual.score)
            matters = gap.points() if gap.excludes_zero else f"too close to tell: {gap.points()}"
            rows.append((f"`{ruling}`", whose, matters, f"{changed.turns - usual.turns:+z.1f}"))
        return [
            "## How much does each ruling matter?",
            "Each is changed by itself, in fights where it can come up. `standard_ams` is above.",
            _table(("Ruling", "Score of", "Change, in points", "Change in turns"), rows),
        ]

    def small_launcher(self) -> list[str]:
        def head_off(launcher: str) -> str:
            odds = self.odds(launcher, target="Ballista")
            return sampled(odds.head_off or 0, odds.runs)

        figures: dict[str, Callable[[str], object]] = {
            "Mean damage a turn": lambda n: figure(self.odds(n).damage.mean),
            "Heat": lambda n: self.odds(n).heat.highest,
            "Damage per ton of launcher": lambda n: figure(self.odds(n).damage_per_launcher_ton),
            "Mean damage against an AMS": lambda n: figure(self.odds(n, ams=True).damage.mean),
            "Chance of 20+ damage": lambda n: percent(self.odds(n).chance_of_20),
            "Chance to take a head off": head_off,
        }
        rows = [(name, read("LRM-5"), read("LRM-20")) for name, read in figures.items()]
        big = self.built_in["Ballista"]
        plain, cooled = (
            self.trials.run([(with_small_launchers(big, n), big)] * 12) for n in (0, 6)
        )
        gap = Estimate(*(value - 0.5 for value in plain.score))
        return [
            "## Does the 2-ton LRM-5/12 match the 10-ton LRM-20/3?",
            f"**{_verdict(gap, 'It does better', 'Not launcher for launcher')}.** "
            "A Ballista whose two LRM-20s are swapped for LRM-5s, "
            "with the same tons of ammunition, "
            f"scores {plain.score.percent()} against the original. With six of the 16 tons that it "
            f"saves spent on heat sinks, it scores {cooled.score.percent()}.",
            _table((f"Needing {_NEEDING}", "LRM-5/12", "LRM-20/3"), rows),
        ]


def balance_report(
    mechs: Sequence[PathLike],
    rules: Rules,
    *,
    battles: int,
    seed: int | None = None,
    workers: int = 1,
    cluster: str | None = None,
) -> str:
    seed = 1 if seed is None else seed
    with start_workers(workers, cluster) as pool:
        trials = Trials(rules, battles, seed, pool)
        report = _Report(trials, mechs)
        command = f"salvo balance {'MECHS ' if mechs else ''}--battles {battles} --seed {seed}"
        parts = [
            "# Balance",
            f"This page is the output of `{command}`, with mechs chosen from {report.source} and "
            "spread evenly by weight. Bots fight each duel "
            f"{battles:,} times on {trials.board.title}. "
            "A score is the share of battles won, with a draw as half, and brackets hold 95% "
            "intervals. Those cover the dice alone: other mechs, "
            "maps or tactics give other figures.",
            *report.power(),
            *report.antimissile(),
            *report.salvos(),
            *report.rulings(),
            *report.small_launcher(),
        ]
    if too_many(trials.time_outs, trials.played):
        parts.insert(
            2, f"**{trials.time_outs:,} of {trials.played:,} battles timed out.** {TIME_OUT_ADVICE}"
        )
    return "\n\n".join(parts)
