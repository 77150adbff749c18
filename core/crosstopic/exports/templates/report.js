"use strict";
const byId = id => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const PAGE = 20;
const everything = { label: "All texts", keywords: [], size: data.size, children: [],
                     colour: "transparent", rows: [...new Map(data.topics.flatMap(topic => topic.rows))] };
for (const row of Object.values(data.rows)) if (!Array.isArray(row.columns)) row.columns = data.shared[row.columns];
const hidden = new Set();
let current, shown;

function add(parent, tag, text = "", properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }, properties));
}

function choose(topic) {
  current?.button.removeAttribute("aria-current");
  [current, shown] = [topic, PAGE];
  topic.button.setAttribute("aria-current", "true");
  byId("label").textContent = topic.label + (topic.generated ? " (generated name)" : "");
  byId("summary").textContent = topic.summary ? "Generated summary: " + topic.summary : "";
  byId("keywords").textContent = topic.keywords.join(" · ");
  list();
}

function list() {
  const words = byId("filter").value.toLowerCase().split(/\s+/);
  const rows = current.rows.map(([number, copies]) => ({ ...data.rows[number], copies })).filter(row => {
    const text = [row.title, row.snippet, row.translation, row.url].join(" ").toLowerCase();
    return words.every(word => text.includes(word));
  });
  if (byId("order").selectedIndex) rows.sort((one, other) => one.confidence - other.confidence);
  byId("count").textContent = rows.length
    ? `Different ${rows[0].within ? "points" : "texts"} shown: ${Math.min(shown, rows.length).toLocaleString()} of ${rows.length.toLocaleString()}`
    : "No text matches.";
  byId("texts").replaceChildren();
  rows.slice(0, shown).forEach(show);
  byId("more").hidden = rows.length <= shown;
}

// The places count code points, as Python does.
function addInContext(paragraph, text, within) {
  if (!within) return paragraph.append(text);
  const [source, start, end] = within, letters = Array.from(data.shared[source]);
  add(paragraph, "span", letters.slice(0, start).join(""), { className: "ct-around" });
  paragraph.append(text);
  add(paragraph, "span", letters.slice(end).join(""), { className: "ct-around" });
}

function show(row) {
  const article = add(byId("texts"), "article"), title = add(add(article, "p", "", { dir: "auto" }), "b");
  add(title, row.linked ? "a" : "span", row.title, row.linked ? { href: row.url, target: "_blank" } : {});
  addInContext(add(article, "p", "", { dir: "auto" }), row.snippet, row.within);
  addInContext(add(article, "p", "", { className: "translation", dir: "auto" }), row.translation, row.translated_within);
  if (row.doubt) add(article, "p", `Doubtful translation: ${row.doubt}`, { className: "ct-faint" });
  const facts = [...row.columns, ["confidence", `${Math.round(100 * row.confidence)}%`]]
    .filter(([name]) => !hidden.has(name)).map(([name, value]) => `${name}: ${value}`);
  const all = [data.languages[row.language], row.copies > 1 && `${row.copies} times`, row.answered, ...facts, row.url];
  add(article, "p", all.filter(Boolean).join(" · "), { className: "ct-faint" });
}

function menu(parent, topics) {
  for (const topic of topics) {
    const item = add(parent, "div");
    topic.button = add(item, "button", "", { onclick: () => choose(topic) });
    topic.button.style.borderColor = topic.colour;
    add(topic.button, "bdi", topic.label);
    add(topic.button, "small", topic.size.toLocaleString());
    menu(item, topic.children);
  }
}

for (const name of new Set([...Object.values(data.rows).flatMap(row => row.columns.map(([name]) => name)), "confidence"])) {
  const label = add(byId("columns"), "label");
  const onchange = () => { hidden.delete(name) || hidden.add(name); list(); };
  add(label, "input", "", { type: "checkbox", checked: true, onchange });
  add(label, "bdi", name);
}
menu(byId("topics"), [everything, ...data.topics]);
for (const link of document.querySelectorAll("a[data-topic]")) {
  const topic = data.topics.find(one => one.id === Number(link.dataset.topic));
  if (topic) link.onclick = () => { byId("filter").value = ""; choose(topic); };
  else link.removeAttribute("href");  // a topic of the earlier period, which has no text now
}
byId("filter").oninput = byId("order").onchange = list;
byId("more").onclick = () => { shown += 2 * PAGE; list(); };
onbeforeprint = () => document.querySelectorAll("details").forEach(folded => { folded.open = true; });
choose(data.topics[0]);
