// What all pages share: elements, lists, and the address, which holds what is on screen.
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

/** A ratio, with as many decimals as it takes not to be 0. */
const ratioText = value => (value >= 0.1 ? value.toFixed(2) : value.toPrecision(2)) + '×';

/** An id that may break after each slash. */
const breakable = id => id.split(/(?<=\/)/).map(part => [part, el('wbr')]);

/** `#Blur&filter=native`. The part without a key is kept under `name`. */
const address = {
  values: new Map(),
  listeners: [],

  read() {
    this.values = new Map([...new URLSearchParams(location.hash.slice(1))].map(
        ([key, value], i) => i === 0 && value === '' ? ['name', key] : [key, value]));
  },
  get(key) {
    return this.values.get(key) ?? '';
  },
  /** An empty value removes its key. */
  set(changes) {
    for (const [key, value] of Object.entries(changes)) this.values.set(key, value);
    const rest = new URLSearchParams([...this.values].filter(([key, v]) => v && key !== 'name'));
    const parts = [encodeURIComponent(this.get('name')), rest.toString()].filter(Boolean);
    history.replaceState(null, '', '#' + parts.join('&'));
  },
  /** Calls `show` now, and whenever the reader changes the address. */
  follow(show) {
    this.listeners.push(show);
    show();
  },
};
address.read();
addEventListener('hashchange', () => {
  address.read();
  address.listeners.forEach(show => show());
});
