// The top of the page: the verdict, its cause, and what the words mean.

const GLOSSARY = {
  ...isVerify && {
    figure: 'One number that was predicted and then measured: a size, an alignment, an offset, a width or a block.',
    compiled: 'The compiler worked out the figures for that target. No program ran.',
    executed: 'A program built for that target ran, directly or under an emulator, and measured them.',
    recorded: 'The figures were measured elsewhere, and read from a recording.',
    ffm: 'Java built a MemoryLayout from the prediction, and its figures were read back. That alone proves no type.',
    live: 'The class was built in a running Objective-C runtime from the prediction. That alone proves no type.',
    allocator: 'Requests of many sizes were made, and the blocks compared with those predicted.',
    skipped: 'This evidence could not be had here. It never counts as agreement.',
  },
  hole: 'Unused bytes before a member, which has to start at a multiple of its alignment.',
  'tail padding': 'Unused bytes at the end, so that the next element of an array is aligned.',
  padding: 'All holes and tail padding, those inside members too.',
  'cache line': 'The bytes that a processor fetches at once. The marks assume that the type starts at the start of a line.',
  straddles: 'The member would fit on one cache line, but lies on two.',
  block: 'What malloc really hands out when asked for the size. Allocators round up to a few size classes.',
  'allocator slack': 'The part of the block beyond the size.',
  ...isAudit && {container: 'A type that holds this one by value, and so may shrink with it.'},
};

const allLines = lines => html('pre', {tabindex: 0}, lines.join('\n'));

// Every type is counted once, and each count leads to its types.
const tally = () => html('p', {id: 'tally'}, html('b', {}, count(report.types.length, 'type')), outcomes.map((outcome, index) => [
  index > 0 ? ', ' : ': ', html('a', {href: addressOf({...DEFAULTS, filter: outcome})}, `${outcome} (${number(report.types.filter(FILTERS[outcome]).length)})`)]));

// Many notes would push the types off the screen, so all but the first are folded.
function summary(lines) {
  const MAX_UNFOLDED = 5, unfolded = lines.length > MAX_UNFOLDED ? 2 : MAX_UNFOLDED;
  const paragraphs = lines.map(line => html('p', {class: isProfile ? '' : 'dim'}, line)), rest = paragraphs.splice(unfolded);
  return [paragraphs, rest.length > 0 && html('details', {id: 'notes'}, html('summary', {}, `${number(rest.length)} more notes and caveats`), rest)];
}

// Each cell carries its heading, which a narrow screen shows beside it.
function matrix([{cells: headings}, ...rows]) {
  const look = words => words.includes('DIFFER') ? 'bad' : words === 'skipped' ? 'dim' : '';
  return html('table', {class: 'matrix', 'aria-label': 'Figures compared, by target and evidence'},
    html('thead', {}, html('tr', {}, headings.map((words, column) => html('th', {scope: 'col', class: column ? 'number' : ''}, words)))),
    html('tbody', {}, rows.map(({cells}) => html('tr', {}, cells.map((words, column) => column === 0
      ? html('th', {scope: 'row'}, words)
      : html('td', {class: look(words), 'data-heading': headings[column]}, words))))));
}

function drawOverview() {
  fill($('overview'), {}, [
    report.conclusion && html('p', {class: report.ok ? 'good' : 'bad'}, report.conclusion),
    report.causes?.map(cause => html('pre', {class: 'cause', tabindex: 0}, cause)),
    report.failures?.length > 0 && allLines(report.failures),
    outcomes.length > 0 && tally(),
    report.matrix && matrix(report.matrix),
    summary(report.summary),
    isProfile && [heapPicture(), heapTables()],
    report.mismatches?.length > 0 && html('details', {id: 'mismatches'},
      html('summary', {}, `Every mismatch (${number(report.mismatches.length)})`), allLines(report.mismatches)),
    html('details', {id: 'glossary'}, html('summary', {}, 'What the words mean'),
      html('dl', {}, Object.entries(GLOSSARY).map(([word, meaning]) => [html('dt', {}, word), html('dd', {}, meaning)])))]);
}

// A browser may deny storage to a file, or in a frame. The theme then lasts until the page is closed.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function setUpTheme() {
  const root = document.documentElement.dataset;
  root.theme = withStorage(storage => storage.getItem('truesize-theme')) ?? '';
  $('theme').addEventListener('click', () => {
    const dark = root.theme ? root.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    root.theme = dark ? 'light' : 'dark';
    withStorage(storage => storage.setItem('truesize-theme', root.theme));
  });
}
