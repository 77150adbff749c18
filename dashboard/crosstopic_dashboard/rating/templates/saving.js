// Saves each change as it is made. A change waits in the browser's storage until the server has confirmed it,
// so it survives a failed save, a reload and a closed tab.
// A browser that lacks one of these two stops here, and the form then works as it does without scripts.
const outbox = localStorage, timeout = AbortSignal.timeout.bind(AbortSignal);
const { home, failed, dead } = document.currentScript.dataset;
const form = document.querySelector(".panel"), problem = document.querySelector("[role=alert]");
const patience = 30000, retryPause = 5000;  // milliseconds
let queue = Promise.resolve(), retry, isLeaving = false;

const waiting = () => Object.keys(outbox).filter(address => address.startsWith(`${location.origin}${home}/`));

// Returns the server's answer if it saved the entry, and else shows why not.
async function send(address, step) {
  const entry = outbox.getItem(address);
  const { made, ...fields } = entry ? JSON.parse(entry) : entered();
  const body = new URLSearchParams({ ...fields, step, age: Math.round((Date.now() - made) / 1000) });
  const answer = await fetch(address, { method: "POST", body, keepalive: true, signal: timeout(patience) }).catch(() => null);
  // A proxy's login page also answers with 200.
  if (answer?.status === 204 || (answer?.ok && answer.redirected && new URL(answer.url).searchParams.has("saved"))) {
    if (outbox.getItem(address) === entry) outbox.removeItem(address);
    if (!waiting().length) problem.textContent = "";
    return answer;
  }
  problem.textContent = answer?.status === 404 ? dead : failed;
  document.querySelector(".saved")?.remove();
  clearTimeout(retry);
  retry = setTimeout(save, retryPause);
}

// One request at a time, so that an earlier change cannot arrive after a later one.
const inTurn = work => queue = queue.then(work, work);
const sendWaiting = () => Promise.all(waiting().map(address => send(address, "stay")));
const save = () => inTurn(sendWaiting);
const entered = () => ({ ...Object.fromEntries(new FormData(form)), made: Date.now() });

function setLeaving(now) {
  isLeaving = now;
  form?.classList.toggle("sending", now);
}

form?.querySelector(".without-script").remove();
form?.addEventListener("input", () => {
  outbox.setItem(form.action, JSON.stringify(entered()));
  save();
});
form?.addEventListener("submit", async event => {
  const step = event.submitter?.value ?? "";
  event.preventDefault();
  if (isLeaving) return;
  setLeaving(true);
  const answer = await inTurn(() => send(form.action, step));
  if (answer) return location.assign(answer.url);
  setLeaving(false);
  problem.scrollIntoView({ block: "nearest" });
});

// The browser may close a hidden page without running any more of its code.
document.addEventListener("visibilitychange", () => document.hidden && sendWaiting());

addEventListener("pageshow", async event => {
  const isFromHistory = event.persisted || performance.getEntriesByType("navigation")[0].type === "back_forward";
  const hadWaiting = waiting().length, entry = form && outbox.getItem(form.action);
  setLeaving(false);
  if (entry) for (const name of ["internal", "external", "comment"]) form.elements[name].value = JSON.parse(entry)[name] ?? "";
  if (form?.elements.comment.value) form.querySelector(".comment").open = true;
  if (!hadWaiting && !isFromHistory) return;
  // This page is older than what is stored. It is reloaded only if the server can be reached.
  await save();
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer?.ok && !waiting().length && !isLeaving) location.reload();
});
