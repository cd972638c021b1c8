// The list and its controls, and the one function that brings the page in line with what was chosen.

const PAGE = 200;
const CONTROLS = ['search', 'sort', 'filter', 'target'];

let state = {};
let shown = [];
let gesture = null;
const chosenType = () => state.type ? byId.get(state.type) : shown[0];

function listItem(type, index) {
  const target = targetFor(type, state.target), view = viewOn(type, target);
  const figure = state.sort !== 'size' && SORTS[state.sort] && `${state.sort} ${number(SORTS[state.sort](type, target))}`;
  const figures = [isAudit && !type.after && state.sort in SAVINGS ? type.outcome : figure, view.known ? `size ${number(view.size)}` : 'size unknown', view.block && `block ${number(view.block)}`];
  const marks = [
    isVerify && (mismatchesOf(type) ? 'MISMATCH' : !isCompared(type) && 'not compared'),
    ...doubtsOf(type),
    differs(type) && 'differs between targets',
    !isEverywhere(type) && `only on ${targetsOf(type).join(', ')}`,
    target !== state.target && targetsOf(type).length + differs(type) > 1 && `figures of ${target}`].filter(Boolean);
  const item = html('li', {id: `type-${index}`, role: 'option', 'aria-selected': false},
    html('code', {}, type.name), namesakes.get(type.name).length > 1 && html('small', {class: 'file'}, type.location),
    html('small', {class: 'dim'}, figures.filter(Boolean).join(', ')),
    marks.length > 0 && html('small', {class: 'marks'}, marks.join(', ')));
  item.addEventListener('click', () => visit({...state, type: type.id}));
  return item;
}

// The list grows as it is scrolled, so a long one costs nothing up front.
function listUpTo(count) {
  const items = document.createDocumentFragment();
  for (let i = $('list').children.length; i < Math.min(count, shown.length); i++) items.append(listItem(shown[i], i));
  $('list').append(items);
}

function markChosen(index, isNewList) {
  listUpTo(index + PAGE);
  const list = $('list'), item = $(`type-${index}`);
  list.querySelector('[aria-selected=true]')?.setAttribute('aria-selected', false);
  list.setAttribute('aria-activedescendant', item?.id ?? '');
  if (!item) return;
  item.setAttribute('aria-selected', true);
  // scrollIntoView would move the page as well.
  list.scrollTop = isNewList
    ? item.offsetTop - list.clientHeight / 4
    : Math.max(item.offsetTop + item.offsetHeight - list.clientHeight, Math.min(list.scrollTop, item.offsetTop));
}

function show(next) {
  const changed = CONTROLS.filter(name => next[name] !== state[name]);
  state = next;
  if (changed.length > 0) {
    changed.filter(name => $(name).value !== state[name]).forEach(name => $(name).value = state[name]);
    shown = select(state);
    $('found').textContent = `${number(shown.length)} of ${number(report.types.length)} types`;
    $('list').replaceChildren();
    $('list').scrollTop = 0;
  }
  const type = chosenType();
  markChosen(shown.indexOf(type), changed.length > 0);
  $('detail').replaceChildren();
  fill($('detail'), {}, [type ? detail(type, state) : nothingFound(state)]);
  if ($('detail').getBoundingClientRect().top < 0) $('detail').scrollIntoView();
}

// On a phone the type is below the list, and has to be brought into sight.
function revealDetail() {
  if ($('detail').getBoundingClientRect().top > innerHeight / 2) $('detail').scrollIntoView();
}

// Shows an address that was opened, or come back to.
function arrive(next, place) {
  gesture = null;
  show(next);
  if (place !== undefined) scrollTo(0, place);
  else if (next.type) revealDetail();
}

// A step that Back undoes.
function visit(next) {
  gesture = null;
  pushAddress(state, next);
  show(next);
  if (next.type) revealDetail();
}

// A run of changes by one gesture, such as the letters of a search, is one step.
function adjust(change, by) {
  const next = {...state, ...change};
  if (by === gesture) replaceAddress(next);
  else pushAddress(state, next);
  gesture = by;
  show(next);
}

function onControl(name) {
  const {value} = $(name);
  // Typing over a search starts another.
  if (name === 'search' && !value.startsWith(state.search) && !state.search.startsWith(value)) gesture = null;
  adjust({[name]: value, type: name === 'target' ? state.type : ''}, name);
}

function onKey(event) {
  const inList = event.target === $('list');
  const step = {ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, ...inList && {End: Infinity, Home: -Infinity}}[event.key];
  if (step && shown.length > 0 && (inList || event.target === $('search'))) {
    adjust({type: shown[Math.max(0, Math.min(shown.indexOf(chosenType()) + step, shown.length - 1))].id}, 'keys');
    event.preventDefault();
  } else if (event.key === '/' && event.target !== $('search')) {
    $('search').focus();
    event.preventDefault();
  }
}

function onLink(event) {
  const link = event.target.closest('a');
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    visit(stateIn(link.hash));
    $('detail').focus({preventScroll: true});
    event.preventDefault();
  }
}

document.title = $('title').textContent = `truesize ${report.command}`;
$('targets').textContent = report.targets.join(', ');
for (const [name, choices] of Object.entries(CHOICES)) {
  fill($(name), {}, choices.map(choice => html('option', {}, choice)));
  $(name).parentElement.hidden = choices.length < 2;
}
for (const name of CONTROLS) {
  $(name).addEventListener('input', () => onControl(name));
}
$('search').addEventListener('blur', () => gesture = null);
$('list').addEventListener('scroll', ({target}) => {
  if (target.scrollTop + 2 * target.clientHeight > target.scrollHeight) listUpTo(target.children.length + PAGE);
});
$('detail').addEventListener('click', onLink);
$('overview').addEventListener('click', onLink);
document.addEventListener('keydown', onKey);
onAddressChange(arrive);
setUpTheme();
drawOverview();
arrive(stateIn(location.hash));
