// The chosen type: what to change, what was checked, and its bytes on each target.

// A page that is not served securely has no clipboard, so the text is also selected.
function copyButton(source) {
  const button = html('button', {id: 'copy', type: 'button', 'aria-live': 'polite'}, 'Copy');
  button.addEventListener('click', async () => {
    getSelection().selectAllChildren(source);
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = 'Copied';
    } catch {
      button.textContent = 'Selected: press Ctrl+C or ⌘C';
    }
  });
  return button;
}

const capitalised = words => words[0].toUpperCase() + words.slice(1);

function advice(type) {
  const alike = [...Map.groupBy(type.savings, saving => [saving.outcome, ...saving.sentences].join()).values()];
  const declaration = type.declaration && html('pre', {tabindex: 0}, type.declaration);
  const headline = saving => saving.outcome ?? (type.after ? 'The same size' : capitalised(type.outcome));
  return [
    alike.map(savings => [
      html('p', {class: 'outcome'}, headline(savings[0]), html('span', {class: 'dim'}, ` on ${savings.map(saving => saving.target).join(', ')}`)),
      savings[0].sentences.map(line => html('p', {}, line))]),
    html('p', {id: 'why'}, type.search),
    declaration && [html('div', {class: 'paste'}, copyButton(declaration), declaration), type.cautions.map(line => html('p', {class: 'dim'}, line))]];
}

function checks(type) {
  const words = check => `${check.kind}, ` + (check.mismatches.length
    ? `${check.mismatches.length} of ${check.figures} figures differ` : `${check.figures} figures agree`);
  return html('div', {id: 'checks'}, [...new Set(targetsOf(type))].map(target => {
    const here = type.checks.filter(check => check.target === target);
    return [
      html('p', {}, html('b', {}, `${target}: `), here.some(check => check.independent) ? '' : 'NOT COMPARED. ', here.map(words).join('; ')),
      here.map(check => check.mismatches.map(line => html('p', {class: 'bad'}, `${check.kind}: ${line}`)))];
  }), type.omissions.map(line => html('p', {class: 'marks'}, line)));
}

const targetsIn = view => view.targets.join(', ');
const afterOf = (type, view) => type.after?.find(after => after.targets.includes(view.targets[0]));

// The cards of a type, in groups that stand side by side. `shared` are the notes that stand above all of them.
function layouts(type, shared, state) {
  const largest = Math.max(...type.views.map(view => view.block ?? view.size));
  const perLine = bytesPerLine(largest, $('detail').clientWidth / (type.after ? 2 : type.views.length));
  const card = (title, view, others, said) => layoutCard({title, view, others, notes: view.notes.filter(note => !said.includes(note)), perLine}, state);
  const groups = type.after
    ? type.views.map(view => [card(`Now, on ${targetsIn(view)}`, view, [], shared), card('Reordered', afterOf(type, view), [], view.notes)])
    : [type.views.map(view => card(targetsIn(view), view, type.views, shared))];
  return [legend(groups.flat()), groups.map(cards => html('div', {class: 'cards'}, cards))];
}

const sizeClasses = type => html('div', {class: 'cards'}, type.views.filter(view => view.stairs).map(view => html('section', {class: 'card'},
  html('h4', {}, `Size classes of ${view.allocator}, on ${targetsIn(view)}`), staircase(report.stairs[view.stairs], view, afterOf(type, view)))));

function ancestry(lineage, state) {
  const relation = ({assumed}, level) => level === 0 ? ', the root class'
    : assumed ? `: ${assumed} to be ${lineage[level - 1].name}` : `, subclass of ${lineage[level - 1].name}`;
  return [html('h3', {}, 'Class graph'), classGraph(lineage), html('ol', {class: 'lineage'}, lineage.map((one, level) =>
    html('li', {}, html('code', {}, typeLink(one.name, typesNamedBy(one.name), state)), html('span', {class: one.assumed ? 'marks' : 'dim'}, relation(one, level)))))];
}

// The caveats come before the figures and the advice that they qualify.
function detail(type, state) {
  const shared = type.views[0].notes.filter(note => type.views.every(view => view.notes.includes(note)));
  return [
    html('h2', {}, type.name), html('p', {class: 'dim'}, type.location), notesBox([...shared, ...type.falseSharing ?? []]),
    isAudit && advice(type), isVerify && checks(type), isProfile && type.sentences.map(line => html('p', {}, line)),
    layouts(type, shared, state), sizeClasses(type), type.lineage && ancestry(type.lineage, state)];
}

function nothingFound(state) {
  if (report.types.length === 0) return html('p', {}, 'This report has no types.');
  const what = state.type ? `is named ${state.type}`
    : (state.search ? `has “${state.search}” in its name, file or members` : 'is left') + (state.filter === DEFAULTS.filter ? '' : ` under “${state.filter}”`);
  return html('p', {}, `No type ${what}. `, html('a', {href: addressOf({...DEFAULTS, sort: state.sort, target: state.target})}, 'Show all types'));
}
