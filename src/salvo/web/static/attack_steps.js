// Takes one attack with no game through its questions: dice as they come, and the defender's choices.

import { rollsForm } from "./dice.js";
import { button, card, controls, fill, h, plural, row } from "./dom.js";
import { soFar } from "./log.js";

const NO_RESPONSE = "none";
const grid = (...children) => h("div", { class: "fields" }, children);

function beforeRolls({ salvos }, answer) {
  const counter = salvos.map(() => 6);
  return [
    h("p", {}, `${salvos.map((salvo) => salvo.size).join(" and ")} missiles are coming. Guns are chosen after the rolls.`),
    row(button("Wait for the rolls", () => answer(NO_RESPONSE), { class: "primary" }), button("Use smoke", () => answer("smoke"))),
    grid(salvos.map((_, index) => controls(counter).stepper(index, `Counter-missiles at salvo ${index + 1}`, 0, 99))),
    row(button("Launch", () => answer(Array.from(counter, (number) => number ?? 0).join()))),
  ];
}

function afterRolls({ salvos }, answer, hasTarget) {
  const guns = { number: 1, bonus: 16, burst: 4 };
  const c = controls(guns);
  const described = () => Array.from({ length: Math.min(20, guns.number ?? 0) }, () => `${guns.bonus ?? 0}:${guns.burst ?? 1}`).join(" ");
  return [
    h("p", {}, `${plural(salvos.reduce((sum, salvo) => sum + salvo.hits, 0), "missile")} will hit.`),
    row(hasTarget && button("Fire its own guns", () => answer("guns"), { class: "primary" }), button("Hold fire", () => answer(NO_RESPONSE))),
    grid(c.stepper("number", "Linked guns", 1, 20), c.stepper("bonus", "Their bonus", -20, 40), c.stepper("burst", "Their burst", 1, 20)),
    row(button("Fire these guns", () => answer(described()))),
  ];
}

/**
 * `send(more)` fires the attack, and `finish` shows its result. The server keeps nothing, so each
 * request has the seed and every answer so far.
 */
export function stepThrough(container, { send, finish, askDefender, hasTarget, rules }) {
  let now = { answers: [] };
  let busy = false;

  async function advance(given, rest) {
    if (busy) return;
    busy = true;
    try {
      let answers = [...now.answers, ...given];
      let step = await send({ answers, seed: now.seed });
      while (step.question && (step.question.kind === "rolls" ? rest : !askDefender)) {
        answers = [...answers, step.question.kind === "rolls" ? "rest" : NO_RESPONSE];
        step = await send({ answers, seed: step.seed });
      }
      now = { answers, seed: step.seed, rest };
      if (step.question) show(step);
      else finish(step);
    } finally {
      busy = false;
    }
  }

  function show({ question, events }) {
    const choose = (choice) => advance([choice], now.rest);
    const asked = question.kind === "rolls"
      ? rollsForm(question.rolls, (values, rest) => advance([values], rest))
      : h("div", { class: "question", role: "group", "aria-label": "The defender's choice" },
          h("h3", {}, "Defender: how do you respond?"),
          (question.moment === "before" ? beforeRolls : afterRolls)(question, choose, hasTarget));
    fill(container, card(null, soFar(events, question, rules), asked));
    container.scrollIntoView({ block: "nearest" });
    asked.querySelector(".roll-boxes input")?.focus({ preventScroll: true });
  }

  return advance([], false);
}
