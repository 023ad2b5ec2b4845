// The "overview": pan and zoom the SVG of the whole chart, and highlight a person's ancestors and descendants.
// It is null if the page has no such chart.
const overview = (() => {
  const view = byId("overview");
  const svg = view.querySelector("svg");
  if (!svg) return null;
  const LEGIBLE = 0.95; // pixels for each of the chart's points
  const { width, height } = svg.viewBox.baseVal;
  const eye = {}; // the chart's point at the middle of the stage, and its scale
  let isMoved = false;
  const nodeOf = (person) => byId(`p${person.place}`);

  const fitted = () => Math.min(byId("stage").clientWidth / width, byId("stage").clientHeight / height, 1.6);
  function look(x = eye.x, y = eye.y, scale = eye.scale) {
    Object.assign(eye, { x, y, scale: Math.min(Math.max(scale, fitted() / 2), 8) });
    const [w, h] = [view.clientWidth / eye.scale, view.clientHeight / eye.scale];
    svg.setAttribute("viewBox", `${x - w / 2} ${y - h / 2} ${w} ${h}`);
  }
  function fit() {
    look(width / 2, height / 2, fitted());
    isMoved = false;
  }
  function pan(dx, dy) {
    look(eye.x - dx / eye.scale, eye.y - dy / eye.scale);
    isMoved = true;
  }
  function offset(x, y) {
    const box = view.getBoundingClientRect();
    return [x - box.left - box.width / 2, y - box.top - box.height / 2];
  }
  function zoom(factor, [dx, dy] = [0, 0]) {
    pan(-dx, -dy);
    look(eye.x, eye.y, eye.scale * factor);
    pan(dx, dy);
  }
  function centre(person) {
    const box = nodeOf(person).getBoundingClientRect();
    pan(...offset(box.left + box.width / 2, box.top + box.height / 2).map((distance) => -distance));
  }

  function isInSight(person) {
    const [box, room] = [nodeOf(person), view].map((one) => one.getBoundingClientRect());
    return room.left <= box.left && box.right <= room.right && room.top <= box.top && box.bottom <= room.bottom;
  }

  // Show the whole chart if it is legible or no person is given, or else the part round the person. If the user has
  // panned or zoomed, keep their view, and only bring the person into sight.
  function show(person) {
    if (isMoved) {
      look();
      return !person || isInSight(person) || centre(person);
    }
    fit();
    if (eye.scale >= LEGIBLE * 0.8 || !person) return;
    centre(person);
    const within = (at, length, room) => (length < room ? length / 2 : Math.min(Math.max(at, room / 2), length - room / 2));
    look(within(eye.x, width, view.clientWidth), within(eye.y, height, view.clientHeight), 1);
  }

  // A line's id names its two ends, each a person (p3) or a join (j3), which is the point where parents meet.
  const lines = [...svg.querySelectorAll(".edge")].map((line) => [line, ...line.id.split("_")]);
  const personOf = (node) => people[node.slice(1)];
  function light(chosen) {
    const [up, down] = ["parents", "children"].map((direction) => (chosen ? reach(chosen, direction) : new Set()));
    const mark = (node, isUp, isDown, isChosen) => {
      const state = !chosen ? "" : isChosen ? "chosen" : isUp ? "up" : isDown ? "down" : "dim";
      for (const name of ["chosen", "up", "down", "dim"]) node.classList.toggle(name, name === state);
    };
    for (const person of people) mark(nodeOf(person), up.has(person), down.has(person), person === chosen);
    for (const [line, tail, head] of lines) {
      const join = tail[0] === "j" ? tail : head;
      const parents = join === head ? [tail] : lines.filter((other) => other[2] === join).map((other) => other[1]);
      const children = join === tail ? [head] : lines.filter((other) => other[1] === join).map((other) => other[2]);
      const links = children.flatMap((child) => personOf(child).parents)
        .filter((link) => link.followed && parents.includes(`p${link.parent.place}`));
      mark(line, links.some((link) => up.has(link.child)), links.some((link) => down.has(link.parent)));
    }
  }

  const pointers = new Map();
  let dragged = 0;
  view.onpointerdown = (event) => {
    pointers.set(event.pointerId, event);
    dragged = 0;
  };
  onpointerup = onpointercancel = (event) => pointers.delete(event.pointerId);
  onpointermove = (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    pointers.set(event.pointerId, event);
    const gap = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    dragged += gap(event, before);
    if (other) zoom((gap(event, other) || 1) / (gap(before, other) || 1), offset(other.clientX, other.clientY));
    else pan(event.clientX - before.clientX, event.clientY - before.clientY);
  };
  view.onwheel = (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), offset(event.clientX, event.clientY));
  };
  for (const person of people) {
    const node = nodeOf(person);
    const attributes = { tabindex: 0, role: "button", "aria-label": `${person.name} ${person.years}`.trim() };
    for (const name in attributes) node.setAttribute(name, attributes[name]);
    node.classList.toggle("common", commonAncestors.has(person));
    node.onclick = () => dragged < 6 && choose(person);
    node.onkeyup = (event) => event.key === "Tab" && !isInSight(person) && centre(person);
    node.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      choose(person);
    };
  }
  return { view, show, light, zoom, fit, step: (dx, dy) => pan(-60 * dx, -60 * dy), isLegible: () => fitted() >= LEGIBLE };
})();
