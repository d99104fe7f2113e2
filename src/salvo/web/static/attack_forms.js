// The controls that describe one attack, for each rule set. They edit the question in place.

import { button, choices, controls, fill, h, more, row } from "./dom.js";

const unitChoices = (units, ruleSet) =>
  [["", "None"], ...units.filter((unit) => unit.rule_set === ruleSet).map((unit) => [unit.id, unit.name])];
const grid = (...children) => h("div", { class: "fields" }, children);

export function mmcamsForm(question, { launchers }, units, changed) {
  const form = h("div");
  const redraw = () => {
    draw();
    changed();
  };
  const c = controls(question, (key) => {
    if (key === "attacker") question.flights = question.attacker ? [] : ["LRM-20"];
    if (key === "attacker") draw();
    changed();
  });

  function flightRow(flight, index) {
    const [key, number] = flight.split(":");
    const launcher = launchers.find((other) => other.key === key) ?? { name: key, tubes: 1 };
    const tubes = { number: Number(number ?? launcher.tubes) };
    const store = () => {
      question.flights[index] = tubes.number ? `${key}:${tubes.number}` : key;
      changed();
    };
    const remove = () => {
      question.flights.splice(index, 1);
      redraw();
    };
    return h("div", { class: "item" },
      controls(tubes, store).stepper("number", `${launcher.name} missiles`, 1, launcher.tubes),
      button("×", remove, { class: "quiet", "aria-label": `Remove ${launcher.name}` }));
  }

  function draw() {
    const add = (launcher) => () => {
      question.flights.push(launcher.key);
      redraw();
    };
    const byRange = !("to_hit" in question) && "range" in question;
    const switchTo = (way) => {
      for (const key of ["to_hit", "range", "gunnery", "moved", "target_moved", "target_jumped", "light_woods", "heavy_woods", "modifier"]) delete question[key];
      Object.assign(question, way === "range" ? { range: 7 } : { to_hit: 8 });
      redraw();
    };
    fill(form,
      h("div", { class: "items" }, question.flights.map(flightRow)),
      question.attacker && !question.flights.length && h("p", { class: "hint" }, "Every launcher in range fires."),
      h("div", { class: "chips", role: "group", "aria-label": "Add a launcher" },
        launchers.map((launcher) => button(`+ ${launcher.key}`, add(launcher), { "aria-label": `Add ${launcher.key}` }))),
      choices("To-hit number", [["given", "I know the number"], ["range", "Work it out"]], byRange ? "range" : "given", switchTo),
      byRange
        ? grid(
            c.stepper("range", "Range", 1, 40), c.number("gunnery", "Gunnery", { placeholder: 4 }),
            c.select("moved", "Attacker", [["", "Stood still"], ["walk", "Walked"], ["run", "Ran"], ["jump", "Jumped"]]),
            c.number("target_moved", "Target's hexes", { min: 0 }), c.number("light_woods", "Light woods", { min: 0 }),
            c.number("heavy_woods", "Heavy woods", { min: 0 }), c.number("modifier", "Other modifier"),
            c.toggle("target_jumped", "Target jumped"))
        : row(c.stepper("to_hit", "Needs to hit", 2, 12)),
      row(c.toggle("ams", "AMS"), c.toggle("artemis", "Artemis"), c.toggle("narc", "NARC"), c.toggle("indirect", "Indirect")),
      more("Real mechs, and more",
        grid(
          c.select("attacker", "Attacking mech", unitChoices(units, "mmcams")),
          c.select("target", "Target mech", unitChoices(units, "mmcams")),
          c.select("side", "Side struck", [["", "Front"], ["left", "Left"], ["right", "Right"], ["rear", "Rear"]]),
          c.number("locks", "Streak locks", { min: 1, placeholder: "No limit" })),
        row(c.toggle("clan_ams", "Clan AMS"), c.toggle("ecm", "ECM"), c.toggle("partial_cover", "Partial cover"),
          c.toggle("thunder", "Thunder"), c.toggle("standard", "Standard missiles"))));
  }

  draw();
  return form;
}

export function powersuitForm(question, { pods }, units, changed) {
  const form = h("div");
  const redraw = () => {
    draw();
    changed();
  };
  const c = controls(question, (key) => {
    // A unit brings its own bonus.
    const bonus = { attacker: "attack", target: "defence" }[key];
    if (bonus && question[key]) delete question[bonus];
    else if (bonus) question[bonus] = 14;
    if (bonus) draw();
    changed();
  });
  const response = () => (question.smoke ? "smoke" : question.counter ? "counter" : question.guns ? "guns" : "none");

  function respond(way) {
    for (const key of ["smoke", "counter", "guns"]) delete question[key];
    const made = { smoke: true, counter: question.salvos.map(() => 6), guns: ["16:4"] };
    if (way in made) question[way] = made[way];
    redraw();
  }

  function salvoRow(_, index) {
    const remove = () => {
      question.salvos.splice(index, 1);
      question.counter?.splice(index, 1);
      redraw();
    };
    return h("div", { class: "item" },
      controls(question.salvos, changed).stepper(index, `Salvo ${index + 1}`, 1, 99),
      question.salvos.length > 1 && button("×", remove, { class: "quiet", "aria-label": `Remove salvo ${index + 1}` }));
  }

  function gunRow(text, index) {
    const [bonus, burst] = text.split(":").map(Number);
    const gun = { bonus, burst };
    const g = controls(gun, () => {
      question.guns[index] = `${gun.bonus ?? 0}:${gun.burst ?? 1}`;
      changed();
    });
    return [g.stepper("bonus", `Gun ${index + 1} bonus`, -20, 40), g.stepper("burst", `Gun ${index + 1} burst`, 1, 20)];
  }

  function draw() {
    const edit = (change) => () => {
      change();
      redraw();
    };
    const addSalvo = edit(() => {
      question.salvos.push(6);
      question.counter?.push(6);
    });
    const podChoices = (blank) => [["", blank], ...Object.keys(pods)];
    fill(form,
      h("div", { class: "items" }, question.salvos.map(salvoRow)),
      h("div", { class: "chips" }, button("+ Linked salvo", addSalvo)),
      grid(!question.attacker && c.stepper("attack", "Attack bonus", -20, 40),
        !question.target && c.stepper("defence", "Defence bonus", -20, 40)),
      choices("Response", [["none", "No response"], ["smoke", "Smoke"], ["counter", "Missiles"], ["guns", "Guns"]], response(), respond),
      question.counter && grid(question.counter.map((_, index) =>
        controls(question.counter, changed).stepper(index, `Against salvo ${index + 1}`, 0, 99))),
      question.guns && [grid(question.guns.map(gunRow)), h("div", { class: "chips" },
        button("+ Linked gun", edit(() => question.guns.push(question.guns.at(-1)))),
        question.guns.length > 1 && button("− Gun", edit(() => question.guns.pop())))],
      grid(c.number("range", "Range", { min: 1, placeholder: "Unknown" }), c.number("kills", "Kills a missile", { min: 0, placeholder: 1 })),
      row(c.toggle("indirect", "No line of sight"), c.toggle("partial_cover", "Partial cover")),
      more("Real units, and more",
        grid(
          c.select("attacker", "Attacking unit", unitChoices(units, "powersuit")),
          c.select("target", "Target unit", unitChoices(units, "powersuit")),
          c.select("pod", "Attacking pod", podChoices("Any")),
          c.select("counter_pod", "Counter-missile pod", podChoices("The usual")))));
  }

  draw();
  return form;
}
