// A card: one layout of a type, as a map and a table, with a way to each place where bytes are lost.

// Where several types have the name, the link leads to all of them.
function typeLink(spelling, found, state) {
  const change = found.length === 1 ? {type: found[0].id} : {type: '', search: found[0]?.name, filter: DEFAULTS.filter};
  return found.length ? html('a', {href: addressOf({...state, ...change})}, spelling) : spelling;
}

// A base may be a plain struct, whose tag alone is no name in the report.
const typesOf = row => [row.type, ...row.isBase ? [`struct ${row.type}`] : []].map(typesNamedBy).find(found => found.length) ?? [];

function cacheLineMark(boundary, next, view) {
  const affected = view.targets.filter(target => boundary % report.cacheLines[target] === 0);
  return html('tr', {class: 'boundary'}, html('td', {colspan: 4}, `cache line at ${boundary}`,
    next.bitOffset > 8 * boundary && ', inside the row above', affected.length < view.targets.length && ` (${affected.join(', ')})`));
}

function memberRow(row, look, lineSize, state) {
  const MAX_INDENT = 8, lines = linesUnder(row, lineSize);
  const tag = (kind, words) => [' ', html('span', {class: `tag ${kind}`}, words)];
  return html('tr', {class: look, 'data-row': row.index},
    html('td', {class: 'number'}, row.offset), html('td', {class: 'number'}, row.size), html('td', {}, typeLink(row.type, typesOf(row), state)),
    html('td', {style: `padding-left: ${Math.min(row.depth, MAX_INDENT)}em`},
      row.isBase && `${row.type} `, row.name, row.remark && html('span', {class: 'dim'}, ` ${row.remark}`),
      row.innerPadding > 0 && tag('padded', `${amount(row.innerPadding)} of padding inside`),
      straddles(row, lineSize) ? tag('straddles', 'straddles a cache line') : lines > 1 && tag('dim', `on ${number(lines)} cache lines`)));
}

function memberTable(view, others, state) {
  const place = row => [row.name, row.offset, row.size].join();
  const elsewhere = others.filter(other => other !== view).map(other => new Set(rowsOf(other).map(place)));
  const wanted = queryIn(state.search).words, lineSize = cacheLineOf(view);
  const lookOf = row => isGap(row) ? 'gap' : [elsewhere.some(places => !places.has(place(row))) && 'differs',
    wanted && row.name.toLowerCase().includes(wanted) && 'found'].filter(Boolean).join(' ');
  let line = 0;
  return html('table', {class: 'members'},
    html('tr', {}, html('th', {class: 'number'}, 'offset'), html('th', {class: 'number'}, 'size'), html('th', {}, 'type'), html('th', {}, 'member')),
    rowsOf(view).map(row => {
      const before = line;
      if (row.bitSize > 0) line = lineAt(row.bitOffset, lineSize);
      return [line > before && cacheLineMark(line * lineSize, row, view), memberRow(row, lookOf(row), lineSize, state)];
    }));
}

// A menu of every place where bytes are lost, which stays in sight. A table that fits on a screen needs none.
function paddingMenu(view, onRow) {
  const SHORT_TABLE = 20, rows = paddedRows(view);
  if (rows.length === 0 || view.rows.length <= SHORT_TABLE) return null;
  const menu = html('select', {'aria-label': 'Go to padding'},
    html('option', {disabled: '', selected: ''}, `Go to padding (${count(rows.length, 'place')})`),
    rows.map(row => html('option', {}, `${row.offset}: ${paddingWords(row, view)}`)));
  const go = () => onRow(rows[menu.selectedIndex - 1]);
  menu.addEventListener('change', go);
  const step = (words, next) => {
    const button = html('button', {type: 'button', class: words.toLowerCase()}, words);
    button.addEventListener('click', () => {
      menu.selectedIndex = next(menu.selectedIndex);
      go();
    });
    return button;
  };
  return html('div', {class: 'jump'}, menu, step('Previous', at => at > 1 ? at - 1 : rows.length), step('Next', at => at % rows.length + 1));
}

// `others` are the layouts whose differences are shown in bold, and `notes` the sentences that hold for this one alone.
function layoutCard({title, view, others, notes, perLine}, state) {
  const table = memberTable(view, others, state), lost = paddingCount(view);
  const reveal = row => {
    table.querySelector('.current')?.classList.remove('current');
    const node = table.querySelector(`[data-row="${row.index}"]`);
    node.classList.add('current');
    node.scrollIntoView({block: 'center'});
  };
  return html('section', {class: 'card'}, html('h4', {}, title), notesBox(notes), html('p', {}, view.closing),
    lost && html('p', {class: 'lost'}, lost), paddingMenu(view, reveal), byteMap(view, perLine, reveal),
    view.rows.length > 0 && html('div', {class: 'wide'}, table));
}

const notesBox = notes => notes.length > 0 && html('div', {class: 'notes', role: 'note'}, notes.map(note => html('p', {}, note)));
