// Shows events with their working, each line linked to the rules behind it.

import { api } from "./api.js";
import { dialog, h } from "./dom.js";

async function explain(rule, rules) {
  const { summaries } = await api("rules", { rules });
  const text = summaries.mmcams[rule] ?? summaries.powersuit[rule];
  dialog(`Rule ${rule}`, h("p", {}, text));
}

/** Gather a game's steps so that a command stays together with the answers to its questions. */
export function passages(steps) {
  const found = [];
  for (const { step, command, events } of steps) {
    const before = ["roll", "defend"].includes(command.verb) ? found.pop()?.events : null;
    found.push({ step, events: [...(before ?? []), ...events] });
  }
  return found;
}

/** What a waiting command has done, down to the line that a roll has cut off. */
export function soFar(events, question, rules) {
  const lines = [...logLines(events, rules), question.so_far && h("p", { class: "log-unfinished" }, question.so_far.replace(/:$/, ": …"))];
  return lines.some(Boolean) && h("div", { class: "so-far", tabindex: 0, role: "group", "aria-label": "So far" }, h("div", {}, lines));
}

export function logLines(events, rules) {
  const lines = [];
  for (const event of events) {
    if (event.place === "same line" && lines.length) lines.at(-1).push(event);
    else lines.push([event]);
  }
  const link = (rule) =>
    h("a", {
      class: "rule", href: `#/rules/${rule}`, "aria-label": `Rule ${rule}`,
      onclick(event) {
        event.preventDefault();
        explain(rule, rules);
      },
    }, rule);
  const tone = ({ event }) => (/destroyed|exploded|put out|lost$|won|critical hit/.test(event) && !/^(armour|structure)/.test(event) ? "grave"
    : /^(located|struck|mines laid|salvo hit)$/.test(event) ? "landed" : event === "undone" ? "undone" : null);
  return lines.map((line) =>
    h("p", { class: `log-${line[0].place.replace(" ", "-")}` },
      line.map((event) => [h("span", { class: tone(event) }, event.text), " "]),
      [...new Set(line.map((event) => event.rule).filter(Boolean))].map(link)));
}
