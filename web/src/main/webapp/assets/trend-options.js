// How a trend is drawn: bare on a tile, and with axes and ranges on a KPI's page.

const UNITS = [["d", 86400], ["h", 3600], ["min", 60], ["s", 1]];
const VERDICTS = { good: "On target", warning: "At risk", bad: "Off target" };
const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

/** An axis from 0 that holds all the numbers, in round steps of a suitable unit. A goal gets room above it. */
function scale(numbers, { duration, workingDay }, judged) {
  const [low, high] = [Math.min(0, ...numbers), Math.max(0, ...numbers)];
  const span = high - low || 1;
  const units = workingDay ? [["d", workingDay], ...UNITS.slice(1)] : UNITS;
  const [symbol, unit] = duration ? (units.find(([, seconds]) => span >= 2 * seconds) ?? units.at(-1)) : ["", 1];
  const power = 10 ** Math.floor(Math.log10(span / unit / 5));
  const interval = [1, 2, 5, 10].map((factor) => factor * power * unit).find((step) => span / step <= 5);
  return {
    min: Math.floor(low / interval) * interval,
    max: (judged ? Math.floor(high / interval) + 1 : Math.ceil((low + span) / interval)) * interval,
    interval,
    formatter: (value) => `${(value / unit).toLocaleString("en")} ${symbol}`.trim(),
  };
}

function targetLine(target, named) {
  return {
    silent: true,
    symbol: "none",
    precision: -1,
    lineStyle: { color: colour("text"), type: "dashed" },
    label: { show: named, position: "insideStartTop", formatter: "Target", color: colour("quiet"), fontSize: 11 },
    data: target === null ? [] : [{ yAxis: target }],
  };
}

function bands(ranges, { min, max }) {
  return {
    silent: true,
    label: { position: "insideTopRight", fontSize: 11 },
    data: ranges.map(({ bound, status }, index) => [
      {
        name: VERDICTS[status],
        yAxis: ranges[index - 1]?.bound ?? min,
        itemStyle: { color: colour(`${status}-wash`), opacity: 0.7 },
        label: { color: colour(status) },
      },
      { yAxis: bound ?? max },
    ]),
  };
}

function points(trend) {
  const isAlone = (index) => (trend.values[index - 1] ?? trend.values[index + 1] ?? null) === null;
  return {
    type: trend.adds ? "bar" : "line",
    data: trend.values,
    color: colour("chart"),
    barMaxWidth: 32,
    barCategoryGap: "25%",
    itemStyle: { borderRadius: [2, 2, 0, 0] },
    areaStyle: { opacity: 0.12 },
    symbol: "circle",
    showAllSymbol: true,
    symbolSize: (_, { dataIndex }) => (isAlone(dataIndex) ? 5 : 0),
  };
}

function common(trend) {
  return {
    animation: false,
    textStyle: { fontFamily: getComputedStyle(document.body).fontFamily },
    xAxis: {
      type: "category",
      data: [...trend.labels, ...(trend.ahead?.labels ?? [])],
      axisLabel: { show: false, color: colour("quiet"), hideOverlap: true },
      axisTick: { show: false },
      axisLine: { lineStyle: { color: colour("line") } },
    },
    tooltip: {
      trigger: "axis",
      // Drawn on the canvas, where text is never markup and needs no inline style.
      renderMode: "richText",
      confine: true,
      padding: [4, 8],
      backgroundColor: colour("card"),
      borderColor: colour("line"),
      textStyle: { color: colour("text"), fontSize: 12 },
      formatter: ([{ seriesIndex, name, dataIndex }]) =>
        seriesIndex === 0 ? `${name}: ${trend.texts[dataIndex]}` : trend.ahead?.text,
    },
  };
}

export function small(trend) {
  const target = trend.adds ? null : trend.target;
  const numbers = [0, ...trend.values, target];
  return {
    ...common(trend),
    grid: { left: 2, right: 2, top: 6, bottom: 2 },
    yAxis: { show: false, min: Math.min(...numbers), max: Math.max(...numbers) || 1 },
    series: [{ ...points(trend), markLine: targetLine(target, false) }],
  };
}

/** A dashed line from the running total to where it is heading, between dotted ones for the range. */
function projection({ labels, expected, low, high }, totals) {
  const [from, to] = [totals.length - 1, totals.length - 1 + labels.length];
  const line = (end, more) => ({
    type: "line",
    data: [[from, totals.at(-1)], [to, end]],
    color: colour("accent"),
    showSymbol: false,
    silent: true,
    ...more,
  });
  const edge = { lineStyle: { type: "dotted", width: 1 } };
  const endLabel = { show: true, formatter: "Heading for", color: colour("accent"), align: "right", offset: [-8, -10] };
  return [line(low, edge), line(high, { ...edge, endLabel }), line(expected, { lineStyle: { type: "dashed" } })];
}

export function large(trend) {
  const { ahead } = trend;
  let total = 0;
  const judged = trend.target !== null || trend.ranges.length > 0;
  const totals = trend.adds && (judged || ahead) ? trend.values.map((value) => (total += value)) : [];
  const bounds = trend.ranges.map((range) => range.bound);
  const axis = scale([...trend.values, ...totals, trend.target, ...bounds, ahead?.low ?? 0, ahead?.high ?? 0], trend, judged || ahead);
  const options = common(trend);
  options.xAxis.axisLabel.show = true;
  // containLabel leaves no room for the half of a date that juts out at either end.
  const left = Math.max(4, 36 - 7 * axis.formatter(axis.max).length);
  return {
    ...options,
    grid: { left, right: 36, top: 16, bottom: 12, containLabel: true },
    yAxis: {
      ...axis,
      axisLabel: { color: colour("quiet"), formatter: axis.formatter },
      splitLine: { lineStyle: { color: colour("line") } },
    },
    series: [
      { ...points(trend), markLine: targetLine(trend.target, true), markArea: bands(trend.ranges, axis) },
      {
        type: "line",
        data: totals,
        color: colour("accent"),
        showSymbol: false,
        endLabel: { show: true, formatter: "So far", color: colour("accent"), offset: [totals.length > 2 ? -48 : -20, -12] },
      },
      ...(ahead ? projection(ahead, totals) : []),
    ],
  };
}
