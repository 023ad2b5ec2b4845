// The "near family" view: one person with their ancestors above, and their partners and children below.
// It is made of HTML that wraps, so it fits any screen.
const near = (() => {
  const view = byId("near");
  const [MOST_GENERATIONS, NARROWEST_CARD] = [3, 92];
  let centre, scale = 1;

  const stem = () => element("div", [], { className: "stem" });
  // A group's level is the generation of its cards: -1 for parents, 0 for the centre, 1 for partners, 2 for their children.
  function group(className, level, content) {
    const made = element("div", content, { className });
    made.dataset.level = level;
    return made;
  }
  const levelOf = (button) => Number(button.closest("[data-level]").dataset.level);
  const buttons = () => [...view.querySelectorAll("button")];

  function card(person, remark, link) {
    const isCommon = commonAncestors.has(person);
    const button = personButton(person, [remark, isCommon && COMMON_ANCESTOR].filter(Boolean).join(", "));
    button.classList.toggle("not-by-birth", Boolean(link) && link.kind !== "birth");
    button.classList.toggle("common", isCommon);
    return button;
  }
  const isPlain = (link) => link.child !== centre && !childWord(link);
  const parentCard = (link) => card(link.parent, isPlain(link) ? "" : parentWord(link), link);

  // Return the elements for a person's ancestors, for as many generations as fit legibly in the width. Where parents
  // have no room, or are not on the page, a note counts them.
  function above(person, width, generation, isFollowed = true) {
    const links = person.parents;
    const leftOut = leftOutNote(person, "parents", links.length);
    if (!links.length) return leftOut;
    const fits = width / links.length >= NARROWEST_CARD * scale;
    if (!fits && generation === 1) return [group("cards", -1, some(links, parentCard)), ...leftOut, stem()];
    if (!fits || !isFollowed || generation > MOST_GENERATIONS) {
      const count = countInWords(links.length + person.leftOut.parents, "parents", false);
      return [element("p", `↑ ${count}`, { className: "more-above", onclick: () => choose(person) })];
    }
    const branch = (link) => {
      const elders = above(link.parent, width / links.length, generation + 1, link.followed);
      const className = width / links.length < 1.4 * NARROWEST_CARD * scale ? "branch narrow" : "branch";
      return group(className, -generation, [...elders, parentCard(link)]);
    };
    return [element("div", links.map(branch), { className: "parents" }), stem(), ...leftOut];
  }

  function below(person, families, partners) {
    const family = ([partner, links]) => {
      const childCard = (link) => card(link.child, childWord(link), link);
      const parts = partner ? [card(partner, partnerWord(person, partner))] : [];
      if (partner && links.length) parts.push(stem());
      parts.push(group("cards", partner ? 2 : 1, some(links, childCard)));
      return element("div", parts, { className: "family" });
    };
    const notes = [...leftOutNote(person, "partners", partners.length), ...leftOutNote(person, "children", person.children.length)];
    return families.length ? [...notes, stem(), group("families", 1, some(families, family))] : notes;
  }

  // Return words for the cards that are scrolled out of sight, such as "5 more partners and 2 more children".
  function hiddenCards(partners, direction, isHidden) {
    if (![...view.querySelectorAll("button, p")].some(isHidden)) return "";
    if (direction < 0) return "more above";
    const passed = new Set(buttons().filter((button) => !isHidden(button)).map((button) => button.person));
    const children = centre.children.map((link) => link.child);
    const counts = Object.entries({ partners, children }).flatMap(([relatives, all]) => {
      const count = all.filter((one) => !passed.has(one)).length;
      return count ? [countInWords(count, relatives, count < all.length)] : [];
    });
    return counts.join(" and ") || "more below";
  }

  function show(person = centre) {
    centre = person;
    if (!person) return view.replaceChildren("There is nobody on this page.");
    const focused = view.contains(document.activeElement) && document.activeElement.person;
    const families = [...familiesOf(person)];
    const partners = families.map(([partner]) => partner).filter(Boolean);
    const own = card(person, "");
    own.classList.add("chosen");
    view.style.setProperty("--zoom", scale);
    view.replaceChildren(group("branch", 0, [...above(person, view.clientWidth - 8, 1), own]), ...below(person, families, partners));
    view.scrollTop = 0;
    own.scrollIntoView({ block: "nearest" });
    if (focused) (buttons().find((button) => button.person === focused) ?? own).focus();
    addScrollHints(view, (direction, isHidden) => hiddenCards(partners, direction, isHidden));
  }

  // Move the focus in an arrow key's direction. Left and Right go through one generation, in reading order.
  function step(dx, dy) {
    const from = view.contains(document.activeElement.closest("button")) ? document.activeElement : view.querySelector(".chosen");
    if (!from) return;
    const generation = buttons().filter((button) => levelOf(button) === levelOf(from));
    const next = dx ? generation[generation.indexOf(from) + dx] : nearest(from, dy);
    (next ?? from).focus();
  }

  // Return the nearest card above (-1) or below (1), without skipping a generation. Cards differ in height, so the
  // distance is between their edges.
  function nearest(from, direction) {
    const start = from.getBoundingClientRect();
    function distance(button) {
      const box = button.getBoundingClientRect();
      const gap = direction < 0 ? start.top - box.bottom : box.top - start.bottom;
      const sideways = Math.abs(box.left + box.right - start.left - start.right) / 2;
      return gap >= 0 && Math.abs(levelOf(button) - levelOf(from)) <= 1 ? gap + sideways / 4 : Infinity;
    }
    const distances = buttons().map(distance);
    const least = Math.min(...distances);
    return buttons().find((_, place) => distances[place] < least + 1); // of two parents, the first
  }

  function zoom(factor) {
    scale = Math.min(Math.max(scale * factor, 0.85), 2.5);
    show();
  }
  return { view, show, step, zoom, fit: () => zoom(1 / scale) };
})();
