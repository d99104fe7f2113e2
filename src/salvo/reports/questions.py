"""A waiting question in words: rolls to throw, or a defender's choice."""

from salvo.core.words import Json, count, listing
from salvo.reports.text import table


def question_text(question: Json) -> str:
    if question["kind"] == "rolls":
        return rolls_text(question, "to `roll`")
    from salvo.reports.powersuit.advice import advice_table

    if question["moment"] == "before":
        incoming = listing([str(salvo["size"]) for salvo in question["salvos"]])
        salvos = "salvos" if len(question["salvos"]) > 1 else "a salvo"
        asked = f"How does {question['unit']} answer {salvos} of {incoming}?"
    else:
        hits = count(sum(salvo["hits"] for salvo in question["salvos"]), "hit")
        asked = f"Does {question['unit']} fire its guns at the {hits}?"
    advice = f"\n{advice_table(question['advice'], True)}" if question["advice"] else ""
    return f"{asked} It would cost {question['cost']}.{advice}"


def rolls_text(question: Json, where: str) -> str:
    rows = [
        (
            number,
            r["side"],
            r["purpose"],
            r["dice"],
            "" if r["needs"] is None else r["needs"],
            r["for"],
        )
        for number, r in enumerate(question["rolls"], 1)
    ]
    rolls = table([("#", "Side", "Roll", "Dice", "Needs", "For"), *rows], left=(1, 2, 3, 5))
    what = "its total" if len(rows) == 1 else f"the {len(rows)} totals in this order"
    lines = [question["so_far"], rolls, f"Throw, and give {what} {where}, or roll the rest."]
    return "\n".join(filter(None, lines))
