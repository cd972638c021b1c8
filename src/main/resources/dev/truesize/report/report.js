// The page: a summary, a list to search and sort, and the chosen type.

const $ = id => document.getElementById(id);
const report = JSON.parse($('data').textContent);
const PAGE = 200;
const MAX_FAILURES = 50;

const sizeOf = type => type.views[0].size;
const lostOf = ({views: [view]}) => (view.block ?? view.size) - view.size +
  rowsOf(view).filter(row => row.depth === 0 && isGap(row)).reduce((bytes, row) => bytes + row.bitSize / 8, 0);
const mostFirst = figure => types => types.map(type => [figure(type), type]).sort((a, b) => b[0] - a[0]).map(pair => pair[1]);
const SORTS = {
  [{show: 'as declared', verify: 'mismatches', audit: 'block saved'}[report.command]]: mostFirst(type => type.mismatches?.length ?? 0),
  ...report.command === 'audit' && {'size saved': mostFirst(type => type.sizeSaved)},
  name: types => types.toSorted((a, b) => a.name.localeCompare(b.name)),
  size: mostFirst(sizeOf),
  'bytes lost': mostFirst(lostOf),
};

let shown = [];
let chosen = -1;

function drawOverview() {
  const failures = report.failures ?? [];
  const cell = (words, row, column) => row === 0 || column === 0
    ? html('th', {scope: row === 0 ? 'col' : 'row', class: column ? 'number' : ''}, words)
    : html('td', {class: words.includes('DIFFER') ? 'bad' : words === 'skipped' ? 'dim' : ''}, words);
  fill($('overview'), {}, [
    report.conclusion && html('p', {class: report.ok ? 'good' : 'bad'}, report.conclusion),
    report.matrix && html('table', {class: 'matrix', 'aria-label': 'Evidence by target'},
      report.matrix.map(({cells}, row) => html('tr', {}, cells.map((words, column) => cell(words, row, column))))),
    failures.length > 0 && html('pre', {}, failures.slice(0, MAX_FAILURES).join('\n'),
      failures.length > MAX_FAILURES && `\nand ${failures.length - MAX_FAILURES} more`),
    report.summary.map(line => html('p', {class: report.matrix ? 'dim' : ''}, line))]);
}

function memberTable(view, others) {
  const place = row => [row.name, row.offset, row.size].join();
  const elsewhere = others.map(other => new Set(rowsOf(other).map(place)));
  return html('table', {},
    html('tr', {}, html('th', {class: 'number'}, 'offset'), html('th', {class: 'number'}, 'size'), html('th', {}, 'type'), html('th', {}, 'member')),
    rowsOf(view).map(row => html('tr', {class: isGap(row) ? 'dim' : elsewhere.every(places => places.has(place(row))) ? '' : 'differs'},
      html('td', {class: 'number'}, row.offset), html('td', {class: 'number'}, row.size), html('td', {}, row.type),
      html('td', {style: `padding-left: ${row.depth}em`}, row.name, row.remark && html('span', {class: 'dim'}, ` ${row.remark}`)))));
}

function drawType(type) {
  const largest = Math.max(...type.views.map(view => view.block ?? view.size));
  const card = (title, view, others) => html('section', {class: 'card'}, html('h4', {}, title), byteMap(view, largest),
    html('p', {}, view.closing), memberTable(view, others), view.notes.map(note => html('p', {class: 'dim'}, note)));
  const afterOf = view => type.after?.find(after => after.targets.split(', ').includes(view.targets.split(', ')[0]));
  const allocated = type.views.filter(view => view.stairs);
  $('detail').replaceChildren();
  fill($('detail'), {}, [
    html('h2', {}, type.name), html('p', {class: 'dim'}, type.location),
    type.mismatches?.map(line => html('p', {class: 'bad'}, line)), type.advice?.map(line => html('p', {}, line)), legend(),
    type.after
      ? type.views.map(view => html('div', {class: 'cards'}, card(`Now, on ${view.targets}`, view, []), card('Reordered', afterOf(view), [])))
      : html('div', {class: 'cards'}, type.views.map(view => card(view.targets, view, type.views))),
    html('div', {class: 'cards'},
      allocated.map(view => html('section', {class: 'card'}, html('h4', {}, `Size classes of ${view.allocator}, on ${view.targets}`),
        staircase(report.stairs[view.stairs], view, afterOf(view)))),
      type.declaration && html('section', {class: 'card'}, html('h4', {}, 'To paste'), html('pre', {tabindex: 0}, type.declaration),
        type.cautions.map(line => html('p', {class: 'dim'}, line)))),
    type.lineage && [html('h3', {}, 'Class graph'), classGraph(type.lineage)]]);
}

function listItem(type, index) {
  const [view] = type.views;
  const figures = [view.known ? `size ${view.size}` : 'size unknown', view.block && `block ${view.block}`,
    type.saved ? `saves ${type.saved}` : type.sizeSaved && `${type.sizeSaved} less in arrays`, type.mismatches?.length && 'DIFFERS'];
  const item = html('li', {id: `type-${index}`, role: 'option', 'aria-selected': false},
    html('code', {}, type.name), html('small', {class: 'dim'}, figures.filter(Boolean).join(', ')));
  item.addEventListener('click', () => choose(index));
  return item;
}

// The list grows as it is scrolled, so a long one costs nothing up front.
function listUpTo(count) {
  const items = document.createDocumentFragment();
  for (let i = $('list').children.length; i < Math.min(count, shown.length); i++) items.append(listItem(shown[i], i));
  $('list').append(items);
}

function choose(index) {
  if (shown.length === 0) return;
  $(`type-${chosen}`)?.setAttribute('aria-selected', false);
  chosen = Math.max(0, Math.min(index, shown.length - 1));
  listUpTo(chosen + PAGE);
  $(`type-${chosen}`).setAttribute('aria-selected', true);
  $('list').setAttribute('aria-activedescendant', `type-${chosen}`);
  drawType(shown[chosen]);
}

function refresh() {
  const wanted = $('search').value.trim().toLowerCase();
  const wordsOf = type => type.words ??= [type.name, type.location, ...rowsOf(type.views[0]).filter(row => !isGap(row)).map(row => row.name)].join('\n').toLowerCase();
  shown = SORTS[$('sort').value](wanted ? report.types.filter(type => wordsOf(type).includes(wanted)) : report.types);
  $('found').textContent = `${shown.length.toLocaleString('en')} of ${report.types.length.toLocaleString('en')} types`;
  $('list').replaceChildren();
  $('detail').replaceChildren();
  choose(0);
}

function onKey(event) {
  const inList = event.target === $('list');
  const step = {ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, ...inList && {End: Infinity, Home: -Infinity}}[event.key];
  if (step && (inList || event.target === $('search'))) {
    choose(chosen + step);
    $(`type-${chosen}`)?.scrollIntoView({block: 'nearest'});
    event.preventDefault();
  } else if (event.key === '/' && event.target !== $('search')) {
    $('search').focus();
    event.preventDefault();
  }
}

function switchTheme() {
  const root = document.documentElement.dataset;
  const dark = root.theme ? root.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  root.theme = dark ? 'light' : 'dark';
}

document.title = $('title').textContent = `truesize ${report.command}`;
$('targets').textContent = report.targets.join(', ');
fill($('sort'), {}, Object.keys(SORTS).map(name => html('option', {}, name)));
$('search').addEventListener('input', refresh);
$('sort').addEventListener('change', refresh);
$('theme').addEventListener('click', switchTheme);
$('list').addEventListener('scroll', ({target}) => {
  if (target.scrollTop + 2 * target.clientHeight > target.scrollHeight) listUpTo(target.children.length + PAGE);
});
document.addEventListener('keydown', onKey);
drawOverview();
refresh();
