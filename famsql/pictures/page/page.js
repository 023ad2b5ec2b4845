// Choosing someone, which the address remembers, and the keys.
const first = people[data.marked[0]] ?? people.reduce((best, one) => (prominence(one) > prominence(best) ? one : best), people[0]);
const addresses = new Map(people.map((person) => [`#${encodeURIComponent(person.id)}`, person]));
let shown, centred = first;

function show(view) {
  shown = view;
  for (const one of [near, overview]) if (one) one.view.hidden = one !== view;
  document.body.classList.toggle("in-overview", view === overview);
  Object.assign(byId("switch"), { hidden: !overview, textContent: view === near ? "Overview" : "Near family" });
  view.show(centred);
}

// The overview stays while all of it can be read. That for two people is also what the page opens with.
function followAddress() {
  const person = addresses.get(location.hash);
  centred = person ?? first;
  matches.replaceChildren();
  describe(person);
  overview?.light(person);
  const isWanted = person ? shown !== near && overview?.isLegible() : overview?.isLegible() || data.marked.length > 1;
  show(overview && isWanted ? overview : near);
  panel.querySelector("h2")?.focus({ preventScroll: true });
}
function choose(person) {
  const address = `#${encodeURIComponent(person.id)}`;
  if (location.hash !== address) history.pushState(null, "", address);
  followAddress();
}
function closePanel() {
  describe(null);
  overview?.light(null);
  show(shown);
  byId("stage").focus();
}

const KEYS = {
  ArrowLeft: () => shown.step(-1, 0), ArrowRight: () => shown.step(1, 0),
  ArrowUp: () => shown.step(0, -1), ArrowDown: () => shown.step(0, 1),
  "+": () => shown.zoom(1.3), "=": () => shown.zoom(1.3), "-": () => shown.zoom(1 / 1.3), 0: () => shown.fit(),
  "/": () => { search.focus(); search.select(); },
  Escape: () => {
    if (!matches.firstChild && document.activeElement !== search) return closePanel();
    matches.replaceChildren();
    byId("stage").focus();
  },
};
onkeydown = (event) => {
  const isTyping = event.target === search && event.key !== "Escape";
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (isTyping || isShortcut || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key]();
};
for (const [button, key] of [["in", "+"], ["out", "-"], ["fit", 0]]) byId(button).onclick = KEYS[key];
byId("switch").onclick = () => show(shown === near ? overview : near);
onresize = () => shown.show(centred);
onpopstate = followAddress;
followAddress();
