// Read the page's data into linked people, and work out their relatives.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("family").textContent);
const NOBODY_LEFT_OUT = { parents: 0, partners: 0, children: 0, siblings: 0, birthParents: 0 };
const people = data.people.map(([id, name, sex, years], place) => (
  { place, id, name: name || id, sex, years, parents: [], children: [], couples: new Map(), leftOut: NOBODY_LEFT_OUT }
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
for (const [place, parents, partners, children, siblings, birthParents] of data.leftOut) {
  people[place].leftOut = { parents, partners, children, siblings, birthParents };
}
const peopleAt = (places) => places.map((place) => people[place]);
// Each set holds siblings through a parent who is not on the page, so full siblings may be in two sets.
const siblingSets = data.siblingSets.map(([kind, places]) => ({ kind, members: peopleAt(places) }));
// Only a page that relates two people has relationships.
const relationships = data.relationships.map(([sentence, places]) => ({ sentence, ancestors: peopleAt(places) }));
const commonAncestors = new Set(relationships.flatMap(({ ancestors }) => ancestors));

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

// Map each partner to the links to the couple's children. As in the view `couples`, partners are a recorded couple, or
// share a child by birth or by adoption. A stepchild comes under the partner who is their parent, and a child with no
// such partner under null.
function familiesOf(person) {
  if (!data.isFamily) return new Map(person.children.length ? [[null, person.children]] : []);
  const others = (link) => link.child.parents.filter(({ parent }) => parent !== person);
  const makesPartners = ({ kind }) => kind === "birth" || kind === "adopted";
  const mates = (link) => others(link).filter(({ kind }) => kind === link.kind).map(({ parent }) => parent);
  const recorded = [...person.couples.keys()].filter((partner) => person.couples.get(partner) !== "parents");
  const inOrder = [...recorded, ...person.children.filter(makesPartners).flatMap(mates), ...person.couples.keys(), null];
  const families = new Map(inOrder.map((partner) => [partner, []]));
  for (const link of person.children) {
    const partners = mates(link).filter((mate) => families.has(mate));
    if (!partners.length) partners.push(others(link).find(({ parent }) => families.has(parent))?.parent ?? null);
    for (const partner of partners) families.get(partner).push(link);
  }
  if (!families.get(null).length) families.delete(null);
  return families;
}

// Map each sibling to their kind, by the rule of the view `siblings`: full, half, unknown, or a kind of link.
const KINDS = ["birth", "adopted", "foster", "step", "other"];
function siblingsOf(person) {
  const shared = new Map(); // for each sibling, a kind's position in KINDS for each parent whom the two share
  function share(sibling, ...kinds) {
    if (!shared.has(sibling)) shared.set(sibling, []);
    shared.get(sibling).push(Math.max(...kinds.map((kind) => KINDS.indexOf(kind))));
  }
  for (const own of person.parents.filter((link) => link.followed)) {
    for (const link of own.parent.children.filter((link) => link.followed)) {
      share(link.child, own.kind, link.kind);
      if (own.role === "both" && link.role === "both") share(link.child, own.kind, link.kind);
    }
  }
  for (const { kind, members } of siblingSets.filter(({ members }) => members.includes(person))) {
    for (const sibling of members) share(sibling, kind);
  }
  shared.delete(person);

  function kindOf(sibling, positions) {
    const byBirth = positions.filter((position) => position === 0).length;
    if (!byBirth) return KINDS[Math.min(...positions)];
    if (byBirth > 1) return "full";
    return hasBothParents(person) && hasBothParents(sibling) ? "half" : "unknown";
  }
  return new Map([...shared].map(([sibling, positions]) => [sibling, kindOf(sibling, positions)]));
}

// Return whether the store records both birth parents, on the page or not. A selfed parent is both.
function hasBothParents(person) {
  const links = person.parents.filter(({ kind, followed }) => followed && kind === "birth");
  return links.some(({ role }) => role === "both") || links.length + person.leftOut.birthParents > 1;
}
