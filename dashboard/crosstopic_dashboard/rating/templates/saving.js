// The form works without this. With it, a save that does not get through leaves the page as it is.
const form = document.querySelector("form"), problem = form.querySelector("[role=alert]");
const patience = 30000;
let isSending = false;

function fail(message) {
  isSending = false;
  form.classList.remove("sending");
  problem.textContent = message;
  document.querySelector(".saved")?.remove();
}

form.addEventListener("submit", async event => {
  const body = new URLSearchParams(new FormData(form)), signal = AbortSignal.timeout(patience);
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  form.classList.add("sending");
  const answer = await fetch(form.action, { method: "POST", body, signal }).catch(() => null);
  // Only a save leads on to a page that says so.
  if (answer?.ok && new URL(answer.url).searchParams.has("saved") && answer.redirected) {
    history.replaceState(null, "");
    location.assign(answer.url);
  } else {
    fail(answer?.status === 404 ? form.dataset.dead : form.dataset.failed);
    history.replaceState(body.toString(), "");  // which outlasts a reload
  }
});

addEventListener("pageshow", () => {
  isSending = false;
  form.classList.remove("sending");
  if (history.state) {
    for (const [name, value] of new URLSearchParams(history.state)) form.elements[name].value = value;
    fail(form.dataset.failed);
  }
  if (form.elements.comment.value) form.querySelector(".comment").open = true;
});
