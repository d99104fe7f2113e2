// The frame around every page: navigation, the house rules in force, and inviting other devices.

import { Refusal, address, api, flatten, houseRules, remember } from "./api.js";
import { attackPage } from "./attack.js";
import { button, card, dialog, fill, h, hint, problem, s, toast } from "./dom.js";
import { gamePage } from "./game.js";
import { labPage } from "./lab.js";
import { printPage, rulesPage } from "./print.js";
import { setupPage } from "./setup.js";
import { unitsPage } from "./units.js";

const PAGES = {
  attack: ["Attack", attackPage],
  play: ["Play", setupPage],
  units: ["Units", unitsPage],
  lab: ["Lab", labPage],
  rules: ["Rules", rulesPage],
  game: ["Game", gamePage, "play"],
  print: ["Print", printPage, "units"],
};

let leaving = new AbortController();

function route() {
  const [name, ...rest] = location.hash.slice(2).split("?")[0].split("/");
  return Object.hasOwn(PAGES, name) ? [name, new URLSearchParams(`name=${rest.join("/")}`).get("name")] : ["attack", ""];
}

function drawFrame() {
  const [name] = route();
  const current = PAGES[name][2] ?? name;
  const tabs = Object.entries(PAGES).filter(([, page]) => !page[2]);
  fill(document.querySelector("nav"), tabs.map(([key, [label]]) =>
    h("a", { href: address(key), "aria-current": key === current && "page" }, label)));
  const banner = document.querySelector("#house-rules");
  const changes = flatten(houseRules());
  const reset = () => {
    remember("rules", {});
    show();
  };
  banner.hidden = !changes.length || name === "game";
  fill(banner, h("b", {}, "House rules: "), changes.join(", "), " ", button("Reset", reset, { class: "quiet" }));
}

async function show() {
  leaving.abort();
  leaving = new AbortController();
  const [name, argument] = route();
  const page = h("div", { class: `page page-${name}` });
  document.title = `${name === "game" ? argument : PAGES[name][0]} · Salvo`;
  document.querySelector("main").replaceChildren(page);
  drawFrame();
  try {
    await PAGES[name][1](page, argument, leaving.signal);
  } catch (error) {
    fill(page, card("This can't be shown", problem(error.message), h("a", { href: `#/${PAGES[name][2] ?? name}` }, "Start afresh")));
  }
}

async function offerInvitation() {
  const { link, qr } = await api("table");
  if (!link) return;
  const dots = qr.flatMap((bits, y) => bits.map((bit, x) => (bit ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const code = () =>
    s("svg", { class: "qr", viewBox: `-4 -4 ${qr.length + 8} ${qr.length + 8}`, role: "img", "aria-label": "QR code" },
      s("path", { d: dots }));
  const invite = document.querySelector("#invite");
  invite.hidden = false;
  invite.onclick = () =>
    dialog("Join this table", [code(), h("p", { class: "link" }, link), hint("Anyone on this network with the link can play.")]);
}

function tellOfRefusal(event) {
  const error = event.reason ?? event.error;
  if (!(error instanceof Refusal)) return;
  event.preventDefault();
  toast(error.message);
}

addEventListener("hashchange", () => {
  scrollTo(0, 0);
  show();
});
addEventListener("ruleschange", drawFrame);
addEventListener("unhandledrejection", tellOfRefusal);
addEventListener("error", tellOfRefusal);
show();
offerInvitation();
