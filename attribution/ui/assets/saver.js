// Saves the figure in the same dialog. Plotly draws the file in the browser, so nothing is sent anywhere.

const PNG_HEADER = 33; // Bytes: the signature and the first chunk.

export default function ({ data, parentElement }) {
  const { filename, width, height, scale, resolution } = data;
  const savers = {
    svg: (chart) => window.Plotly.downloadImage(chart, { format: "svg", filename, width, height }),
    async png(chart) {
      const drawn = await window.Plotly.toImage(chart, { format: "png", width, height, scale, imageDataOnly: true });
      const bytes = Uint8Array.from(atob(drawn), (character) => character.charCodeAt(0));
      const parts = [bytes.subarray(0, PNG_HEADER), Uint8Array.from(resolution), bytes.subarray(PNG_HEADER)];
      const href = URL.createObjectURL(new Blob(parts, { type: "image/png" }));
      Object.assign(document.createElement("a"), { href, download: `${filename}.png` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
  };
  for (const button of parentElement.querySelectorAll("button")) {
    button.onclick = () => savers[button.dataset.format](document.querySelector(".st-key-printed .js-plotly-plot"));
  }
}
