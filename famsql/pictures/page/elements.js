// Build the elements that the views, the panel and the search results share.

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

// Return a note such as "7 more children, not on this page", in an array that is empty if nobody is left out.
// `relatives` is parents, partners, children or siblings, and `shown` is how many of those the page does have.
function leftOutNote(person, relatives, shown) {
  const count = person.leftOut[relatives];
  return count ? [element("p", `${countInWords(count, relatives, shown > 0)}, not on this page`, { className: "left-out" })] : [];
}
