// One text at a time. The server sends several ahead, so the next one shows at once.
// What the user does waits in an outbox, which survives a reload, until the server says that it is stored.
const KEYS = [..."123456789abcdefghijklmnopqrstuvwxyz"];
const RESEND_AFTER = 4000;  // milliseconds

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".ct-desk") ?? parentElement.appendChild(newRoot(data.frame));
  root.desk ??= new Desk(root);
  root.desk.receive(data, message => setTriggerValue("sent", message));
}

function newRoot(frame) {
  return Object.assign(document.createElement("div"), { className: "ct-root ct-desk", tabIndex: -1, innerHTML: frame });
}

class Desk {
  constructor(root) {
    this.root = root;
    this.find = this.part("find");
    root.onclick = event => this.clicked(event);
    this.find.oninput = () => this.drawChoices();
    const pressed = event => root.isConnected ? this.pressed(event) : removeEventListener("keydown", pressed, true);
    addEventListener("keydown", pressed, true);
  }

  part(name) {
    return this.root.querySelector(`[data-part="${name}"]`);
  }

  receive(data, post) {
    const isAnother = data.texts !== this.data?.texts || data.mode !== this.data.mode;
    Object.assign(this, { data, post });
    const waiting = JSON.parse(sessionStorage.getItem(`review ${data.texts}`) ?? "[]");
    this.keep(waiting.filter(action => !data.stored.includes(action.id)));
    if (this.outbox.length < waiting.length || isAnother) this.send();
    if (isAnother) this.root.focus({ preventScroll: true });
    // The text in view keeps its ticks. Only its translation may still arrive.
    const again = !isAnother && data.cards.find(card => card.row === this.card?.row);
    if (again) this.card = again;
    else if (isAnother || !this.card) this.show(this.upcoming());
    this.draw();
  }

  keep(outbox) {
    this.outbox = outbox;
    if (outbox.length) sessionStorage.setItem(`review ${this.data.texts}`, JSON.stringify(outbox));
    else sessionStorage.removeItem(`review ${this.data.texts}`);
  }

  // One message is on its way at a time, so quick answers are learnt together.
  send() {
    clearTimeout(this.timer);
    if (!this.outbox.length || !this.root.isConnected) return;
    this.post({ actions: this.outbox.map(({ card, ...action }) => action), mode: this.data.mode, shown: this.card?.row ?? null });
    this.timer = setTimeout(() => this.send(), RESEND_AFTER);
  }

  act(action, next) {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.keep([...this.outbox, { id, mode: this.data.mode, ...action }]);
    next();
    if (this.outbox.length === 1) this.send();
    this.find.value = "";
    this.root.focus({ preventScroll: true });
    this.draw();
  }

  // The latest answers, with those that are not stored yet.
  answered() {
    let cards = this.data.answered;
    for (const { kind, mode, row, card } of this.outbox) {
      if (mode === this.data.mode) cards = [...cards.filter(old => old.row !== row), ...(kind === "answer" ? [card] : [])];
    }
    return cards;
  }

  upcoming() {
    const last = new Map(this.outbox.map(action => [action.row, action]));
    const undone = [...last.values()].filter(action => action.kind === "undo" && action.mode === this.data.mode);
    return undone.at(-1)?.card ?? this.data.cards.find(card => !last.has(card.row));
  }

  show(card) {
    this.card = card;
    this.ticked = new Set(card?.ticked);
    this.part("text").scrollTop = 0;
  }

  labels() {
    const added = this.outbox.filter(action => action.kind === "add").map(action => action.label);
    return [...new Set([...this.data.choices.map(choice => choice.label), ...added])];
  }

  chosen() {
    return [...this.ticked].filter(label => this.labels().includes(label));
  }

  // In a check nothing is ticked at first, so "none of these" has to be said.
  canAccept() {
    return this.data.mode === "teach" || this.chosen().length > 0;
  }

  accept() {
    if (this.canAccept()) this.answer(this.chosen());
  }

  answer(labels) {
    if (!this.card) return;
    const card = { ...this.card, ticked: labels };
    this.act({ kind: "answer", row: card.row, labels, card }, () => this.show(this.upcoming()));
  }

  none() {
    this.answer([]);
  }

  // A check cannot skip, because leaving out the hard texts would bias the sample.
  skip() {
    if (this.card && this.data.mode === "teach") this.act({ kind: "skip", row: this.card.row }, () => this.show(this.upcoming()));
  }

  undo() {
    const card = this.answered().at(-1);
    if (card) this.act({ kind: "undo", row: card.row, card }, () => this.show(card));
  }

  add() {
    const line = this.find.value, label = this.typedName();
    if (label) this.act({ kind: "add", line, label }, () => this.ticked.add(label));
  }

  toggle(label) {
    if (!this.ticked.delete(label)) this.ticked.add(label);
    this.find.value = "";
    this.draw();
  }

  typedName() {
    return this.find.value.split("|")[0].trim().replace(/\s+/g, " ");
  }

  found() {
    return this.labels().filter(label => label.toLowerCase().includes(this.typedName().toLowerCase()));
  }

  clicked(event) {
    const { act, label } = event.target.closest("button")?.dataset ?? {};
    if (label !== undefined) this.toggle(label);
    else if (act && event.detail < 2) this[act]();  // a double click must not answer a text unseen
    if ((act || label) && event.detail) this.root.focus({ preventScroll: true });
  }

  pressed(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const action = event.target === this.find ? this.keyInBox(event) : this.keyOnPage(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) action();
  }

  keyInBox({ key }) {
    const leave = () => { this.find.value = ""; this.root.focus({ preventScroll: true }); this.draw(); };
    if (key === "Escape" || (key === "Enter" && !this.typedName())) return leave;
    const [first] = this.found();
    if (key === "Enter") return first === undefined ? () => this.add() : () => { this.ticked.add(first); leave(); };
  }

  keyOnPage({ key, code, shiftKey, target }) {
    if (document.querySelector('[data-testid="stPopoverBody"], [role="dialog"]')) return;
    if (target.matches('textarea, input:not([type="checkbox"], [type="radio"])')) return;
    if (key === "/" || key === "+") return () => this.find.focus();
    if (key === "Enter") return target.matches("a, summary, button:not([data-label])") ? undefined : () => this.accept();
    if (key === "Backspace") return () => this.undo();
    if (key === "ArrowRight" && !target.closest('[role="radiogroup"]')) return () => this.skip();
    const plain = /^Digit\d$/.test(code) ? code.at(-1) : key.toLowerCase();  // Shift changes a digit's `key`
    if (plain === "0") return () => this.none();
    const label = this.labels()[KEYS.indexOf(plain)];
    if (label === undefined) return;
    return shiftKey ? () => this.answer([label]) : () => { this.root.focus({ preventScroll: true }); this.toggle(label); };
  }

  draw() {
    const { data, card, root } = this, isWaiting = this.outbox.length > 0;
    // The server's templates escape all that goes into this HTML.
    setHtml(this.part("text"), card?.html ?? (isWaiting ? "" : data.finished));
    setHtml(this.part("counts"), data.counts);
    Object.assign(root.dataset, { mode: data.mode, row: card?.row ?? "", waiting: this.outbox.length });
    this.part("answer").textContent = this.chosen().join(", ") || (this.canAccept() ? "None of these" : "tick a topic");
    this.part("stored").textContent = isWaiting ? "Storing…" : "";
    for (const button of root.querySelectorAll(".ct-actions button")) {
      const { act } = button.dataset;
      button.disabled = act === "undo" ? !this.answered().length : !card || (act === "accept" && !this.canAccept());
    }
    this.drawChoices();
  }

  drawChoices() {
    const list = this.part("choices"), labels = this.labels(), found = this.found(), name = this.typedName();
    if (list.labels !== JSON.stringify(labels)) {
      list.labels = JSON.stringify(labels);
      list.replaceChildren(...labels.map((label, place) => this.newChoice(label, place)));
    }
    for (const button of list.children) {
      button.setAttribute("aria-checked", this.ticked.has(button.dataset.label));
      button.hidden = !found.includes(button.dataset.label);
    }
    this.root.querySelector('[data-act="add"]').hidden = !name || labels.some(label => label.toLowerCase() === name.toLowerCase());
  }

  newChoice(label, place) {
    const button = this.part("choice").content.firstElementChild.cloneNode(true);
    button.dataset.label = button.querySelector("bdi").textContent = label;
    button.querySelector("kbd").textContent = KEYS[place] ?? "";
    button.title = this.data.choices[place]?.hint ?? "";
    return button;
  }
}

function setHtml(element, html) {
  if (element.html !== html) element.innerHTML = element.html = html;
}
