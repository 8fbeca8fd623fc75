// A tap must land on what it was meant for: not the second half of a double tap, nor on a key that
// took another's place while the finger was on its way.

const DOUBLE_TAP_MS = 400;
const SETTLING_MS = 500;

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/** It takes no taps for a moment. @param {Element} element */
export function settle(element, ms = SETTLING_MS) {
  clearTimeout(timers.get(element));
  element.classList.add("settling");
  timers.set(element, setTimeout(() => element.classList.remove("settling"), ms));
}

// A `quick` key leaves the screen as it is, so the other keys need not wait after it.
addEventListener(
  "click",
  ({ target, detail }) => {
    const tapped = detail && target instanceof Element && target.closest("button, dialog");
    if (tapped) settle(tapped.matches(".quick") ? tapped : document.body, DOUBLE_TAP_MS);
  },
  { capture: true },
);
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
