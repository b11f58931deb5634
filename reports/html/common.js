// What both pages share: elements, lists, a table to sort and filter, and a frame for a chart.
// Every text goes into the page as a text node, never as markup.
'use strict';

const data = JSON.parse(document.getElementById('data').textContent);

/** Okabe and Ito's colours, which stay apart for readers who do not see red or green. */
const palette = ['#0072b2', '#e69f00', '#cc79a7', '#56b4e9', '#009e73', '#d55e00'];

/** `el('p.soft', 'text', child)`. Children may be nested lists; empty ones are left out. */
function el(name, ...children) {
  const [tag, ...classes] = name.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const child of children.flat(Infinity)) {
    if (child) element.append(child);
  }
  return element;
}

const button = (text, onclick) => Object.assign(el('button', text), {onclick});
const unique = values => [...new Set(values)];
const bullets = items => el('ul', items.map(item => el('li', item)));
const facts = pairs => el('dl', pairs.map(([title, fact]) => [el('dt', title), el('dd', fact)]));
const banner = text => Object.assign(el('div.banner', '⚠ ', text), {role: 'alert'});
const digits = value => value == null ? '' : value >= 100 ? value.toFixed(0) : value.toPrecision(3);

function chooser(label, values, onchange) {
  const select = el('select', values.map(value => new Option(value, value)));
  return Object.assign(select, {ariaLabel: label, onchange});
}

/**
 * A column has a `title`, and a `value(row)` to sort by; `show(row)` if that is not what it shows;
 * and `number`. A row has `id`. Only some hundred rows are in the page at a time.
 */
function table(rows, columns, wordsOf, detailOf) {
  const step = 200;
  let sorted = rows;
  let shown = step;
  const words = new Map(rows.map(row => [row, wordsOf(row).toLowerCase()]));
  const filter = Object.assign(el('input'), {
    type: 'search',
    ariaLabel: 'Filter',
    placeholder: 'Filter: words that a row must have',
    size: 40
  });
  const [body, count] = [el('tbody'), el('span.soft')];
  const more = button('Show more', () => draw(shown + 5 * step));
  const heads = columns.map(
      (column, i) => el(column.number ? 'th.number' : 'th', button(column.title, () => sort(i))));

  function line(row) {
    const cells = columns.map(
        column => el(column.number ? 'td.number' : 'td', (column.show ?? column.value)(row)));
    const tr = el('tr', cells);
    cells[0].replaceChildren(button(row.id.split(/(?<=\/)/).map(part => [part, el('wbr')]), () => {
      if (tr.nextSibling?.className === 'detail') return tr.nextSibling.remove();
      tr.after(el('tr.detail', Object.assign(el('td', detailOf(row)), {colSpan: columns.length})));
    }));
    return tr;
  }

  function draw(most) {
    shown = most;
    const wanted = filter.value.toLowerCase().split(/\s+/);
    const matching = sorted.filter(row => wanted.every(word => words.get(row).includes(word)));
    body.replaceChildren(...matching.slice(0, shown).map(line));
    count.textContent = ` ${matching.length} of ${
        rows.length} rows. Click a heading to sort, or a row for its details.`;
    more.hidden = matching.length <= shown;
  }

  function sort(i) {
    const sign = heads[i].ariaSort === 'ascending' ? -1 : 1;
    heads.forEach(
        (head, j) => head.ariaSort = j !== i ? null :
            sign > 0                         ? 'ascending' :
                                               'descending');
    const {value} = columns[i];
    const order = new Intl.Collator('en', {numeric: true}).compare;
    const compare = (a, b) => typeof a === 'string' ? order(a, b) : a - b;
    const [known, unknown] =
        [rows.filter(row => value(row) != null), rows.filter(row => value(row) == null)];
    sorted = known.sort((a, b) => sign * compare(value(a), value(b))).concat(unknown);
    draw(step);
  }

  filter.oninput = () => draw(step);
  draw(step);
  return el(
      'div', filter, count, el('div.scroll', el('table', el('thead', el('tr', heads)), body)),
      more);
}

const styleOf = name => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

/** A titled chart. Its `draw(config)` replaces what it shows, and follows the colour scheme. */
function chartFrame(title) {
  const canvas = Object.assign(el('canvas'), {role: 'img', ariaLabel: title});
  const frame = el('div.panel', el('h3', title), el('div.chart', canvas));
  let configure;
  frame.draw = (makeConfig = configure) => {
    configure = makeConfig;
    Object.assign(Chart.defaults, {
      color: styleOf('--soft'),
      borderColor: styleOf('--line'),
      animation: false,
      maintainAspectRatio: false
    });
    Chart.getChart(canvas)?.destroy();
    new Chart(canvas, configure());
  };
  matchMedia('(prefers-color-scheme: dark)')
      .addEventListener('change', () => configure && frame.draw());
  return frame;
}

/** An axis of ratios, with a line at 1. */
function ratioAxis(text, values) {
  const [min, max] = [
    values.reduce((a, b) => Math.min(a, b), 1) / 1.15,
    values.reduce((a, b) => Math.max(a, b), 1) * 1.15
  ];
  const steps = max / min > 100 ? [1] : max / min > 6 ? [1, 2, 5] : [1, 1.25, 1.5, 2, 3, 5, 6.5, 8];
  const marks = [1e-4, 1e-3, 0.01, 0.1, 1, 10, 100, 1e3, 1e4].flatMap(
      power => steps.map(step => +(step * power).toPrecision(3)));
  return {
    type: 'logarithmic',
    min,
    max,
    title: {display: true, text},
    afterBuildTicks: axis => axis.ticks =
        marks.filter(value => value >= min && value <= max).map(value => ({value})),
    ticks: {callback: value => value + '×'},
    grid: {color: line => styleOf(line.tick?.value === 1 ? '--ink' : '--line')},
  };
}
