// Plotly takes over every touch on a chart: a swipe zooms instead of scrolling, and a tap selects the point that
// was tapped before. If it never sees the touch, the browser scrolls, and turns a tap into a mouse's move and click.
export default function ({ parentElement }) {
  const hide = event => {
    const chart = event.target.closest(".js-plotly-plot");
    if (chart && chart.layout.dragmode !== "lasso") event.stopPropagation();
  };
  document.addEventListener("click", uncover);
  const how = { capture: true, passive: true };
  document.addEventListener("touchstart", hide, how);
  document.addEventListener("pointerdown", spareTheSwitch, how);
  parentElement.dataset.listensTo = "touches";
  return () => {
    document.removeEventListener("touchstart", hide, how);
    document.removeEventListener("pointerdown", spareTheSwitch, how);
    document.removeEventListener("click", uncover);
  };
}

// A switch's help is inside its label, where a tap would flip the switch. The help must see the touch on its way
// down, or it stays shut, so it is stopped only on its way up.
function spareTheSwitch({ target }) {
  const help = target.closest('.stCheckbox [data-testid="stTooltipIcon"]');
  help?.addEventListener("pointerdown", event => event.stopPropagation(), { once: true });
}

// On a phone, what a tap has asked for would be behind the list of pages, or below a form that fills the screen.
function uncover({ target }) {
  if (target.closest('[data-testid="stSidebarNavLink"]')) {
    document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();
  } else if (target.closest('.st-key-asking button[kind="primary"]') && matchMedia("(max-width: 42rem)").matches) {
    target.scrollIntoView({ block: "center", behavior: "smooth" });
  }
}
