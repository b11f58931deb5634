// A chain's steps, each with a bar for either side, and its best plan.
'use strict';

function chainOf(row) {
  const longest = Math.max(...row.steps.flatMap(step => [step.cpu, step.gpu]));
  const bar = (step, i, side, colour) => {
    const chosen = row.plan?.sides[i] === side;
    const mark = swatch(chosen ? colour : '#8a939c');
    mark.style.width = `${0.1 + 7 * step[side] / longest}rem`;
    return step[side] != null &&
        [mark, ' ', el(chosen ? 'b' : 'span', digits(step[side]), chosen && ' ✔')];
  };
  const lines = row.steps.map(
      (step, i) =>
          [step.name, step.status === 'ok' ? 'ok' : el('span.bad.tone', `⚠\u00a0${step.status}`),
           bar(step, i, 'cpu', palette[1]), bar(step, i, 'gpu', palette[0]), digits(step.kernel),
           step.up != null && `${digits(step.up)} up, ${digits(step.down)} down`]);
  return el(
      'div.chain', row.plan && el('p', el('b', 'Best plan (✔): '), row.plan.text), plainTable([
        ['step', 'status', 'CPU, ms', 'device, ms', 'kernel, ms', 'a cut before it, ms'], ...lines
      ]));
}
