// Adding files to the server's library, and searching its units.

import { act, api, latest } from "./api.js";
import { button, controls, fill, h, hint, plural, problem } from "./dom.js";

const MOST_UPLOAD = 64 * 2 ** 20;
const MOST_SHOWN = 30;

export function dropZone(added) {
  const outcome = h("div", { "aria-live": "polite" });

  async function upload(files) {
    const results = [];
    for (const file of files) {
      fill(outcome, hint(`Reading ${file.name}…`));
      if (file.size > MOST_UPLOAD) results.push({ error: `${file.name} is over 64 MB, the most that Salvo takes.` });
      else results.push(...(await act(`files?name=${encodeURIComponent(file.name)}`, file)).files);
    }
    const errors = results.filter((result) => result.error);
    const kinds = { units: "unit", maps: "map", scenarios: "scenario", rules: "rules file" };
    const counts = Object.entries(kinds).map(([shelf, noun]) => [results.filter((result) => result.shelf === shelf).length, noun]);
    const skipped = results.filter((result) => result.shelf === "skipped").length;
    fill(outcome,
      hint(`Added ${counts.filter(([number]) => number).map((pair) => plural(...pair)).join(", ") || "nothing"}.`,
        skipped > 0 && ` Passed over ${plural(skipped, "file")} of other kinds.`,
        results.some((result) => result.shelf === "rules") && " Choose “Use a rules file”, under Play or Lab, to put one in force."),
      errors.slice(0, 5).map((result) => problem(result.error)),
      errors.length > 5 && hint(`${errors.length - 5} more couldn't be read.`));
    added();
  }

  const zone = h("label", {
    class: "drop",
    ondragover: (event) => event.preventDefault(),
    ondrop(event) {
      event.preventDefault();
      upload([...event.dataTransfer.files]);
    },
  }, h("b", {}, "Drop files here, or choose them"), h("span", {}, ".mtf mechs, .board maps, zip archives, and TOML"),
  h("input", { type: "file", multiple: true, class: "unseen", accept: ".mtf,.board,.zip,.toml", onchange: (event) => upload([...event.target.files]) }));
  return [zone, outcome];
}

/** `actions(unit)` gives a list of [label, onclick] for each unit found. */
export function unitSearch(ruleSet, actions) {
  const wanted = {};
  const list = h("ul", { class: "found" });
  const refresh = latest(async () => {
    const query = new URLSearchParams({ search: wanted.search ?? "", rule_set: ruleSet(), most: MOST_SHOWN });
    const { units, total } = await api(`units?${query}`);
    fill(list,
      units.map((unit) => h("li", {}, h("span", {}, h("b", {}, unit.name), h("small", {}, unit.about)),
        actions(unit).map(([label, onclick]) => button(label, onclick, { "aria-label": `${label}: ${unit.name}` })))),
      total > units.length && h("li", {}, hint(`${(total - units.length).toLocaleString("en")} more. Narrow the search.`)),
      !total && h("li", {}, hint("No unit matches.")));
  });
  refresh();
  const box = controls(wanted, refresh).text("search", "Search units", { type: "search", placeholder: "A name, or a launcher like LRM-20" });
  return { element: h("div", {}, box, list), refresh };
}
