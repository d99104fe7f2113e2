// Builds elements and form controls. Text only ever becomes text nodes, so a name can't be markup.

const SVG = "http://www.w3.org/2000/svg";

function build(element, attributes, children) {
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const h = (tag, attributes, ...children) =>
  build(document.createElement(tag), attributes, children);
export const s = (tag, attributes, ...children) =>
  build(document.createElementNS(SVG, tag), attributes, children);

const CONTROLS = "button, input, select, summary, a, [tabindex]";
const identity = (control) =>
  control.getAttribute("aria-label") ?? control.closest("label")?.firstChild.textContent ?? control.textContent;

/** Replace what is in a container, keeping the keyboard's place and any open sections. */
export function fill(container, ...children) {
  const focused = container.contains(document.activeElement) && identity(document.activeElement);
  const open = [...container.querySelectorAll("details[open] > summary")].map((x) => x.textContent);
  container.replaceChildren(...nodes(children));
  for (const summary of container.querySelectorAll("details > summary")) {
    if (open.includes(summary.textContent)) summary.parentElement.open = true;
  }
  if (focused) {
    const controls = [...container.querySelectorAll(CONTROLS)].filter((x) => !x.disabled);
    (controls.find((x) => identity(x) === focused) ?? controls[0])?.focus({ preventScroll: true });
  }
}

export const button = (label, onclick, attributes) =>
  h("button", { type: "button", onclick, ...attributes }, label);
export const card = (title, ...children) =>
  h("section", { class: "card" }, title && h("h2", {}, title), children);
export const row = (...children) => h("div", { class: "row" }, children);
export const more = (title, ...children) => h("details", {}, h("summary", {}, title), children);
export const hint = (...text) => h("p", { class: "hint" }, text);
export const problem = (text) => h("p", { class: "problem", role: "status" }, text);
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

export function table(heads, rows, attributes) {
  const cells = ([first, ...rest]) => [h("th", { scope: "row" }, first), rest.map((x) => h("td", {}, x))];
  const head = heads && h("thead", {}, h("tr", {}, heads.map((x) => h(x ? "th" : "td", {}, x))));
  const body = h("tbody", {}, rows.map((cellsOf) => h("tr", {}, cells(cellsOf))));
  return h("div", { class: "scroller" }, h("table", attributes, head, body));
}

/** Controls that read and write the keys of one object. A blank or unticked one removes its key. */
export function controls(state, changed = () => {}) {
  const put = (key, value) => {
    if (value === "" || value === false) delete state[key];
    else state[key] = value;
    changed(key);
  };
  const input = (key, read, attributes) =>
    h("input", { value: state[key], oninput: (event) => put(key, read(event.target)), ...attributes });
  const whole = (box) => (box.value === "" ? "" : Number(box.value));
  return {
    text: (key, label, attributes) => field(label, input(key, (box) => box.value, attributes)),
    number: (key, label, attributes) => field(label, input(key, whole, { type: "number", ...attributes })),
    toggle: (key, label) =>
      h("label", { class: "toggle" },
        input(key, (box) => box.checked, { type: "checkbox", checked: !!state[key], "aria-label": label }),
        label),
    select(key, label, choices) {
      const options = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
      const onchange = (event) => put(key, options[event.target.selectedIndex][0]);
      const list = options.map(([value, text]) => h("option", { selected: value === state[key] }, text));
      return field(label, h("select", { onchange, "aria-label": label }, list));
    },
    stepper(key, label, min, max) {
      const box = input(key, whole, { type: "number", min, max, "aria-label": label });
      const step = (by) => () => {
        box.value = Math.min(max, Math.max(min, Number(box.value) + by));
        put(key, Number(box.value));
      };
      return h("div", { class: "field" }, h("span", {}, label),
        h("div", { class: "stepper" },
          button("−", step(-1), { "aria-label": `Lower ${label}` }), box,
          button("+", step(1), { "aria-label": `Raise ${label}` })));
    },
  };
}

export function choices(label, options, chosen, choose) {
  const buttons = options.map(([value, text, disabled]) =>
    button(text, () => choose(value), { "aria-pressed": String(value === chosen), disabled }));
  return h("div", { class: "choices", role: "group", "aria-label": label }, buttons);
}

/** Show a modal form. It closes once `submit` has returned something truthy. */
export function dialog(title, body, action, submit) {
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      if (await submit()) box.close();
    } catch (error) {
      fill(trouble, problem(error.message));
    }
  };
  const trouble = h("div");
  const actions = row(action && h("button", { class: "primary" }, action), button("Close", () => box.close()));
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() },
    h("form", { onsubmit }, h("h2", {}, title), body, trouble, actions));
  document.body.append(box);
  box.showModal();
  box.querySelector("input")?.select();
}

let toastTimer;
export function toast(text) {
  const box = document.querySelector("#toast");
  box.textContent = text;
  box.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), 8000);
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

export const fixed = (value) => (value == null ? "–" : value.toFixed(2));
export const signed = (value) => (value < 0 ? `−${-value}` : `+${value}`);
export const plural = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export function percent(chance) {
  if (chance === 0 || chance === 1) return `${chance * 100}%`;
  return chance < 0.0005 ? "<0.1%" : chance >= 0.9995 ? ">99.9%" : `${(chance * 100).toFixed(1)}%`;
}
