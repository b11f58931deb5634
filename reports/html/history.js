// Lays out the page of a history.
'use strict';

const kinds = {
  broke: ['✕', 'bad'],
  slower: ['▲', 'bad'],
  unconfirmed: ['?', 'maybe'],
  faster: ['▼', 'yes'],
  fixed: ['✔', 'yes'],
  added: ['+', 'no'],
  removed: ['−', 'no'],
  drift: ['~', 'maybe'],
};
const kindOf = ({kind}) => el(`span.tone.${kinds[kind][1]}`, `${kinds[kind][0]}\u00a0${kind}`);
const days = data.dates.map(date => date.slice(0, 10));
const phases = unique(data.rows.flatMap(row => Object.keys(row.trends)));
const colourOf = phase => palette[phases.indexOf(phase) % palette.length];
const isStep = ({kind}) => kind === 'slower' || kind === 'faster';

const findingsById = new Map(data.rows.map(row => [row.id, []]));
for (const {run, findings} of [{findings: data.drifts}, ...data.nights]) {
  for (const finding of findings) findingsById.get(finding.id).push({...finding, run});
}
const findingsOf = row => findingsById.get(row.id);
const levelAt = (trend, run) => trend.levels.findLast(level => level.run <= run)?.ms;
const overall = trend => trend && trend.levels.at(-1).ms / trend.levels[0].ms;

/** Draws a dashed line at each of `runs`. */
const marks = runs => ({
  id: 'marks',
  beforeDatasetsDraw({ctx, chartArea, scales}) {
    ctx.save();
    ctx.strokeStyle = styleOf('--soft');
    ctx.setLineDash([3, 4]);
    ctx.beginPath();
    for (const run of runs) {
      ctx.moveTo(scales.x.getPixelForValue(run), chartArea.top);
      ctx.lineTo(scales.x.getPixelForValue(run), chartArea.bottom);
    }
    ctx.stroke();
    ctx.restore();
  }
});

function nightlyChart(datasets, yTitle, markedRuns, showLegend) {
  return {
    type: 'line',
    data: {labels: days, datasets},
    plugins: [marks(markedRuns)],
    options: {
      interaction: {mode: 'index', intersect: false},
      plugins: {
        legend: {display: showLegend, position: 'bottom', labels: {boxWidth: 22, boxHeight: 2}},
        tooltip: {callbacks: {title: ([item]) => data.dates[item.dataIndex]}}
      },
      scales: {
        x: {ticks: {maxRotation: 0, autoSkipPadding: 24}, grid: {display: false}},
        y: {title: {display: true, text: yTitle}, grace: '10%'}
      }
    }
  };
}

function suiteChart() {
  const meanAt = (trends, run) => {
    const logs = trends.filter(trend => trend.ms[run])
                     .map(trend => Math.log(trend.ms[run] / trend.levels[0].ms));
    return logs.length > 0 ? Math.exp(logs.reduce((a, b) => a + b) / logs.length) : null;
  };
  const datasets = phases.map((phase, i) => {
    const trends = data.rows.map(row => row.trends[phase]).filter(Boolean);
    return {
      label: phase,
      data: days.map((_, run) => meanAt(trends, run)),
      borderColor: colourOf(phase),
      backgroundColor: colourOf(phase),
      borderDash: [[], [6, 3], [2, 2]][i % 3],
      borderWidth: 2,
      pointRadius: days.length > 60 ? 0 : 2
    };
  });
  const stepped = data.nights.filter(night => night.findings.some(isStep));
  return nightlyChart(datasets, 'time over first level', stepped.map(night => night.run), true);
}

function trendFrame(phase, trend) {
  const noise = trend.noise > 0 ? `: noise of ${(100 * trend.noise).toFixed(1)}% a night` : '';
  const frame = chartFrame(phase + noise);
  const datasets = [
    {
      label: 'level',
      data: trend.ms.map((ms, run) => ms && levelAt(trend, run)),
      borderColor: '#8a939c',
      borderWidth: 2,
      stepped: 'middle',
      pointRadius: 0
    },
    {label: phase, data: trend.ms, backgroundColor: colourOf(phase), showLine: false},
  ];
  const steps = trend.levels.slice(1).map(level => level.run);
  // A chart takes its size from the page, which holds the frame only after this returns.
  queueMicrotask(() => frame.draw(() => nightlyChart(datasets, 'ms', steps, false)));
  return frame;
}

/** At least a fifth from bottom to top, so that a quiet row looks quiet. */
function sparkline(phase, trend) {
  const shape = (name, attributes) => {
    const element = document.createElementNS('http://www.w3.org/2000/svg', name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    return element;
  };
  const logs = trend.ms.filter(Boolean).map(Math.log);
  const [low, high] = [Math.min(...logs), Math.max(...logs)];
  const y = ms => 11 - 20 * (Math.log(ms) - (low + high) / 2) / Math.max(high - low, 0.2);
  const x = run => 1 + 108 * run / Math.max(days.length - 1, 1);
  const d = trend.ms.map((ms, run) => {
    if (!ms) return '';
    return `${trend.ms[run - 1] ? 'L' : 'M'}${x(run).toFixed(1)} ${y(ms).toFixed(1)}h0`;
  });
  const svg = shape('svg', {width: 110, height: 22, class: 'sparkline', 'aria-hidden': true});
  svg.append(shape('path', {d: d.join(''), stroke: colourOf(phase)}));
  return svg;
}

function findingList(findings) {
  const item = finding => [kindOf(finding), ` ${finding.id} `, el('span.soft', finding.text)];
  const [shown, rest] = [findings.slice(0, 6), findings.slice(6)];
  return [
    bullets(shown.map(item)),
    rest.length > 0 && el('details', el('summary', `${rest.length} more`), bullets(rest.map(item)))
  ];
}

const nightPanel = night =>
    el(`div.panel.night.${kinds[night.findings[0].kind][1]}`, el('h3', night.title),
       facts(night.changed.map(line => ['Changed', line])), findingList(night.findings));

const phaseColumn = phase => ({
  title: phase,
  number: true,
  value: row => overall(row.trends[phase]),
  show: ({trends: {[phase]: trend}}) =>
      trend && [sparkline(phase, trend), ' ' + ratioText(overall(trend))]
});
const columns = [
  {title: 'row', value: row => row.id},
  {title: 'status', value: row => row.status},
  ...phases.map(phaseColumn),
  {
    title: 'latest finding',
    descending: true,
    value: row => findingsOf(row).at(-1)?.run,
    show: row => findingsOf(row).slice(-1).map(each => [kindOf(each), ' ', days[each.run]])
  },
];
const detail = row =>
    [bullets(findingsOf(row).map(each => [days[each.run], ' ', kindOf(each), ' ', each.text])),
     el('div.columns', Object.entries(row.trends).map(entry => trendFrame(...entry)))];
const wordsOf = row => [row.id, row.status,
                        ...findingsOf(row).map(each => `${each.kind} ${days[each.run] ?? ''}`)]
                           .join(' ');
const rows = [...data.rows].sort((a, b) => findingsOf(b).length - findingsOf(a).length);
const panels = [...data.nights].reverse().map(nightPanel);
const frame = chartFrame('The geometric mean of all rows. A dashed line marks a night with a step');

document.body.append(
    el('main', el('h1', 'oclperf history'),
       el('div.panel.no', el('div.answer.ink', data.headline), data.closing.join(' ')), facts([
         ['First', data.first], ['Last', data.last], ...data.warnings.map(text => ['Warning', text])
       ]),
       phases.length > 0 && frame,
       panels.length > 0 && [el('h2', 'Nights'), el('p.soft', data.legend), panels.slice(0, 8)],
       panels.length > 8 &&
           el('details', el('summary', `Earlier nights: ${panels.length - 8}`), panels.slice(8)),
       data.drifts.length > 0 &&
           [el('h2', 'Gradual, with no night to blame'), findingList(data.drifts)],
       el('h2', 'Rows'), el('p.soft', 'Beside each trend is its last level over its first.'),
       table(rows, columns, wordsOf, detail)));
if (phases.length > 0) frame.draw(suiteChart);
