// The HTML comes from templates that escape all that goes into them.
const HOLD = 3000;  // the most milliseconds for which a choice waits for its answer, and passes over earlier ones

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".ct-root") ?? parentElement.appendChild(newRoot());
  const follow = () => {
    if (root.place !== data.place) root.scrollTop = 0;
    if (root.html !== data.html) redraw(root, data.html);
    if (root.place && root.place !== data.place) revealHeading();
    root.place = data.place;
    root.chosen = undefined;
  };
  clearTimeout(root.timer);
  if (root.chosen && root.chosen.topic !== data.topic) root.timer = setTimeout(follow, root.chosen.at + HOLD - Date.now());
  else follow();

  root.onclick = event => {
    const target = event.target.closest("[data-act]");
    if (!target || event.target.closest("a")) return;
    // Quick clicks may reach the server as one, so a tick reports every box.
    const boxes = () => [...root.querySelectorAll("input")].map(box => [+box.dataset.value, box.checked]);
    const value = target.matches("input") ? boxes() : JSON.parse(target.dataset.value ?? "null");
    if (target.dataset.act === "choose") anticipate(value);
    setTriggerValue("act", { name: target.dataset.act, value });
  };

  root.onkeydown = event => {
    if (event.target.matches("td button")) return moveInTable(event);
    const entries = [...root.querySelectorAll("nav button")], at = entries.indexOf(event.target);
    const next = entries[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: entries.length - 1 }[event.key]];
    if (at < 0 || !next) return;
    event.preventDefault();
    next.focus();
    next.click();
  };
}

// A table of buttons is one tab stop, and the arrow keys move within it. They pass over empty cells.
function moveInTable(event) {
  const cell = event.target.closest("td"), row = cell.parentElement;
  const column = [...row.parentElement.rows].map(({ cells }) => cells[cell.cellIndex]);
  const line = { ArrowRight: row.cells, ArrowLeft: row.cells, ArrowDown: column, ArrowUp: column }[event.key];
  if (!line) return;
  event.preventDefault();
  const buttons = [...line].flatMap(one => [...one.querySelectorAll("button")]);
  const next = buttons[buttons.indexOf(event.target) + (["ArrowRight", "ArrowDown"].includes(event.key) ? 1 : -1)];
  if (!next) return;
  for (const stop of row.parentElement.querySelectorAll('[tabindex="0"]')) stop.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}

// Shows a chosen topic before the server answers, from the previews that explore/previews.py has sent.
function anticipate(topic) {
  const rootOf = key => document.querySelector(`.st-key-${key} .ct-root`);
  const hold = root => { clearTimeout(root.timer); root.chosen = { topic, at: Date.now() }; };
  const list = rootOf("topic_list"), entry = list?.querySelector(`[data-value="${topic}"]`);
  if (!entry || entry.hasAttribute("aria-current")) return;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  entry.setAttribute("aria-current", "true");
  reveal(list);
  list.html = undefined;
  hold(list);
  for (const preview of document.querySelectorAll(`template[data-topic="${topic}"]`)) {
    const root = rootOf(preview.dataset.for);
    redraw(root, preview.innerHTML);
    root.scrollTop = 0;
    hold(root);
  }
  revealHeading();
}

// On a small screen the whole page scrolls, so a topic may be chosen far below its heading.
function revealHeading() {
  document.querySelector(".st-key-heading .ct-root")?.scrollIntoView({ block: "nearest" });
}

function newRoot() {
  const root = Object.assign(document.createElement("div"), { className: "ct-root", tabIndex: -1 });
  new ResizeObserver(() => reveal(root)).observe(root);  // as when it comes back from behind a wide chart
  return root;
}

function reveal(root) {
  root.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

function redraw(root, html) {
  const focused = root.contains(document.activeElement) && document.activeElement.dataset;
  const current = () => root.querySelector("[aria-current]")?.dataset.value, before = current();
  root.innerHTML = root.html = html;
  if (focused) {
    const isSame = ({ dataset }) => dataset.act === focused.act && dataset.value === focused.value;
    ([...root.querySelectorAll("[data-act]")].find(isSame) ?? root).focus({ preventScroll: true });
  }
  if (current() !== before) reveal(root);
}
