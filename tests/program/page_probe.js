// Goes at the end of a page, uses it as a reader would, and leaves what it saw in #probe.
'use strict';

addEventListener('load', () => {
  const ids =
      () => [...document.querySelectorAll('tr.row td:first-child')].map(td => td.textContent);
  const click = text => [...document.querySelectorAll('button')]
                            .find(each => each.textContent.startsWith(text))
                            ?.click();
  const isDrawn = canvas => canvas.getContext('2d')
                                .getImageData(0, 0, canvas.width, canvas.height)
                                .data.filter(Boolean)
                                .length > 2000;
  const texts = selector => [...document.querySelectorAll(selector)].map(each => each.textContent);
  const seen = {rows: ids().length, title: document.title, banners: texts('.banner')};
  seen.opened = {
    ids: ids(),
    choices: [...document.querySelectorAll('select')].map(each => each.value),
    details: texts('.detail').length,
    reasons: texts('.reason'),
    keys: texts('.key span:not(.swatch)'),
    types: [...document.querySelectorAll('.chart canvas')].map(
        each => Chart.getChart(each)?.config.type)
  };
  if (location.hash) return report(seen);
  click('speedup');
  seen.best = ids()[0];
  click('gpu');
  seen.least = ids()[0];
  click('gpu');
  seen.most = ids()[0];
  const filter = document.querySelector('input[type=search]');
  filter.value = 'NATIVE blur';
  filter.dispatchEvent(new Event('input'));
  seen.filtered = ids();
  document.querySelector('tr.row td:last-child').click();
  seen.detail = document.querySelector('.detail').textContent;
  click('Blur');
  seen.answers = [...document.querySelectorAll('.answer')].map(each => each.textContent);
  seen.address = location.hash;
  seen.focus = document.activeElement.ariaLabel;
  seen.charts = [...document.querySelectorAll('.chart canvas')].filter(isDrawn).length;
  seen.injected = document.querySelectorAll('img').length;
  seen.text = document.querySelector('main').textContent;
  seen.requests = performance.getEntriesByType('resource').length;
  seen.overflows = [...document.querySelectorAll('html, .scroll')].some(
      each => each.scrollWidth > each.clientWidth);
  report(seen);
});

function report(seen) {
  document.body.append(Object.assign(
      document.createElement('pre'),
      {id: 'probe', textContent: encodeURIComponent(JSON.stringify(seen))}));
}
