// Lays out report.html. `data` is a list of runs.
'use strict';

const several = data.length > 1;
const answers = [
  {tone: 'yes', sign: '✔', words: 'Yes, even with transfers'},
  {tone: 'maybe', sign: '◐', words: 'Only if the data is already there'},
  {tone: 'no', sign: '✕', words: 'No, keep it on the CPU'},
  {tone: 'maybe', sign: '±', words: 'It depends on the type or values'},
];
const implName = impl =>
    ({opencv: 'Through OpenCV', native: 'With oclperf\'s own kernel'})[impl] ?? `With ${impl}`;
const perRun = make =>
    el('div.columns', data.map(run => el('div', several && el('h3', run.name), make(run))));

data.forEach((run, i) => {
  run.short = several ? `${i + 1}: ${run.label || run.device}` : '';
  run.name = (several ? `${i + 1}: ` : '') +
      [run.label, run.device, run.driver && `driver ${run.driver}`].filter(Boolean).join(', ');
});

/** Of one impl's payoffs. */
const answerTo = payoffs =>
    payoffs.every(each => each.pays === payoffs[0].pays) ? answers[payoffs[0].pays] : answers[3];

function health(run) {
  const cautions = run.facts.filter(([title]) => title === 'Warning' || title === 'Note');
  const tone = run.findings ? 'bad' : run.problems.length + cautions.length > 0 ? 'maybe' : 'yes';
  const tally = el('span.tone', `${tone === 'yes' ? '✔' : '⚠'} ${run.tally}`);
  const problems = Object.assign(
      el('details', el('summary', tally, ' What is wrong, or not done on the device?'),
         bullets(run.problems)),
      {open: run.findings});
  return el(`div.panel.${tone}`, run.problems.length > 0 ? problems : tally, facts(cautions));
}

function answerPanels(run, name) {
  const rows = run.rows.filter(row => row.case === name);
  const impls = unique(rows.map(row => row.impl));
  if (impls.length === 0) return el('p.soft', 'Not in this run.');
  return el('div.columns', impls.map(impl => {
    const payoffs = run.payoffs.filter(each => each.case === name && each.impl === impl);
    const unsound = rows.filter(row => row.impl === impl && !row.sound);
    const statuses = unique(unsound.map(row => row.status));
    const line = ({variants, pays, text}) => {
      const {tone, sign, words} = answers[pays];
      return [
        el(`div.answer.${tone}`, `${sign} `, variants && el('span.ink', variants + ': '), words),
        el('p.soft', 'It ' + text)
      ];
    };
    return el(
        'div.panel', el('h3', implName(impl)),
        payoffs.length === 0 && el('div.answer.no', 'No speedup was measured'), payoffs.map(line),
        unsound.length > 0 &&
            el('p.bad.tone',
               `⚠ Left out: ${unsound.length} of its rows (${statuses.join(', ')}).`));
  }));
}

/** One series for each impl of each run that has such rows. */
function seriesOf(rowsOf) {
  const impls = unique(data.flatMap(rowsOf).map(row => row.impl));
  return data
      .flatMap((run, i) => impls.map((impl, shape) => ({
                                       run,
                                       shape,
                                       number: several ? i + 1 : '',
                                       colour: colourAt(several ? i : shape),
                                       name: several ? `${run.short}, ${impl}` : impl,
                                       rows: rowsOf(run).filter(row => row.impl === impl)
                                     })))
      .filter(series => series.rows.length > 0);
}

/** The steps of each of a case's rows that has any. */
const chainPanels = name => data.flatMap(
    run => run.rows.filter(row => row.case === name && row.steps)
               .map(
                   row =>
                       el('div.panel.night',
                          el('h3', `Where to cut: ${row.size} ${row.variant}`,
                             several && ` (${run.short})`),
                          chainOf(row))));

/** Gives a chooser other values. It stays in the page, and so keeps the keyboard's focus. */
function refill(select, values, wanted, usual) {
  select.replaceChildren(...values.map(value => new Option(value, value)));
  select.value = values.includes(wanted) ? wanted : usual ?? '';
}

/** The question, its answer and its charts, as the address says. `ask(name)` turns to a case. */
function question() {
  const names = unique(data.flatMap(run => run.rows.map(row => row.case)));
  const cases = chooser('Operation', names, () => section.ask(cases.value));
  const choose = () => {
    address.set({name: cases.value, variant: variants.value, size: size.value});
    chart();
  };
  const [variants, size] = [chooser('Variant', [], choose), chooser('Size', [], choose)];
  const answer = el('div');
  const frames = ['Speedup', 'Where the time goes', 'Share of the device\'s limit'].map(chartFrame);
  const charts =
      el('div', el('p', 'Charts of ', variants, ' at ', size), el('div.columns', frames));
  const device = data.every(run => run.gpu) ? 'GPU' : 'OpenCL device';
  const section =
      el('section', el('h2', 'Should I move ', cases, ` to the ${device}?`), answer, charts);

  function chart() {
    const rowsOf = run =>
        run.rows.filter(row => row.case === cases.value && row.sound && row.ms.gpu);
    const known = unique(data.flatMap(rowsOf).map(row => row.variant));
    refill(variants, known, address.get('variant'), known[0]);
    charts.hidden = known.length === 0;
    if (charts.hidden) return;
    const allSeries = seriesOf(run => rowsOf(run).filter(row => row.variant === variants.value));
    const sizes = unique(allSeries.flatMap(series => series.rows)
                             .sort((a, b) => a.pixels - b.pixels)
                             .map(row => row.size));
    refill(size, sizes, address.get('size'), sizes.at(-1));
    frames[0].draw(() => speedupChart(allSeries, sizes));
    frames[1].draw(() => timeChart(allSeries, size.value));
    frames[2].draw(() => shareChart(allSeries, size.value));
  }

  section.show = () => {
    const wanted = address.get('name') || names[0];
    const name = names.find(each => each.toLowerCase() === wanted.toLowerCase());
    cases.value = name ?? '';
    answer.replaceChildren(
        name ? perRun(run => answerPanels(run, name)) :
               banner(`No case called “${wanted}” is in this report. Choose one above.`));
    answer.append(...chainPanels(name));
    chart();
  };
  section.ask = name => {
    address.set({name, variant: '', size: ''});
    section.show();
    cases.focus();
  };
  return section;
}

/** Each case under its answer through OpenCV, or through its first impl. */
function chips(run) {
  const byCase = new Map();
  for (const each of run.payoffs) byCase.set(each.case, [...byCase.get(each.case) ?? [], each]);
  const answerOf = payoffs => answerTo(payoffs.filter(
      each => each.impl === (payoffs.find(one => one.impl === 'opencv') ?? payoffs[0]).impl));
  return el('div.columns.chips', [0, 3, 1, 2].map(i => {
    const names =
        [...byCase].filter(([, payoffs]) => answerOf(payoffs) === answers[i]).map(([name]) => name);
    const {tone, sign, words} = answers[i];
    return names.length > 0 &&
        el(`div.panel.${tone}`, el('h3.tone', `${sign} ${words}`),
           names.map(name => button(name, () => {
                       asking.ask(name);
                       asking.scrollIntoView();
                     })));
  }));
}

function rowDetail(row) {
  const rounds =
      Object.entries(row.rounds)
          .map(
              ([
                key, times
              ]) => [`${key}, ms`, [el('b', digits(row.ms[key])), times && ` (rounds: ${times})`]]);
  const pairs = [
    ['message', row.message], [row.status, row.host_work], ['accuracy', row.accuracy],
    ['kernels', row.kernels], ['limit', row.bound], ...rounds,
    ['repeat', row.repeat && el('code', row.repeat)]
  ];
  return [facts(pairs.filter(([, fact]) => fact)), row.steps && chainOf(row)];
}

function rowTable() {
  const lines = new Map();
  data.forEach((run, i) => run.rows.forEach(row => {
    if (!lines.has(row.id)) lines.set(row.id, {id: row.id, of: []});
    lines.get(row.id).of[i] = row;
  }));
  const figures = [
    ...data[0].figures.map(
        ({title, kind, key}) =>
            [title, row => row[kind][key], kind === 'speedups' || key === 'gpu',
             kind === 'speedups']),
    ['% of limit', row => row.share && 100 * row.share, false, true],
  ].filter(([, , always]) => always || !several);
  const sideBySide = (title, column) => data.map(
      (run, i) =>
          ({title: several ? `${title} (${run.short})` : title, ...column(line => line.of[i])}));
  const columns = [
    {title: 'row', value: line => line.id},
    ...sideBySide(
        'status',
        rowOf => ({
          value: line => rowOf(line)?.severity,
          descending: true,
          show: line => rowOf(line) &&
              (rowOf(line).sound ? 'ok' : el('span.bad.tone', '⚠\u00a0' + rowOf(line).status)),
        })),
    ...figures.flatMap(
        ([title, figure, , descending]) => sideBySide(
            title,
            rowOf => {
              const value = line => rowOf(line) && figure(rowOf(line));
              return {number: true, descending, value, show: line => digits(value(line))};
            })),
  ];
  return table(
      [...lines.values()], columns,
      line => [line.id, ...line.of.map(row => `${row.status} ${row.family}`)].join(' '),
      line => line.of.map((row, i) => [several && el('h3', data[i].name), rowDetail(row)]));
}

const asking = question();
const listed = (title, key, make = run => bullets(run[key])) =>
    data.some(run => run[key].length > 0) && [el('h2', title), perRun(make)];
document.body.append(el(
    'main', el('h1', 'oclperf', !several && data[0].name && ': ' + data[0].name),
    data.filter(run => !run.complete)
        .map(
            run => banner(`${
                several ? run.name + ': this' :
                          'This'} run did not finish. Rows or rounds are missing.`)),
    perRun(health), data.some(run => run.rows.length > 0) && asking,
    listed(
        'Every operation', 'payoffs',
        run =>
            [el('p.soft',
                `Through OpenCV, where it has the operation. To pay is to be over ${
                    run.xtop} times as fast as the CPU. Resident data is already on the device, and stays there.`),
             chips(run)]),
    listed('By family', 'families'), listed('Advice', 'advice'),
    listed('The fastest way', 'winners'), el('h2', 'Rows'), rowTable(),
    el('h2', 'How it was measured'), perRun(run => facts([['Date', run.date], ...run.facts]))));
if (asking.isConnected) address.follow(asking.show);
