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

function intervalChart() {
  const colours = charted.map(row => row.called ? palette[row.ratio > 1 ? 1 : 0] : '#8a939c');
  const labels = charted.map(
      row => `${signs[row.verdict]} ${
          row.id.replace(/\/(size|type)=|\//g, ' ').slice(0, innerWidth / 16)}`);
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
  const x = ratioAxis(
      '← faster     new time over old     slower →',
      [data.threshold, ...charted.flatMap(row => [row.low, row.high])].filter(Boolean));
  const tooltip = {
    callbacks:
        {title: ([item]) => `${charted[item.dataIndex].id}, ${charted[item.dataIndex].deciding}`}
  };
  return {
    type: 'bar',
    data: {labels, datasets},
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
const detail = row => facts(
    Object.entries(row.phases)
        .map(([
               key, change
             ]) => [key, `${digits(change.old)} → ${digits(change.new)} ms: ${change.text}`]));
const phaseFact = ({key, gated, counts, mean, detectable}) =>
    [`${key} (${gated ? 'gated' : 'not gated'})`,
     `${counts}. ${mean.toFixed(3)}× in the geometric mean; ` +
         `the median row could show a slowdown of ${detectable}`];
const frame =
    chartFrame('The largest changes, each in the phase that decided it, with its 90% interval');
frame.lastChild.style.height = `${5 + 1.3 * charted.length}rem`;

document.body.append(
    el('main', el('h1', 'oclperf comparison'),
       el(`div.panel.${data.passes ? 'yes' : 'bad'}`,
          el('div.answer', `${data.passes ? '✔' : '✕'} ${data.gate}`), data.counts),
       facts(data.facts.filter(([title]) => title !== 'Differs')), charted.length > 0 && frame,
       el('h2', 'Rows'), el('p.soft', data.legend),
       table(data.rows, columns, row => `${row.id} ${row.verdict} ${row.notes}`, detail),
       el('h2', 'Phases'), facts(data.phases.map(phaseFact)),
       el('h2', 'What differs between the runs'),
       bullets(data.facts.filter(([title]) => title === 'Differs').map(([, fact]) => fact))));
if (charted.length > 0) frame.draw(intervalChart);
