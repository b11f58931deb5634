// What all charts share: a frame, colours, labels, a key and an axis of ratios.
'use strict';

const styleOf = name => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

/** A run's or a series' colour. No two are the same. */
const colourAt = i => palette[i] ?? `hsl(${Math.round(137.5 * i) % 360} 55% 45%)`;

/** A label as lines, since a chart cuts off one that takes over half of its width. */
function folded(text, width = innerWidth < 640 ? 20 : 44) {
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S{1,${width}}`, 'gu')) ?? [''];
}

/** A key above a chart, which wraps where a chart's own legend would be clipped. */
const chartKey = entries => el('p.key', entries.map(([mark, text]) => el('span', mark, ' ', text)));
function swatch(colour) {
  const mark = el('span.swatch');
  mark.style.background = colour;
  return mark;
}

/**
 * A titled chart. Its `draw(makeConfig)` replaces what it shows, and follows the colour scheme. A
 * config may also hold a `key`. Bars that lie get the height that their labels need.
 */
function chartFrame(title) {
  const canvas = Object.assign(el('canvas'), {role: 'img', ariaLabel: title});
  const [holder, key] = [el('div.chart', canvas), el('div')];
  const frame = el('div.panel', el('h3', title), key, holder);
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
    const {key: entries, ...config} = configure();
    key.replaceChildren(entries ? chartKey(entries) : '');
    const lines = config.data.labels.map(label => Array.isArray(label) ? label.length : 1);
    holder.style.height = config.options.indexAxis === 'y' ?
        `${Math.max(9, 5 + lines.length * (0.7 + 0.95 * Math.max(1, ...lines)))}rem` :
        '';
    new Chart(canvas, config);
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
