// The search box, which finds people by words of their name, id and years, in any order.
const [search, matches] = ["search", "matches"].map(byId);

const accents = new RegExp(data.accents, "g");
const folded = (text) =>
  text.normalize("NFD").replace(accents, "").toLowerCase().replace(/[^\0-\x7f]/g, (letter) => data.letters[letter] ?? letter);
const betweenWords = new RegExp(data.betweenWords);
const wordsIn = (text) => folded(text).replace(/['‘ʼʻ`´]/g, "").split(betweenWords).filter(Boolean); // O'Brien is obrien
const runTogether = (text) => text.replace(/[ .\-‐‑]/g, ""); // St. John is stjohn, and Saxe-Coburg is saxecoburg

// Return the matching people, best first: by the id, the whole name, whole words, starts of words, any part, and
// then any part of the name with its words run together.
function find(text) {
  const words = wordsIn(text);
  const whole = words.join(" ");
  const joinedWords = words.map((word) => runTogether(word) || word);
  const rank = (person) => {
    person.text ??= ` ${wordsIn(`${person.name} ${person.id} ${person.years}`).join(" ")} `;
    if (person.id === text.trim()) return 0;
    person.joinedName ??= runTogether(wordsIn(person.name).join(""));
    const matchesWord = (word, place) => person.text.includes(word) || person.joinedName.includes(joinedWords[place]);
    if (!words.length || !words.every(matchesWord)) return -1;
    const tests = [
      () => wordsIn(person.id).join(" ") === whole,
      () => wordsIn(person.name).join(" ") === whole,
      () => words.every((word) => person.text.includes(` ${word} `)),
      () => words.every((word) => person.text.includes(` ${word}`)),
      () => words.every((word) => person.text.includes(word)),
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
// A click that enters the box selects the last search, so that typing replaces it. A further click places the caret.
search.onmousedown = (event) => {
  if (document.activeElement === search || !search.value) return;
  event.preventDefault();
  search.focus();
  search.select();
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
