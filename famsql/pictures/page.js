"use strict";
const byId = (id) => document.getElementById(id);
const { people, joins, marked } = JSON.parse(byId("family").textContent);
const [stage, search, matches, details] = ["stage", "search", "matches", "details"].map(byId);
const svg = stage.querySelector("svg");

// Names only ever enter the page through here, as text.
function element(tag, content, onclick) {
  const made = document.createElement(tag);
  made.append(...[content].flat());
  made.onclick = onclick;
  return made;
}

// The view: the chart's point at the middle of the stage, and pixels for each of its units.
const { width, height } = svg.viewBox.baseVal;
const view = {};
const fitted = () => Math.min(stage.clientWidth / width, stage.clientHeight / height, 2);
function look(x = view.x, y = view.y, scale = view.scale) {
  Object.assign(view, { x, y, scale: Math.min(Math.max(scale, fitted() / 2), 8) });
  const [w, h] = [stage.clientWidth / view.scale, stage.clientHeight / view.scale];
  svg.setAttribute("viewBox", `${x - w / 2} ${y - h / 2} ${w} ${h}`);
}
const fit = () => look(width / 2, height / 2, fitted());
const pan = (dx, dy) => look(view.x - dx / view.scale, view.y - dy / view.scale);
function offset(x, y) {
  const box = stage.getBoundingClientRect();
  return [x - box.left - box.width / 2, y - box.top - box.height / 2];
}
function zoom(factor, [dx, dy] = [0, 0]) {
  pan(-dx, -dy);
  look(view.x, view.y, view.scale * factor);
  pan(dx, dy);
}
function centre(node) {
  const box = byId(node).getBoundingClientRect();
  const [dx, dy] = offset(box.left + box.width / 2, box.top + box.height / 2);
  pan(-dx, -dy);
  look(view.x, view.y, Math.max(view.scale, 1.2));
  pan(0, -stage.clientHeight / 6); // clear of the details
}

for (const person of Object.values(people)) Object.assign(person, { parents: [], children: [] });
for (const { parents, kind, children } of joins) {
  for (const parent of parents) {
    for (const child of children) {
      people[child].parents.push([parent, kind]);
      people[parent].children.push([child, kind]);
    }
  }
}
function reach(node, direction) {
  const found = new Set([node]);
  for (const next of found) for (const [other] of people[next][direction]) found.add(other);
  return found;
}

function select(node) {
  const [up, down] = ["parents", "children"].map((direction) => (node ? reach(node, direction) : new Set()));
  function light(id, isUp, isDown) {
    const state = !node ? "" : id === node ? "chosen" : isUp ? "up" : isDown ? "down" : "dim";
    for (const name of ["chosen", "up", "down", "dim"]) byId(id).classList.toggle(name, name === state);
  }
  for (const id in people) light(id, up.has(id), down.has(id));
  joins.forEach(({ parents, children }, number) => {
    const [isUp, isDown] = [children.some((child) => up.has(child)), parents.some((parent) => down.has(parent))];
    light(`j${number}`, isUp, isDown);
    for (const parent of parents) light(`${parent}_j${number}`, isUp, down.has(parent));
    for (const child of children) light(`j${number}_${child}`, up.has(child), isDown);
  });
  details.hidden = !node;
  if (node) describe(people[node], up.size - 1, down.size - 1);
}
function visit(node) {
  matches.replaceChildren();
  select(node);
  centre(node);
  byId(node).focus({ preventScroll: true });
}
function describe(person, ancestors, descendants) {
  const links = (steps) =>
    steps.map(([node, kind]) => element("button", people[node].name + (kind === "birth" ? "" : ` (${kind})`), () => visit(node)));
  const facts = {
    Id: person.id,
    Sex: person.sex,
    Years: person.years,
    Parents: links(person.parents),
    Children: links(person.children),
    "In this chart": `ancestors: ${ancestors}, descendants: ${descendants}`,
  };
  const rows = Object.entries(facts).filter(([, value]) => value.length);
  details.replaceChildren(
    element("button", "Close", () => select(null)),
    element("h2", person.name),
    element("dl", rows.flatMap(([label, value]) => [element("dt", label), element("dd", value)])),
  );
}

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
search.oninput = () => {
  const words = folded(search.value).split(/\s+/).filter(Boolean);
  const fits = ({ name, id }) => words.length && words.every((word) => folded(`${name} ${id}`).includes(word));
  const found = Object.keys(people).filter((node) => fits(people[node]));
  const choices = found.slice(0, 8).map((node) => element("button", `${people[node].name} ${people[node].years}`, () => visit(node)));
  if (found.length > 8) choices.push(element("p", `and ${found.length - 8} more`));
  matches.replaceChildren(...(words.length && !found.length ? [element("p", "Nobody in this chart")] : choices));
};
search.onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  matches.querySelector("button")?.click();
};

const pointers = new Map();
let dragged = 0;
stage.onpointerdown = (event) => {
  pointers.set(event.pointerId, event);
  dragged = 0;
};
onpointerup = onpointercancel = (event) => pointers.delete(event.pointerId);
onpointermove = (event) => {
  const before = pointers.get(event.pointerId);
  if (!before) return;
  pointers.set(event.pointerId, event);
  const gap = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  const other = [...pointers.values()].find((pointer) => pointer !== event);
  dragged += gap(event, before);
  if (other) zoom((gap(event, other) || 1) / (gap(before, other) || 1), offset(other.clientX, other.clientY));
  else pan(event.clientX - before.clientX, event.clientY - before.clientY);
};
stage.onwheel = (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), offset(event.clientX, event.clientY));
};
const personAt = (event) => event.target.closest("[role=button]")?.id;
stage.onclick = (event) => dragged < 6 && select(personAt(event));
stage.addEventListener("keyup", (event) => event.key === "Tab" && personAt(event) && centre(personAt(event)));
stage.onkeydown = (event) => {
  const choose = () => select(personAt(event));
  const action = {
    ArrowLeft: () => pan(60, 0), ArrowRight: () => pan(-60, 0), ArrowUp: () => pan(0, 60), ArrowDown: () => pan(0, -60),
    "+": () => zoom(1.3), "=": () => zoom(1.3), "-": () => zoom(1 / 1.3), 0: fit, "/": () => search.focus(),
    Enter: choose, " ": choose,
  }[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};
onkeydown = (event) => {
  if (event.key !== "Escape") return;
  matches.replaceChildren();
  select(null);
};
byId("in").onclick = () => zoom(1.3);
byId("out").onclick = () => zoom(1 / 1.3);
byId("fit").onclick = fit;
onresize = () => look();

for (const [node, { name, years }] of Object.entries(people)) {
  const attributes = { tabindex: 0, role: "button", "aria-label": `${name} ${years}`.trim() };
  for (const attribute in attributes) byId(node).setAttribute(attribute, attributes[attribute]);
}
fit();
if (view.scale < 0.5 && marked.length) centre(marked[0]);
