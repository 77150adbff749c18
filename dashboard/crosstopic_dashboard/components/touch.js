// Plotly takes over every touch on a chart: a swipe zooms instead of scrolling, and a tap selects the point that
// was tapped before. If it never sees the touch, the browser scrolls, and turns a tap into a mouse's move and click.
export default function () {
  const hide = event => {
    const chart = event.target.closest(".js-plotly-plot");
    if (chart && chart.layout.dragmode !== "lasso") event.stopPropagation();
  };
  const how = { capture: true, passive: true };
  document.addEventListener("touchstart", hide, how);
  return () => document.removeEventListener("touchstart", hide, how);
}
