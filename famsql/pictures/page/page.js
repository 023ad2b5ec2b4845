// Start the page: keep the chosen person in the URL's fragment, switch between the two views, and handle the keyboard.
const first = people[data.marked[0]] ?? people.reduce((best, one) => (prominence(one) > prominence(best) ? one : best), people[0]);
const byTheirIds = new Map(people.map((person) => [person.id, person]));
const title = document.title;
const phone = matchMedia("(max-width: 700px)");
let shown, centred = first;
const isListingRelationships = () => Boolean(panel.querySelector("ul"));

// Show a view, and record it in the browser's history, so that Back returns to it.
function show(view) {
  shown = view;
  const isOverview = view === overview;
  if (history.state?.isOverview !== isOverview) history.replaceState({ isOverview }, "");
  for (const one of [near, overview]) if (one) one.view.hidden = one !== view;
  document.body.classList.toggle("in-overview", isOverview);
  Object.assign(byId("switch"), { hidden: !overview, textContent: view === near ? "Overview" : data.isFamily ? "Near family" : "Close view" });
  view.show(isOverview && isListingRelationships() ? null : centred);
}

// Return the person whom the URL names. A browser escapes only some of what is typed there, so decoding may fail.
function addressed() {
  const text = location.hash.slice(1);
  try {
    return byTheirIds.get(decodeURIComponent(text));
  } catch {
    return byTheirIds.get(text);
  }
}

// Return the view for the current entry of the history: the one that it had, if the user has come back to it. The page
// opens with the overview if that is legible, or relates two people. On a phone, a choice switches to the near family,
// since the overview has no room beside the panel.
function viewFor(person) {
  if (!overview) return near;
  if (history.state) return history.state.isOverview ? overview : near;
  if (person && phone.matches) return near;
  return shown ?? (overview.isLegible() || relationships.length ? overview : near);
}

// Show the person whom the URL names.
function followAddress() {
  const person = addressed();
  const view = viewFor(person);
  centred = person ?? first;
  document.title = person ? `${person.name} – ${title}` : title;
  matches.replaceChildren(...(location.hash && !person ? [element("p", "The address names nobody on this page")] : []));
  describe(person);
  overview?.light(person);
  show(view);
  panel.querySelector("h2")?.focus({ preventScroll: true });
}
function choose(person) {
  const leavesOverview = phone.matches && shown === overview;
  if (addressed() !== person || leavesOverview) history.pushState(null, "", `#${encodeURIComponent(person.id)}`);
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
let width = innerWidth; // a phone's keyboard changes only the height
onresize = () => {
  if (shown === overview || width !== innerWidth) show(shown);
  width = innerWidth;
};
// The first click of a double-click may redraw the page. The second must not reach whatever has come under the pointer.
let firstTarget;
function ignoreSecondClick(event) {
  if (event.detail <= 1) firstTarget = event.target;
  if (event.target === firstTarget) return;
  event.preventDefault();
  event.stopPropagation();
}
for (const type of ["mousedown", "click"]) addEventListener(type, ignoreSecondClick, { capture: true });

byId("common-key").hidden = !commonAncestors.size;
byId("more-key").hidden = !overview?.view.textContent.includes("(+ more)");
onpopstate = followAddress;
followAddress();
