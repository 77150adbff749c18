// Streamlit puts an open panel at the end of the document, where Tab would reach it only after the whole page.
// Here Tab goes from the panel's button into the panel, and from either end of the panel back to the button.
const OPENER = ':is([data-testid="stPopoverButton"], .stMenuButton button)', PANEL = '[data-testid="stPopoverBody"]';
let place = -1;  // of the opener among all openers, since a choice in its panel often replaces it
let wasInPanel = false;

const openers = () => [...document.querySelectorAll(OPENER)];
const opener = () => openers().findLast(one => one.ariaExpanded === "true") ?? openers()[place];
const stopsOf = panel => [...panel.querySelectorAll("a[href], button, input, textarea, summary, [tabindex]")]
  .filter(stop => stop.tabIndex >= 0 && !stop.disabled && stop.checkVisibility());

function next({ target, shiftKey }) {
  if (target === document.body) return wasInPanel && opener();
  if (target.matches(`${OPENER}[aria-expanded="true"]`)) {
    const panel = [...document.querySelectorAll(PANEL)].at(-1);
    return !shiftKey && panel && stopsOf(panel)[0];
  }
  const panel = target.closest(PANEL);
  return panel && target === stopsOf(panel).at(shiftKey ? 0 : -1) && opener();
}

export default function ({ parentElement }) {
  const note = ({ target }) => {
    wasInPanel = Boolean(target.closest(`${PANEL}, [role="menu"]`));
    if (target.matches('[role="menu"]')) target.querySelector('[role="menuitem"]')?.focus();  // or Enter does nothing
    if (target.matches(OPENER)) place = openers().indexOf(target);
  };
  const move = event => {
    const stop = event.key === "Tab" && next(event);
    if (!stop) return;
    event.preventDefault();
    stop.focus();
  };
  document.addEventListener("focusin", note);
  document.addEventListener("keydown", move);
  parentElement.dataset.listensTo = "keys";
  return () => {
    document.removeEventListener("focusin", note);
    document.removeEventListener("keydown", move);
  };
}
