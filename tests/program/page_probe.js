// Goes at the end of a page, uses it as a reader would, and leaves what it saw in #probe.
'use strict';

addEventListener('load', () => {
  const ids =
      () => [...document.querySelectorAll('tbody td:first-child')].map(td => td.textContent);
  const click = text => [...document.querySelectorAll('button')]
                            .find(each => each.textContent.startsWith(text))
                            ?.click();
  const isDrawn = canvas => canvas.getContext('2d')
                                .getImageData(0, 0, canvas.width, canvas.height)
                                .data.filter(Boolean)
                                .length > 2000;
  const seen = {rows: ids().length};
  click('gpu');
  seen.least = ids()[0];
  click('gpu');
  seen.most = ids()[0];
  const filter = document.querySelector('input[type=search]');
  filter.value = 'NATIVE blur';
  filter.dispatchEvent(new Event('input'));
  seen.filtered = ids();
  click('Blur/');
  seen.detail = document.querySelector('.detail').textContent;
  click('Blur');
  seen.answers = [...document.querySelectorAll('.answer')].map(each => each.textContent);
  seen.charts = [...document.querySelectorAll('canvas')].filter(isDrawn).length;
  seen.injected = document.querySelectorAll('img').length;
  seen.text = document.querySelector('main').textContent;
  seen.requests = performance.getEntriesByType('resource').length;
  seen.overflows = document.documentElement.scrollWidth > innerWidth;
  document.body.append(Object.assign(
      document.createElement('pre'),
      {id: 'probe', textContent: encodeURIComponent(JSON.stringify(seen))}));
});
