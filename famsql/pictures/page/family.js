// Read the page's data into linked people, and define the helpers that the other scripts use to describe and show them.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("family").textContent);
const people = data.people.map(([id, name, sex, years, more], place) => (
  { place, id, name: name || id, sex, years, more, parents: [], children: [], couples: new Map() }
));
for (const [child, parent, kind, role, followed] of data.links) {
  const link = { child: people[child], parent: people[parent], kind, role, followed };
  link.child.parents.push(link);
  link.parent.children.push(link);
}
for (const [one, other, kind] of data.couples) {
  people[one].couples.set(people[other], kind);
  people[other].couples.set(people[one], kind);
}

// Return the person and all their ancestors ("parents") or descendants ("children"), through followed links only.
function reach(person, direction) {
  const found = new Set([person]);
  for (const next of found) {
    for (const link of next[direction]) if (link.followed) found.add(direction === "parents" ? link.parent : link.child);
  }
  return found;
}

// Score how much family a person has. It picks the first person to show, and breaks ties in a search.
const prominence = (person) =>
  (person.parents.length && person.children.length ? 100 : 0) + person.parents.length + Math.min(person.children.length, 10);

// Map each partner to the links to the couple's children. A stepchild comes under the partner who is their parent,
// and a child with no such partner under null.
function familiesOf(person) {
  if (!data.isFamily) return new Map(person.children.length ? [[null, person.children]] : []);
  const others = (link) => link.child.parents.filter(({ parent }) => parent !== person);
  const mates = (link) => others(link).filter(({ kind }) => kind === link.kind).map(({ parent }) => parent);
  const families = new Map([...person.couples.keys(), ...person.children.flatMap(mates), null].map((one) => [one, []]));
  for (const link of person.children) {
    const partners = mates(link).length ? mates(link) : [others(link).find(({ parent }) => families.has(parent))?.parent];
    for (const partner of partners) families.get(partner ?? null).push(link);
  }
  if (!families.get(null).length) families.delete(null);
  return families;
}

const childWord = ({ kind, role }) => (kind !== "birth" ? `${kind} child` : role === "both" ? "selfed" : "");
function siblingWord(person, sibling) {
  const [ours, theirs] = [person, sibling].map((one) => one.parents.filter(({ kind }) => kind === "birth"));
  const shared = ours.filter(({ parent }) => theirs.some((link) => link.parent === parent)).length;
  return !shared ? "not by birth" : shared === 1 && ours.length > 1 && theirs.length > 1 ? "half" : "";
}

const KIND_WORDS = { birth: "", adopted: "adoptive ", foster: "foster ", step: "step ", other: "non-birth " };
function parentWord({ parent, kind, role }) {
  if (!data.isFamily) return "";
  const { father, mother } = data.roles;
  const word = { father, mother, both: `${father} and ${mother}` }[role] ?? { M: father, F: mother }[parent.sex] ?? "parent";
  return KIND_WORDS[kind] + word;
}
function partnerWord(person, partner) {
  const kind = person.couples.get(partner);
  if (kind !== "married" && kind !== "divorced") return "partner";
  return (kind === "divorced" ? "former " : "") + ({ M: "husband", F: "wife" }[partner.sex] ?? "spouse");
}

// Create an element. Users' text enters the page's content only through here, and always as text, never as HTML.
function element(tag, content = [], properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const part of [content].flat()) made.append(part);
  return made;
}
function personButton(person, remark = "") {
  const symbol = element("i", [], { className: (data.isFamily && person.sex) || "U" });
  const name = person.name.split(/(?<=_)/).flatMap((part, place) => (place ? [element("wbr"), part] : part));
  const small = [remark, remark && person.years && ", ", element("span", person.years)];
  return element("button", [symbol, ...name, " ", element("small", small)], { person, onclick: () => choose(person) });
}

// `some` renders the first items of a long list, with a button that shows the next batch.
const AT_ONCE = 50;
function some(items, show) {
  const shown = items.slice(0, AT_ONCE).map(show);
  if (items.length <= AT_ONCE) return shown;
  const more = element("button", `${(items.length - AT_ONCE).toLocaleString("en")} more`, { className: "more" });
  more.onclick = (event) => {
    const next = some(items.slice(AT_ONCE), show);
    event.stopPropagation();
    more.replaceWith(...next);
    (next[0].querySelector("button") ?? next[0]).focus();
  };
  return [...shown, more];
}
