// Show a hint at the top or bottom edge of a scrolling box while it has more beyond that edge. A phone draws no
// scrollbar, so without a hint, a list that ends at the edge looks complete.

// Add the hints to a box whose content is new. `textFor(direction, isHidden)` gives a hint's text, or "" for no hint.
// The direction is -1 for the top and 1 for the bottom, and `isHidden(element)` tells what lies beyond that edge.
function addScrollHints(box, textFor) {
  function hintTowards(direction) {
    const label = element("span", [], { onclick: () => box.scrollBy({ top: direction * box.clientHeight * 0.7, behavior: "smooth" }) });
    return element("div", label, { className: direction < 0 ? "scroll-hint top" : "scroll-hint bottom" });
  }
  const [top, bottom] = [-1, 1].map(hintTowards);
  box.prepend(top);
  box.append(bottom);

  function update(hint, direction) {
    const HINT_HEIGHT = 24; // what a hint covers is hidden too
    const room = box.getBoundingClientRect();
    const beyond = direction < 0 ? box.scrollTop : box.scrollHeight - box.clientHeight - box.scrollTop;
    function isHidden(one) {
      const { y, height } = one.getBoundingClientRect();
      const middle = y + height / 2;
      return direction < 0 ? middle < room.top + HINT_HEIGHT : middle > room.bottom - HINT_HEIGHT;
    }
    const text = beyond > HINT_HEIGHT / 2 ? textFor(direction, isHidden) : "";
    hint.firstChild.textContent = text && `${direction < 0 ? "↑" : "↓"} ${text}`;
  }
  box.updateHints = () => {
    update(top, -1);
    update(bottom, 1);
  };
  box.onscroll = box.updateHints;
  box.addEventListener("focusin", onFocus);
  box.updateHints();
  sizeWatcher.observe(box);
}
const onFocus = (event) => event.currentTarget.updateHints(); // the focus moves when a long list shows its next batch
const sizeWatcher = new ResizeObserver((entries) => entries.forEach(({ target }) => target.updateHints()));
