// The three charts of one variant of a case. A series is {name, rows}: one impl in one run.
'use strict';

const shapes = ['circle', 'rect', 'triangle', 'rectRot', 'star', 'crossRot'];
const legend = {
  position: 'bottom',
  labels: {boxWidth: 22, boxHeight: 8, padding: 8}
};
const atSize = (series, size) => series.rows.find(row => row.size === size);

function speedupChart(allSeries, sizes) {
  const line = (series, i, key, label, dashed) => ({
    label: series.name + label,
    data: sizes.map(size => atSize(series, size)?.speedups[key] ?? null),
    borderColor: palette[i % palette.length],
    backgroundColor: dashed ? 'transparent' : palette[i % palette.length],
    borderDash: dashed ? [5, 4] : [],
    borderWidth: 2,
    pointStyle: shapes[i % shapes.length],
    pointRadius: 5,
    spanGaps: true,
  });
  const datasets = allSeries.flatMap(
      (series, i) =>
          [line(series, i, 'gpu', '', false),
           line(series, i, 'gpu_total', ', with transfers', true)]);
  const labels = {...legend.labels, filter: item => item.datasetIndex % 2 === 0};
  const x = {offset: true, title: {display: true, text: 'solid: resident; dashed: with transfers'}};
  const y =
      ratioAxis('above 1× beats the CPU', datasets.flatMap(each => each.data).filter(Boolean));
  return {
    type: 'line',
    data: {labels: sizes, datasets},
    options: {plugins: {legend: {...legend, labels}}, scales: {x, y}}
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
      [...bars.map(bar => bar.name), ...cpus.map(bar => bar.name.replace(/\S+$/, 'CPU'))];
  const scales = {
    x: {stacked: true, title: {display: true, text: `ms at ${size}`}},
    y: {stacked: true}
  };
  return {
    type: 'bar',
    data: {labels, datasets},
    options: {indexAxis: 'y', maxBarThickness: 28, plugins: {legend}, scales}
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
  const scales = {x: {min: 0, suggestedMax: 100, title: {display: true, text}}};
  return {
    type: 'bar',
    data: {labels: bars.map(([name]) => name), datasets},
    options: {indexAxis: 'y', maxBarThickness: 28, plugins: {legend: {display: false}}, scales}
  };
}
