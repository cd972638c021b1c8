// What the page shows is kept after the # of its address, so that Back works and a link can be shared.

const CHOICES = {sort: Object.keys(SORTS), filter: Object.keys(FILTERS), target: report.targets};
const DEFAULTS = {type: '', search: '', sort: CHOICES.sort[0], filter: CHOICES.filter[0], target: CHOICES.target[0]};

function stateIn(hash) {
  const known = [...new URLSearchParams(hash.slice(1))]
    .filter(([key, value]) => Object.hasOwn(DEFAULTS, key) && (CHOICES[key]?.includes(value) ?? true));
  return {...DEFAULTS, ...Object.fromEntries(known)};
}

const addressOf = state => '#' + new URLSearchParams(Object.entries(state).filter(([key, value]) => value !== DEFAULTS[key]));

let pendingAddress;

// Each entry of the history has a key, under which its place on the page is kept while another is shown.
const places = new Map();
const newEntry = () => Math.random();
let entry = newEntry();

// For typing and arrow keys, which should not each be a step to go back through. Browsers limit how often an address may change.
function replaceAddress(state) {
  clearTimeout(pendingAddress);
  pendingAddress = setTimeout(() => history.replaceState(entry, '', addressOf(state)), 300);
}

function pushAddress(before, after) {
  clearTimeout(pendingAddress);
  places.set(entry, scrollY);
  history.replaceState(entry, '', addressOf(before));
  history.pushState(entry = newEntry(), '', addressOf(after));
}

// `show` also gets the place that the reader left, if this entry was shown before.
function onAddressChange(show) {
  history.scrollRestoration = 'manual';
  addEventListener('popstate', () => {
    clearTimeout(pendingAddress);
    places.set(entry, scrollY);
    entry = history.state ?? newEntry();
    show(stateIn(location.hash), places.get(entry));
  });
}
