// The "near family" view: one person with their ancestors above, and their partners and children below.
// It is made of HTML that wraps, so it fits any screen.
const near = (() => {
  const view = byId("near");
  const [MOST_GENERATIONS, NARROWEST_CARD] = [3, 92];
  let centre, scale = 1;

  const stem = () => element("div", [], { className: "stem" });
  function card(person, remark, link) {
    const button = personButton(person, remark);
    button.classList.toggle("not-by-birth", Boolean(link) && link.kind !== "birth");
    return button;
  }
  const isPlain = (link) => link.child !== centre && !childWord(link);
  const parentCard = (link) => card(link.parent, isPlain(link) ? "" : parentWord(link), link);

  // Return the elements for a person's ancestors, for as many generations as fit legibly in the width.
  function above(person, width, generation) {
    const links = person.parents;
    if (!links.length || generation > MOST_GENERATIONS) return [];
    if (width / links.length < NARROWEST_CARD * scale) {
      return generation > 1 ? [] : [element("div", some(links, parentCard), { className: "cards" }), stem()];
    }
    const branch = (link) => {
      const elders = link.followed ? above(link.parent, width / links.length, generation + 1) : [];
      const className = width / links.length < 1.4 * NARROWEST_CARD * scale ? "branch narrow" : "branch";
      return element("div", [...elders, parentCard(link)], { className });
    };
    return [element("div", links.map(branch), { className: "parents" }), stem()];
  }

  function below(person) {
    const family = ([partner, links]) => {
      const childCard = (link) => card(link.child, childWord(link), link);
      const parts = partner ? [card(partner, partnerWord(person, partner))] : [];
      if (partner && links.length) parts.push(stem());
      parts.push(element("div", some(links, childCard), { className: "cards" }));
      return element("div", parts, { className: "family" });
    };
    const families = [...familiesOf(person)];
    return families.length ? [stem(), element("div", some(families, family), { className: "families" })] : [];
  }

  function show(person = centre) {
    centre = person;
    if (!person) return view.replaceChildren("There is nobody in this pedigree.");
    const focused = view.contains(document.activeElement) && document.activeElement.person;
    const own = card(person, person.more && `more ${person.more}, not on this page`);
    own.classList.add("chosen");
    view.style.setProperty("--zoom", scale);
    view.replaceChildren(element("div", [...above(person, view.clientWidth - 8, 1), own], { className: "branch" }), ...below(person));
    view.scrollTop = 0;
    own.scrollIntoView({ block: "nearest" });
    if (focused) ([...view.querySelectorAll("button")].find((button) => button.person === focused) ?? own).focus();
  }

  // Move the focus to the nearest card in an arrow key's direction, staying in the same row if possible.
  function step(dx, dy) {
    const from = view.contains(document.activeElement) ? document.activeElement : view.querySelector(".chosen");
    if (!from) return;
    const start = from.getBoundingClientRect();
    const distance = (button) => {
      const box = button.getBoundingClientRect();
      const x = (box.left + box.right - start.left - start.right) / 2;
      const y = (box.top + box.bottom - start.top - start.bottom) / 2;
      const isBeyond = dx ? x * dx > start.width / 2 : y * dy > start.height / 2;
      return isBeyond ? Math.abs(x) * 0.1 + Math.abs(y) * (dx ? 10 : 1) : Infinity;
    };
    const [[least, next]] = [...view.querySelectorAll("button")].map((one) => [distance(one), one]).sort(([a], [b]) => a - b);
    (least < Infinity ? next : from).focus();
  }

  function zoom(factor) {
    scale = Math.min(Math.max(scale * factor, 0.85), 2.5);
    show();
  }
  return { view, show, step, zoom, fit: () => zoom(1 / scale) };
})();
