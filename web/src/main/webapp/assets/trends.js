// Draws each trend. A chart's element outlives the swaps around it, so it only gets new data.
import { large, small } from "./trend-options.js";

const charts = new Map();
const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => charts.get(target)?.chart.resize()));

function begin(element) {
  const chart = echarts.init(element);
  // The whole column above a point leads to its instances, since a line is hard to hit.
  element.addEventListener("click", ({ offsetX, offsetY }) => {
    const [index] = chart.convertFromPixel({ seriesIndex: 0 }, [offsetX, offsetY]);
    const link = JSON.parse(element.parentElement.dataset.trend).links[index];
    if (link) {
      location.assign(link);
    }
  });
  charts.set(element, { chart });
  sizes.observe(element);
}

function draw(always) {
  for (const [element, { chart }] of charts) {
    if (!element.isConnected) {
      sizes.unobserve(element);
      charts.delete(element);
      chart.dispose();
    }
  }
  for (const element of document.querySelectorAll(".chart")) {
    if (!charts.has(element)) {
      begin(element);
    }
    const drawn = charts.get(element);
    const data = element.parentElement.dataset.trend;
    if (always || drawn.data !== data) {
      drawn.data = data;
      const options = "large" in element.parentElement.dataset ? large : small;
      drawn.chart.setOption(options(JSON.parse(data)), true);
    }
  }
}

draw(true);
document.addEventListener("htmx:afterSwap", () => draw(false));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => draw(true));
// Paper has its own width and colours, and a browser does not wait for the observer before it prints.
matchMedia("print").addEventListener("change", () => {
  charts.forEach(({ chart }) => chart.resize());
  draw(true);
});
