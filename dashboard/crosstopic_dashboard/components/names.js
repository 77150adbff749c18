// Streamlit does not report a click on a chart's annotation. It is passed on to that topic's entry in the list.
export default function () {
  const open = event => {
    const annotation = event.target.closest(".annotation");
    const name = annotation?.closest(".js-plotly-plot").layout.annotations[annotation.dataset.index].name;
    const labels = [...document.querySelectorAll(".st-key-topic_list .ct-topic bdi")];
    labels.find(label => label.textContent === name)?.click();
  };
  document.addEventListener("click", open);
  return () => document.removeEventListener("click", open);
}
