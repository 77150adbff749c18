const TOLERANCE = 24, PAUSE = 200;  // pixels, and milliseconds for a drag of the window's edge to end

export default function ({ data: [width, height], parentElement, setTriggerValue }) {
  const pane = parentElement.closest(".st-key-charts");
  const check = () => {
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
