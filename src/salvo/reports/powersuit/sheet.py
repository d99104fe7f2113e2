"""The sheet of a unit of the powersuit game, as text and as data."""

from salvo.core.words import Json, count, signed
from salvo.powersuit.rules import LIMBS
from salvo.powersuit.suit import SKILLS, Mount, Suit
from salvo.reports.text import table


class SuitSheet:
    """Prints as the unit's sheet. Pass it as an `attacker` or a `target`."""

    def __init__(self, suit: Suit, file: str = "") -> None:
        self.suit = suit
        self.file = file
        self.name = suit.name

    def summary(self) -> Json:
        return self.to_dict()

    def to_dict(self) -> Json:
        suit = self.suit
        return {
            "file": self.file,
            "name": suit.name,
            "kind": suit.design.kind.value,
            "move": suit.move,
            "pilot": {skill: getattr(suit, skill) for skill in SKILLS},
            "smoke": suit.smoke,
            "gravitic_pipes": suit.gravitic_pipes,
            "forcefield": suit.forcefield,
            "status": ["out"] if suit.out else [],
            "locations": [
                {
                    "name": name,
                    "sp": [suit.sp[limb], suit.design.sp[limb]],
                    "kills": [suit.kills[limb], suit.design.kills[limb]],
                }
                for limb, name in enumerate(LIMBS)
            ],
            "weapons": [_weapon_facts(suit, mount) for mount in suit.design.mounts],
            "not_modelled": [],
        }

    def text(self) -> str:
        suit, facts = self.suit, self.to_dict()
        systems = {
            count(suit.smoke, "smoke pod"): suit.design.file.get("smoke") or suit.smoke,
            "gravitic pipes": suit.gravitic_pipes,
            "a forcefield": suit.forcefield,
        }
        carried = [name for name, has in systems.items() if has]
        pilot = ", ".join(f"{skill} {bonus}" for skill, bonus in facts["pilot"].items())
        head = (
            f"{suit.name}: {suit.design.kind.value}, move {suit.move}{', OUT' if suit.out else ''}"
        )
        limbs = [
            (
                x["name"],
                *("{}/{}".format(*x[key]) for key in ("sp", "kills")),
                "lost" * (not x["kills"][0]),
            )
            for x in facts["locations"]
        ]
        parts = [
            f"{head}\nPilot: {pilot}." + (f"\nHas {', '.join(carried)}." if carried else ""),
            table([("Location", "SP", "Kills", ""), *limbs], left=(0, 3)),
        ]
        if suit.design.mounts:
            heads = ("#", "Weapon", "WA", "Range", "Kills", "Left", "")
            parts.append(table([heads, *map(_weapon_row, facts["weapons"])], left=(1, 6)))
        return "\n\n".join(parts)

    def __repr__(self) -> str:
        return self.text()


def _weapon_facts(suit: Suit, mount: Mount) -> Json:
    weapon = mount.weapon
    return {
        "number": mount.number,
        "name": weapon.name,
        "location": LIMBS[mount.limb],
        "link": mount.link,
        "pod": weapon.is_pod,
        "wa": weapon.wa,
        "range": weapon.range,
        "kills": weapon.kills,
        "burst": weapon.burst,
        "antimissile": weapon.antimissile,
        "left": suit.left(mount) if weapon.load else None,
        "full": weapon.load or None,
        "lost": not suit.kills[mount.limb],
    }


def _weapon_row(weapon: Json) -> tuple[object, ...]:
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
