// The words for relatives. A hierarchy, such as an org chart, has no words of kinship.
const KIND_WORDS = { birth: "", adopted: "adoptive ", foster: "foster ", step: "step ", other: "non-birth " };
const COMMON_ANCESTOR = data.isFamily ? "common ancestor" : "where the lines meet";

const childWord = ({ kind, role }) => (kind !== "birth" ? `${kind} child` : role === "both" ? "selfed" : "");

// The recorded sex comes before the role, because in GEDCOM one of two mothers has the role father.
function parentWord({ parent, kind, role }) {
  if (!data.isFamily) return "";
  const { father, mother } = data.roles;
  const word = { M: father, F: mother }[parent.sex] ?? { father, mother, both: `${father} and ${mother}` }[role] ?? "parent";
  return KIND_WORDS[kind] + word;
}

function partnerWord(person, partner) {
  const kind = person.couples.get(partner);
  if (kind !== "married" && kind !== "divorced") return "partner";
  return (kind === "divorced" ? "former " : "") + ({ M: "husband", F: "wife" }[partner.sex] ?? "spouse");
}

function siblingWord(sibling, kind) {
  const word = { M: "brother", F: "sister" }[sibling.sex] ?? "sibling";
  return kind === "unknown" ? `${word} (other parent unknown)` : (KIND_WORDS[kind] ?? `${kind} `) + word;
}

// Return words such as "1 parent" or "7 more children". `relatives` is parents, partners, children or siblings.
function countInWords(count, relatives, isMore) {
  const singular = { parents: "parent", partners: "partner", children: "child", siblings: "sibling" }[relatives];
  const side = relatives === "parents" ? "above" : "below";
  const noun = !data.isFamily ? side : count === 1 ? singular : relatives;
  return `${count.toLocaleString("en")} ${isMore ? "more " : ""}${noun}`;
}
