// The side panel, which lists the chosen person's facts and relatives.
const panel = byId("details");

function describe(person) {
  panel.hidden = !person;
  if (!person) return panel.replaceChildren();
  const capital = (word) => word[0].toUpperCase() + word.slice(1);
  const parents = new Map();
  for (const link of person.parents) parents.set(parentWord(link), [...(parents.get(parentWord(link)) ?? []), link.parent]);
  const partners = [...familiesOf(person).keys()].filter(Boolean);
  const broods = person.parents.filter((link) => link.followed).flatMap((link) => link.parent.children);
  const siblings = new Set(broods.filter((link) => link.followed && link.child !== person).map((link) => link.child));
  const count = (direction) => (reach(person, direction).size - 1).toLocaleString("en");
  const ofAFamily = () => [
    ["Sex", { M: "male", F: "female" }[person.sex] ?? ""],
    ["Years", person.years],
    ...[...parents].map(([word, its]) => [capital(word), some(its, (parent) => personButton(parent))]),
    ["Partners", some(partners, (partner) => personButton(partner, partnerWord(person, partner).replace("partner", "")))],
    ["Children", some(person.children, (link) => personButton(link.child, childWord(link)))],
    ["Siblings", some([...siblings], (sibling) => personButton(sibling, siblingWord(person, sibling)))],
    ["On this page", `ancestors: ${count("parents")}, descendants: ${count("children")}`],
  ];
  const ofAHierarchy = () => [
    ["Above", some(person.parents, (link) => personButton(link.parent))],
    ["Below", some(person.children, (link) => personButton(link.child))],
    ["On this page", `${count("parents")} above, ${count("children")} below`],
  ];
  const facts = [
    ["Id", person.id],
    ...(data.isFamily ? ofAFamily() : ofAHierarchy()),
    ["Not on it", person.more && `more ${person.more}`],
  ];
  const rows = facts.filter(([, value]) => value.length).flatMap(([label, value]) => [element("dt", label), element("dd", value)]);
  panel.replaceChildren(
    element("button", "Close", { onclick: closePanel }),
    element("h2", person.name, { tabIndex: -1 }),
    element("dl", rows),
  );
  panel.scrollTop = 0;
}
