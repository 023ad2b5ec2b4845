// The side panel, which lists the chosen person's facts and relatives. While nobody is chosen, a page that relates two
// people lists their relationships there.
const panel = byId("details");

function describe(person) {
  panel.hidden = !person && !relationships.length;
  if (panel.hidden) return panel.replaceChildren();
  panel.replaceChildren(...(person ? personDetails(person) : relationshipList()));
  panel.scrollTop = 0;
  addScrollHints(panel, (direction) => (direction > 0 ? "more" : ""));
}

function relationshipList() {
  const item = ({ sentence, ancestors }) => {
    const label = COMMON_ANCESTOR + (data.isFamily && ancestors.length > 1 ? "s" : "");
    const through = ancestors.length ? [element("small", `${capital(label)}: `), ...some(ancestors, (one) => personButton(one))] : [];
    return element("li", [element("p", sentence), ...through]);
  };
  return [element("ul", relationships.map(item))];
}

function personDetails(person) {
  const facts = [["Id", person.id], ...(data.isFamily ? familyFacts(person) : hierarchyFacts(person))];
  const rows = facts.filter(([, value]) => value.length).flatMap(([label, value]) => [element("dt", label), element("dd", value)]);
  return [element("button", "Close", { onclick: closePanel }), element("h2", person.name, { tabIndex: -1 }), element("dl", rows)];
}

const capital = (word) => word[0].toUpperCase() + word.slice(1);
const countOnPage = (person, direction) => (reach(person, direction).size - 1).toLocaleString("en");
// List the relatives who are on the page, and then count those who are not.
const listed = (person, relatives, items, show) => [...some(items, show), ...leftOutNote(person, relatives, items.length)];

function familyFacts(person) {
  const parents = new Map();
  for (const link of person.parents) parents.set(parentWord(link), [...(parents.get(parentWord(link)) ?? []), link.parent]);
  const partners = [...familiesOf(person).keys()].filter(Boolean);
  const partnerButton = (partner) => personButton(partner, partnerWord(person, partner).replace("partner", ""));
  const siblingButton = ([sibling, kind]) => personButton(sibling, siblingWord(sibling, kind));
  return [
    ["Sex", { M: "male", F: "female" }[person.sex] ?? ""],
    ["Years", person.years],
    ...[...parents].map(([word, its]) => [capital(word), some(its, (parent) => personButton(parent))]),
    ["Parents", leftOutNote(person, "parents", person.parents.length)],
    ["Partners", listed(person, "partners", partners, partnerButton)],
    ["Children", listed(person, "children", person.children, (link) => personButton(link.child, childWord(link)))],
    ["Siblings", listed(person, "siblings", [...siblingsOf(person)], siblingButton)],
    ["On this page", `ancestors: ${countOnPage(person, "parents")}, descendants: ${countOnPage(person, "children")}`],
  ];
}

function hierarchyFacts(person) {
  return [
    ["Above", listed(person, "parents", person.parents, (link) => personButton(link.parent))],
    ["Below", listed(person, "children", person.children, (link) => personButton(link.child))],
    ["On this page", `${countOnPage(person, "parents")} above, ${countOnPage(person, "children")} below`],
  ];
}
