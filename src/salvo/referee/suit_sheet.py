"""The sheet of a unit of the powersuit game, as text and as data."""

from typing import Any

from salvo.core.text import table
from salvo.core.words import count, signed
from salvo.powersuit.suit import SKILLS, Mount, Suit


class SuitSheet:
    """Prints as the unit's sheet. Pass it as an `attacker` or a `target`."""

    def __init__(self, suit: Suit, file: str = "") -> None:
        self.suit = suit
        self.file = file
        self.name = suit.name

    def summary(self) -> dict[str, Any]:
        return self.to_dict()

    def to_dict(self) -> dict[str, Any]:
        suit = self.suit
        return {
            "file": self.file,
            "name": suit.name,
            "kind": suit.kind.value,
            "move": suit.move,
            "pilot": {skill: getattr(suit, skill) for skill in SKILLS},
            "smoke": suit.smoke,
            "gravitic_pipes": suit.gravitic_pipes,
            "forcefield": suit.forcefield,
            "status": ["out"] if suit.out else [],
            "locations": [
                {"name": x.name, "sp": [x.sp, x.full_sp], "kills": [x.kills, x.full_kills]}
                for x in suit.limbs
            ],
            "weapons": [_weapon_facts(mount) for mount in suit.mounts],
            "not_modelled": [],
        }

    def text(self) -> str:
        suit, facts = self.suit, self.to_dict()
        systems = {
            count(suit.smoke, "smoke pod"): suit.full_smoke or suit.smoke,
            "gravitic pipes": suit.gravitic_pipes,
            "a forcefield": suit.forcefield,
        }
        carried = [name for name, has in systems.items() if has]
        pilot = ", ".join(f"{skill} {bonus}" for skill, bonus in facts["pilot"].items())
        head = f"{suit.name}: {suit.kind.value}, move {suit.move}{', OUT' if suit.out else ''}"
        limbs = [
            (x.name, f"{x.sp}/{x.full_sp}", f"{x.kills}/{x.full_kills}", "" if x.kills else "lost")
            for x in suit.limbs
        ]
        parts = [
            f"{head}\nPilot: {pilot}." + (f"\nHas {', '.join(carried)}." if carried else ""),
            table([("Location", "SP", "Kills", ""), *limbs], left=(0, 3)),
        ]
        if suit.mounts:
            heads = ("#", "Weapon", "WA", "Range", "Kills", "Left", "")
            parts.append(table([heads, *map(_weapon_row, facts["weapons"])], left=(1, 6)))
        return "\n\n".join(parts)

    def __repr__(self) -> str:
        return self.text()


def _weapon_facts(mount: Mount) -> dict[str, Any]:
    weapon = mount.weapon
    return {
        "number": mount.number,
        "name": weapon.name,
        "location": mount.limb.name,
        "link": mount.link,
        "pod": weapon.is_pod,
        "wa": weapon.wa,
        "range": weapon.range,
        "kills": weapon.kills,
        "burst": weapon.burst,
        "antimissile": weapon.antimissile,
        "left": mount.left if weapon.load else None,
        "full": weapon.load or None,
        "lost": not mount.limb.kills,
    }


def _weapon_row(weapon: dict[str, Any]) -> tuple[object, ...]:
    notes = {
        weapon["location"]: True,
        f"burst {weapon['burst']}": weapon["burst"],
        "antimissile": weapon["antimissile"],
        f"link {weapon['link']}": weapon["link"],
        "lost": weapon["lost"],
    }
    return (
        weapon["number"],
        weapon["name"],
        signed(weapon["wa"]),
        weapon["range"],
        weapon["kills"],
        "-" if weapon["left"] is None else weapon["left"],
        ", ".join(note for note, holds in notes.items() if holds),
    )
