// Lays out the page of a comparison.
'use strict';

const signs = {
  broke: '✕',
  regressed: '▲',
  inconclusive: '?',
  improved: '▼',
  fixed: '✔',
  same: '='
};
const verdictOf = row => `${signs[row.verdict] ?? ''}\u00a0${row.verdict}`;
const toneOf = row => row.fails                 ? 'bad' :
    ['improved', 'fixed'].includes(row.verdict) ? 'yes' :
                                                  'no';

/** The rows that were called, and then those that moved most. */
const charted = data.rows.filter(row => row.deciding)
                    .map(row => ({
                           ...row,
                           ...row.phases[row.deciding],
                           called: ['regressed', 'improved'].includes(row.verdict)
                         }))
                    .sort(
                        (a, b) => b.called - a.called ||
                            Math.abs(Math.log(b.ratio)) - Math.abs(Math.log(a.ratio)))
                    .slice(0, 30)
                    .sort((a, b) => b.ratio - a.ratio);

const grey = '#8a939c';

/** Dashed lines at the threshold, either way. */
const thresholdLines = {
  id: 'thresholds',
  beforeDatasetsDraw({ctx, chartArea, scales}) {
    ctx.save();
    ctx.strokeStyle = styleOf('--bad');
    ctx.setLineDash([4, 4]);
    ctx.beginPath();
    for (const ratio of [data.threshold, 1 / data.threshold]) {
      ctx.moveTo(scales.x.getPixelForValue(ratio), chartArea.top);
      ctx.lineTo(scales.x.getPixelForValue(ratio), chartArea.bottom);
    }
    ctx.stroke();
    ctx.restore();
  }
};

function intervalChart() {
  const colours = charted.map(row => row.called ? palette[row.ratio > 1 ? 1 : 0] : grey);
  const labels = charted.map(
      row => folded(
          `${signs[row.verdict]} ${row.id.replace(/\/(size|type)=|\//g, ' ')}`,
          Math.min(70, Math.floor(innerWidth / 19))));
  const datasets = [
    {
      type: 'line',
      label: 'ratio',
      data: charted.map(row => row.ratio),
      showLine: false,
      pointRadius: 4,
      backgroundColor: styleOf('--ink')
    },
    {
      label: '90% interval',
      data: charted.map(row => [row.low, row.high]),
      backgroundColor: colours,
      maxBarThickness: 8
    },
  ];
  const x = ratioAxis(['new time over old', '← faster     slower →'], [
    data.threshold, 1 / data.threshold, ...charted.flatMap(row => [row.low, row.high])
  ].filter(Boolean));
  const tooltip = {
    callbacks:
        {title: ([item]) => `${charted[item.dataIndex].id}, ${charted[item.dataIndex].deciding}`}
  };
  return {
    type: 'bar',
    data: {labels, datasets},
    plugins: [thresholdLines],
    key: [
      [swatch(palette[1]), '▲ regressed'], [swatch(palette[0]), '▼ improved'],
      [swatch(grey), '= same, or ? inconclusive'], ['●', 'the ratio, on its interval'],
      [
        el('span.bad.tone', '┆'),
        `the threshold of ${+ (100 * (data.threshold - 1)).toFixed(3)}%, either way`
      ]
    ],
    options: {
      indexAxis: 'y',
      plugins: {legend: {display: false}, tooltip},
      scales: {x, y: {ticks: {autoSkip: false}}}
    }
  };
}

const columns = [
  {title: 'row', value: row => row.id},
  {
    title: 'verdict',
    value: row => row.rank,
    show: row => el(`span.tone.${toneOf(row)}`, verdictOf(row))
  },
  ...data.phases.filter(phase => phase.gated).map(({key}) => ({
                                                    title: key,
                                                    number: true,
                                                    value: row => row.phases[key]?.ratio,
                                                    show: row => row.phases[key]?.text
                                                  })),
  {title: 'notes', value: row => row.notes},
];
const detail = row => facts([
  ...Object.entries(row.phases)
      .map(([key,
             change]) => [key, `${digits(change.old)} → ${digits(change.new)} ms: ${change.text}`]),
  ...row.repeat ? [['repeat', el('code', row.repeat)]] : []
]);

/** The rows that fail the gate, or else those that are too blunt for it. */
const blunt = new Set(data.too_blunt);
const failing = data.rows.filter(row => row.fails);
const behind = failing.length > 0 ? failing : data.rows.filter(row => blunt.has(row.id));
const reason = row =>
    el('div.reason', el('span.tone.bad', verdictOf(row)), ' ', el('b', breakable(row.id)),
       row.deciding && ` ${row.deciding} ${row.phases[row.deciding].text}`,
       row.notes && el('div.soft', row.notes), row.repeat && el('div', el('code', row.repeat)));
const phaseFact = ({key, gated, counts, mean, detectable}) =>
    [`${key} (${gated ? 'gated' : 'not gated'})`,
     `${counts}. ${mean}× in the geometric mean; ` +
         `the median row could show a slowdown of ${detectable}`];
const frame =
    chartFrame('The largest changes, each in the phase that decided it, with its 90% interval');

document.body.append(
    el('main', el('h1', 'oclperf comparison'),
       !data.complete && banner('A run did not finish. Rows or rounds are missing.'),
       el(`div.panel.${data.passes ? 'yes' : 'bad'}`,
          el('div.answer', `${data.passes ? '✔' : '✕'} ${data.gate}`), data.counts,
          behind.map(reason)),
       facts(data.facts.filter(([title]) => title !== 'Differs')), charted.length > 0 && frame,
       el('h2', 'Rows'), el('p.soft', data.legend),
       table(data.rows, columns, row => `${row.id} ${row.verdict} ${row.notes}`, detail),
       el('h2', 'Phases'), facts(data.phases.map(phaseFact)),
       el('h2', 'What differs between the runs'),
       bullets(data.facts.filter(([title]) => title === 'Differs').map(([, fact]) => fact))));
if (charted.length > 0) frame.draw(intervalChart);
