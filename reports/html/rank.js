// Lays out the page of a ranking.
'use strict';

function speedChart() {
  const datasets = [
    {
      label: '90% interval',
      data: data.runs.map(run => [run.low, run.high]),
      backgroundColor: styleOf('--ink'),
      barThickness: 3,
      grouped: false
    },
    {
      label: 'speed',
      data: data.runs.map(run => run.speed),
      backgroundColor: palette[3],
      maxBarThickness: 28,
      grouped: false
    },
  ];
  const x = {
    min: 0,
    title: {display: true, text: 'faster →'},
    ticks: {callback: value => +value.toPrecision(3) + '×'}
  };
  return {
    type: 'bar',
    data: {labels: data.runs.map(run => folded(run.name)), datasets},
    options: {
      indexAxis: 'y',
      plugins: {legend: {display: false}},
      scales: {x, y: {ticks: {autoSkip: false}}}
    },
    key: datasets.map(each => [swatch(each.backgroundColor), each.label]).reverse()
  };
}

const missed = run => run.could_not.map(
    ({reason, ids}) =>
        el('details', el('summary', `${run.name}: ${reason} (${ids.length})`), bullets(ids)));
const columns = [
  {title: 'row', value: row => row.id},
  ...data.runs.map(run => ({
                     title: `${data.phase}, ms (${run.name})`,
                     number: true,
                     value: row => run.ms[row.i],
                     show: row => digits(run.ms[row.i])
                   })),
];
function detail({i}) {
  const best = Math.min(...data.runs.map(run => run.ms[i]));
  return bullets(data.runs.map(
      run => `${run.name}: ${
          run.ms[i] === best ? 'the fastest' : ratioText(run.ms[i] / best) + ' as long'}`));
}
const frame = chartFrame(`Speed by the ${data.phase} phase`);
const [ranking, ...breakdowns] = data.tables;

document.body.append(
    el('main', el('h1', 'oclperf rank'),
       data.runs.filter(run => !run.complete)
           .map(run => banner(`${run.name}: this run did not finish. Rows or rounds are missing.`)),
       el('div.panel.yes', el('div.answer.ink', data.headline), data.legend),
       facts(data.warnings.map(text => ['Warning', text])), plainTable(ranking.lines), frame,
       data.shortfalls.length > 0 &&
           [el('h2', 'What each could not do'), bullets(data.shortfalls), data.runs.map(missed)],
       breakdowns.map(({title, lines}) => [el('h2', title), plainTable(lines)]),
       el('h2', 'The rows that all passed'),
       table(data.ids.map((id, i) => ({id, i})), columns, row => row.id, detail)));
frame.draw(speedChart);
