// The search box, which finds people by words of their name, id and years, in any order.
const [search, matches] = ["search", "matches"].map(byId);

const accents = new RegExp(data.accents, "g");
const folded = (text) =>
  text.normalize("NFD").replace(accents, "").toLowerCase().replace(/[^\0-\x7f]/g, (letter) => data.letters[letter] ?? letter);
const betweenWords = new RegExp(data.betweenWords);
const wordsIn = (text) => folded(text).split(betweenWords).filter(Boolean);

// Return the matching people, best first: by the id, the whole name, whole words, starts of words, and then any part.
function find(text) {
  const words = wordsIn(text);
  const whole = words.join(" ");
  const rank = (person) => {
    person.text ??= ` ${wordsIn(`${person.name} ${person.id} ${person.years}`).join(" ")} `;
    if (person.id === text.trim()) return 0;
    if (!words.length || !words.every((word) => person.text.includes(word))) return -1;
    const tests = [
      () => wordsIn(person.id).join(" ") === whole,
      () => wordsIn(person.name).join(" ") === whole,
      () => words.every((word) => person.text.includes(` ${word} `)),
      () => words.every((word) => person.text.includes(` ${word}`)),
      () => true,
    ];
    return 1 + tests.findIndex((test) => test());
  };
  const ranked = people.map((person) => [rank(person), person]).filter(([place]) => place >= 0);
  return ranked.sort(([a, one], [b, other]) => a - b || prominence(other) - prominence(one)).map(([, person]) => person);
}

search.oninput = () => {
  const found = find(search.value);
  const choices = some(found, (person) => personButton(person, person.id === person.name ? "" : person.id));
  matches.replaceChildren(...(search.value.trim() && !found.length ? [element("p", "Nobody on this page")] : choices));
  matches.scrollTop = 0;
};
search.parentElement.onkeydown = (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step && !(event.key === "Enter" && event.target === search)) return;
  event.preventDefault();
  event.stopPropagation();
  if (!matches.firstChild) search.oninput();
  const stops = [search, ...matches.querySelectorAll("button")];
  if (step) stops[stops.indexOf(event.target) + step]?.focus();
  else stops[1]?.click();
};
addEventListener("click", (event) => search.parentElement.contains(event.target) || matches.replaceChildren());
