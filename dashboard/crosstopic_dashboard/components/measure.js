const TOLERANCE = 24, PAUSE = 200;  // pixels, and milliseconds for a drag of the window's edge to end
const AFTER_CLICK = 1000;  // milliseconds in which a click may not have started its run yet
let clickedAt = 0;
document.addEventListener("click", () => clickedAt = Date.now(), { capture: true });

export default function ({ data: [width, height], parentElement, setTriggerValue }) {
  const pane = parentElement.closest(".st-key-charts");
  const check = () => {
    // A report starts a new run, and Streamlit then drops a click that the interrupted run had not yet handled.
    if (Date.now() - clickedAt < AFTER_CLICK || document.querySelector('[data-test-script-state="running"]')) {
      parentElement.timer = setTimeout(check, PAUSE);
      return;
    }
    const isOff = Math.abs(pane.clientWidth - width) > TOLERANCE || Math.abs(pane.clientHeight - height) > TOLERANCE;
    if (isOff && pane.clientWidth) setTriggerValue("size", [pane.clientWidth, pane.clientHeight]);
  };
  const stop = () => { parentElement.observer?.disconnect(); clearTimeout(parentElement.timer); };
  stop();
  parentElement.observer = new ResizeObserver(() => {
    clearTimeout(parentElement.timer);
    parentElement.timer = setTimeout(check, PAUSE);
  });
  parentElement.observer.observe(pane);
  return stop;
}
