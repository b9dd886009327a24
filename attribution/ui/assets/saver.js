// Saves the figure in the same dialog. Plotly draws the file in the browser, so nothing is sent anywhere.

export default function ({ data, parentElement }) {
  for (const button of parentElement.querySelectorAll("button")) {
    button.onclick = () => {
      const chart = document.querySelector(".st-key-printed .js-plotly-plot");
      const { format } = button.dataset;
      const { filename, width, height } = data;
      window.Plotly.downloadImage(chart, { format, filename, width, height, scale: data.scales[format] });
    };
  }
}
