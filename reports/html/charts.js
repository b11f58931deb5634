// The three charts of one variant of a case. A series is one impl in one run.
'use strict';

const legend = {
  display: false
};
const atSize = (series, size) => series.rows.find(row => row.size === size);
const barLabel = name => folded(name, 20);

/** Its outline tells the impl, and its number the run. */
function markOf(series) {
  const canvas = Object.assign(el('canvas.mark'), {width: 20, height: 20});
  const pen = canvas.getContext('2d');
  const corners = [24, 4, 6, 3, 5, 8][series.shape % 6];
  for (let i = 0; i < corners; ++i) {
    const angle = Math.PI * (2 * i + 1) / corners;
    const radius = series.number ? 10 : 7;
    pen.lineTo(10 + radius * Math.sin(angle), 10 + radius * Math.cos(angle));
  }
  pen.fillStyle = series.colour;
  pen.fill();
  Object.assign(pen, {fillStyle: '#fff', font: 'bold 11px sans-serif', textAlign: 'center'});
  pen.fillText(series.number, 10, 14);
  return canvas;
}

const speedupAxis = datasets =>
    ratioAxis('above 1× beats the CPU', datasets.flatMap(each => each.data).filter(Boolean));

function speedupBars(allSeries, size) {
  const datasets = [['gpu', 'resident'], ['gpu_total', 'with transfers']].map(
      ([key, label], i) => ({
        label,
        data: allSeries.map(series => atSize(series, size).speedups[key] ?? null),
        backgroundColor: palette[[0, 3][i]],
        base: 1
      }));
  return {
    type: 'bar',
    data: {labels: allSeries.map(series => barLabel(series.name)), datasets},
    options: {
      indexAxis: 'y',
      maxBarThickness: 20,
      plugins: {legend},
      scales: {x: speedupAxis(datasets)}
    },
    key: datasets.map(each => [swatch(each.backgroundColor), each.label])
  };
}

function speedupChart(allSeries, sizes) {
  if (sizes.length === 1) return speedupBars(allSeries, sizes[0]);
  const line = (series, key, label, dashed) => ({
    label: series.name + label,
    data: sizes.map(size => atSize(series, size)?.speedups[key] ?? null),
    borderColor: series.colour,
    backgroundColor: series.colour,
    borderDash: dashed ? [5, 4] : [],
    borderWidth: 2,
    pointStyle: markOf(series),
    pointRadius: 8,
    spanGaps: true,
  });
  const datasets = allSeries.flatMap(
      series =>
          [line(series, 'gpu', '', false), line(series, 'gpu_total', ', with transfers', true)]);
  const x = {offset: true, title: {display: true, text: 'solid: resident; dashed: with transfers'}};
  return {
    type: 'line',
    data: {labels: sizes, datasets},
    options: {plugins: {legend}, scales: {x, y: speedupAxis(datasets)}},
    key: allSeries.map(series => [markOf(series), series.name])
  };
}

function timeChart(allSeries, size) {
  const bars = allSeries.filter(series => atSize(series, size))
                   .map(series => ({...series, ms: atSize(series, size).ms}));
  const cpus = bars.filter((bar, i) => bar.run !== bars[i - 1]?.run);
  const beyond = (whole, part) => whole == null ? null : Math.max(0, whole - part);
  const parts = [
    ['kernel', ms => ms.kernel ?? ms.gpu],
    ['host overhead', ms => beyond(ms.gpu, ms.kernel ?? ms.gpu)],
    ['transfers', ms => beyond(ms.gpu_total, ms.gpu)],
  ];
  const datasets = parts.map(
      ([label, timeOf], i) =>
          ({label, data: bars.map(bar => timeOf(bar.ms)), backgroundColor: palette[[0, 1, 3][i]]}));
  datasets.push({
    label: 'CPU',
    data: [...bars.map(() => null), ...cpus.map(bar => bar.ms.cpu)],
    backgroundColor: '#8a939c'
  });
  const labels =
      [...bars.map(bar => bar.name), ...cpus.map(bar => `${bar.run.short} CPU`)].map(barLabel);
  const scales = {
    x: {stacked: true, title: {display: true, text: `ms at ${size}`}},
    y: {stacked: true}
  };
  return {
    type: 'bar',
    data: {labels, datasets},
    options: {indexAxis: 'y', maxBarThickness: 28, plugins: {legend}, scales},
    key: datasets.map(each => [swatch(each.backgroundColor), each.label])
  };
}

function shareChart(allSeries, size) {
  const bars =
      allSeries.map(series => [series.name, atSize(series, size)]).filter(([, row]) => row?.share);
  const text = bars.length > 0 ?
      `% at ${size} (${unique(bars.map(([, row]) => row.bound)).join('; ')})` :
      'not measured';
  const datasets = [{
    label: '% of the limit',
    data: bars.map(([, row]) => 100 * row.share),
    backgroundColor: palette[0]
  }];
  const scales = {x: {min: 0, suggestedMax: 100, title: {display: true, text: folded(text, 30)}}};
  return {
    type: 'bar',
    data: {labels: bars.map(([name]) => barLabel(name)), datasets},
    options: {indexAxis: 'y', maxBarThickness: 28, plugins: {legend}, scales}
  };
}
