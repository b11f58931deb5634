// The table of a page. The address keeps its filter, its order and the row that is open.
'use strict';

/** Each cell knows its column, which a narrow screen shows beside it. */
function cellOf(column, content) {
  const cell = el(column.number ? 'td.number' : 'td', content);
  cell.dataset.title = column.title;
  return cell;
}

/** A small table of texts, whose first line is its header. */
const plainTable = ([header, ...lines]) => el(
    'div.scroll',
    el('table.plain', el('thead', el('tr', header.map(title => el('th', title)))),
       el('tbody',
          lines.map(line => el('tr', line.map((text, i) => cellOf({title: header[i]}, text)))))));

/**
 * A column has a `title`, and a `value(row)` to sort by; `show(row)` if that is not what it shows;
 * `number`; and `descending` if the first click should put the largest first. A row has `id`. Only
 * some hundred rows are in the page at a time.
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
  const [body, count] = [el('tbody'), Object.assign(el('span.soft'), {role: 'status'})];
  const more = button('Show more', () => {
    const first = shown;
    draw(shown + 5 * step);
    body.querySelectorAll('tr.row button')[first].focus();
  });
  const heads = columns.map(
      (column, i) => el(column.number ? 'th.number' : 'th', button(column.title, () => {
                          const now = heads[i].ariaSort;
                          const down = now ? now === 'ascending' : column.descending;
                          address.set({sort: column.title, order: down ? 'descending' : ''});
                          sort();
                          draw(step);
                        })));

  function line(row) {
    const name = Object.assign(el('button', breakable(row.id)), {ariaExpanded: 'false'});
    const cells = columns.map(
        (column, i) => cellOf(column, i === 0 ? name : (column.show ?? column.value)(row)));
    const tr = el('tr.row', cells);
    const detail = () =>
        el('tr.detail', Object.assign(el('td', detailOf(row)), {colSpan: columns.length}));
    tr.onclick = event => {
      if (!name.contains(event.target) && !getSelection().isCollapsed) return;
      const opens = name.ariaExpanded === 'false';
      name.ariaExpanded = String(opens);
      if (opens) tr.after(detail());
      if (!opens) tr.nextSibling.remove();
      address.set({row: opens ? row.id : ''});
    };
    if (row.id !== address.get('row')) return [tr];
    name.ariaExpanded = 'true';
    return [tr, detail()];
  }

  function matching() {
    const wanted = filter.value.toLowerCase().split(/\s+/);
    return sorted.filter(row => wanted.every(word => words.get(row).includes(word)));
  }

  function draw(most) {
    shown = most;
    const all = matching();
    body.replaceChildren(...all.slice(0, shown).flatMap(line));
    count.textContent =
        ` ${all.length} of ${rows.length} rows. Click a heading to sort, or a row for its details.`;
    more.hidden = all.length <= shown;
  }

  function sort() {
    const i = columns.findIndex(column => column.title === address.get('sort'));
    const order = address.get('order') === 'descending' ? 'descending' : 'ascending';
    heads.forEach((head, j) => head.ariaSort = j === i ? order : null);
    sorted = rows;
    if (i < 0) return;
    const {value} = columns[i];
    const byText = new Intl.Collator('en', {numeric: true}).compare;
    const compare = (a, b) => typeof a === 'string' ? byText(a, b) : a - b;
    const sign = order === 'ascending' ? 1 : -1;
    sorted = rows.filter(row => value(row) != null)
                 .sort((a, b) => sign * compare(value(a), value(b)))
                 .concat(rows.filter(row => value(row) == null));
  }

  filter.oninput = () => {
    address.set({filter: filter.value});
    draw(step);
  };
  const unknown = el('div');
  address.follow(() => {
    filter.value = address.get('filter');
    sort();
    const open = address.get('row');
    draw(Math.max(step, matching().findIndex(row => row.id === open) + 1));
    const missing = open && !rows.some(row => row.id === open);
    unknown.replaceChildren(missing ? banner(`This page has no row called “${open}”.`) : '');
    if (open)
      queueMicrotask(() => body.querySelector('.detail')?.scrollIntoView({block: 'center'}));
  });
  const scroll = el('div.scroll', el('table', el('thead', el('tr', heads)), body));
  return el('div', unknown, filter, count, scroll, more);
}
