// One attack with no game: its odds follow the controls, and one tap fires it.

import { api, houseRules, latest, remember, remembered } from "./api.js";
import { mmcamsForm, powersuitForm } from "./attack_forms.js";
import { stepThrough } from "./attack_steps.js";
import { DiceGrid } from "./dice.js";
import { button, card, choices, controls, fill, h, hint, more, problem, row } from "./dom.js";
import { logLines } from "./log.js";
import { atAGlance, oddsPanel, responseAdvice, volleyAdvice, working } from "./odds.js";
import { sheet } from "./sheet.js";

const RULE_SETS = {
  mmcams: { form: mmcamsForm, start: () => ({ flights: ["LRM-20"], to_hit: 8 }) },
  powersuit: { form: powersuitForm, start: () => ({ salvos: [6], attack: 15, defence: 14 }) },
};
const MOST_PINNED = 3;

function title(question) {
  const flags = ["ams", "artemis", "narc", "standard", "smoke", "counter", "guns"].filter((key) => question[key]);
  const what = question.flights?.join(" ") || question.attacker || question.salvos.join("+");
  return [what, question.to_hit && `on ${question.to_hit}`, ...flags].filter(Boolean).join(" ");
}

/** The standard rules fire one shot a launcher, and advice chooses, so neither takes numbers of tubes. */
const asked = (what, question) =>
  question.flights && (question.standard || what === "advise") ? { ...question, flights: question.flights.map((flight) => flight.split(":")[0]) } : question;

export async function attackPage(page) {
  const rules = houseRules();
  const [handout, { units }] = await Promise.all([api("rules", { rules }), api("units?most=100000")]);
  const ruleSet = remembered("set") === "powersuit" ? "powersuit" : "mmcams";
  const question = remembered("attack", RULE_SETS[ruleSet].start());
  const pinned = remembered("pinned", []);
  const ask = (what, given, more_) => api(`${ruleSet}/${what}`, { ...asked(what, given), rules, ...more_ });
  const odds = h("div", { "aria-live": "off" });
  const advice = h("div");
  const result = h("div", { class: "result", "aria-live": "polite" });
  const glance = h("p", { class: "glance", "aria-live": "polite" });
  const grid = new DiceGrid();
  const asking = remembered("asking", {});
  const toggles = controls(asking, () => remember("asking", asking));

  const update = latest(async () => {
    if (!page.isConnected) return;
    remember("attack", question);
    remember("pinned", pinned);
    try {
      const [now, ...others] = await Promise.all([question, ...pinned].map((given) => ask("odds", given)));
      const unpin = (index) => () => {
        pinned.splice(index, 1);
        update();
      };
      const name = ruleSet === "powersuit" ? "This attack" : question.standard ? "Standard" : "MMCAMS";
      fill(odds, oddsPanel([
        { label: name, odds: now },
        ...(now.standard ? [{ label: "Standard", odds: now.standard }] : []),
        ...others.map((other, index) => ({ label: title(pinned[index]), odds: other, remove: unpin(index) })),
      ], odds.clientWidth), working(now));
      fill(glance, atAGlance(now));
      grid.show(now.dice_grid);
      if (advice.parentElement.open) await advise();
    } catch (error) {
      fill(odds, hint("The odds follow once the attack is one that the rules allow."));
      fill(glance, h("span", { class: "problem" }, error.message));
    }
  });

  async function advise() {
    try {
      const found = await ask("advise", question);
      fill(advice, found.plans ? volleyAdvice(found.plans) : responseAdvice(found.shortlist));
    } catch (error) {
      fill(advice, problem(error.message));
    }
  }

  async function fire(event) {
    event.preventDefault();
    const rolls = grid.rolls();
    const askDefender = ruleSet === "powersuit" && asking.defender;
    if (!asking.dice && !askDefender) return finish(await ask("fire", question, { rolls }));
    // The controls may change while a question waits. A defender who is asked has yet to respond.
    const fixed = structuredClone(question);
    if (askDefender) for (const key of ["smoke", "counter", "guns"]) delete fixed[key];
    const send = (answers) => ask("fire", fixed, { rolls, own_dice: !!asking.dice, ...answers });
    return stepThrough(result, { send, finish, askDefender, hasTarget: !!fixed.target, rules });
  }

  function finish(fired) {
    const figure = fired.salvos ? [fired.hits, fired.hits === 1 ? "hit" : "hits"] : [fired.damage, "damage"];
    grid.clear();
    fill(result, card("Result",
      h("p", { class: "headline" }, h("b", {}, figure[0]), ` ${figure[1]}`),
      h("ul", { class: "marks" }, fired.to_mark.map((line) => h("li", {}, line))),
      h("div", { class: "log" }, logLines(fired.events, rules)),
      fired.target && sheet(fired.target), hint(`Seed ${fired.seed}`)));
    result.scrollIntoView({ block: "nearest" });
  }

  function pin() {
    pinned.push(structuredClone(question));
    pinned.splice(0, pinned.length - MOST_PINNED);
    update();
  }

  function switchTo(other) {
    for (const key of ["attack", "pinned"]) remember(key, null);
    remember("set", other);
    attackPage(page);
  }

  const adviceSection = more(ruleSet === "mmcams" ? "What should I fire?" : "How should I defend?", advice);
  adviceSection.addEventListener("toggle", () => adviceSection.open && advise());
  fill(page,
    h("h1", { class: "unseen" }, "One attack"),
    h("form", { class: "card", onsubmit: fire, novalidate: true },
      choices("Rule set", [["mmcams", "MMCAMS"], ["powersuit", "Powersuit"]], ruleSet, switchTo),
      RULE_SETS[ruleSet].form(question, handout, units, update),
      more("Use my own dice", grid.element, row(h("button", {}, "Fire with these"))),
      row(toggles.toggle("dice", "Ask for my dice as they come"),
        ruleSet === "powersuit" && toggles.toggle("defender", "Ask for the response as it comes")),
      glance, h("button", { class: "primary wide" }, "Fire")),
    h("div", { class: "stack" }, result,
      card("Odds", odds, row(button("Keep to compare", pin)), adviceSection)));
  await update();
}
