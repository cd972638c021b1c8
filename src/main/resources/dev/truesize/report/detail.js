// The chosen type: what to change, what was checked, and its bytes on each target.

// Where several types have the name, the link leads to all of them.
function typeLink(spelling, state) {
  const found = typesNamedBy(spelling);
  const change = found.length === 1 ? {type: found[0].id} : {type: '', search: found[0]?.name, filter: DEFAULTS.filter};
  return found.length ? html('a', {href: addressOf({...state, ...change})}, spelling) : spelling;
}

function memberTable(view, others, state) {
  const place = row => [row.name, row.offset, row.size].join();
  const elsewhere = others.map(other => new Set(rowsOf(other).map(place)));
  return html('table', {},
    html('tr', {}, html('th', {class: 'number'}, 'offset'), html('th', {class: 'number'}, 'size'), html('th', {}, 'type'), html('th', {}, 'member')),
    rowsOf(view).map(row => html('tr', {class: isGap(row) ? 'dim' : elsewhere.every(places => places.has(place(row))) ? '' : 'differs'},
      html('td', {class: 'number'}, row.offset), html('td', {class: 'number'}, row.size), html('td', {}, typeLink(row.type, state)),
      html('td', {style: `padding-left: ${row.depth}em`}, row.name, row.remark && html('span', {class: 'dim'}, ` ${row.remark}`)))));
}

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

function advice(type) {
  const alike = [...Map.groupBy(type.savings, saving => [saving.outcome, ...saving.sentences].join()).values()];
  const declaration = type.declaration && html('pre', {tabindex: 0}, type.declaration);
  return [
    alike.map(savings => [
      html('p', {class: savings[0].outcome ? 'outcome' : ''}, savings[0].outcome ?? 'No smaller',
        html('span', {class: 'dim'}, ` on ${savings.map(saving => saving.target).join(', ')}`)),
      savings[0].sentences.map(line => html('p', {}, line))]),
    html('p', {}, type.search),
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
  }));
}

function detail(type, state) {
  const largest = Math.max(...type.views.map(view => view.block ?? view.size));
  const on = view => view.targets.join(', ');
  const card = (title, view, others) => html('section', {class: 'card'}, html('h4', {}, title), byteMap(view, largest),
    html('p', {}, view.closing), memberTable(view, others, state), view.notes.map(note => html('p', {class: 'dim'}, note)));
  const afterOf = view => type.after?.find(after => after.targets.includes(view.targets[0]));
  return [
    html('h2', {}, type.name), html('p', {class: 'dim'}, type.location), isAudit && advice(type), isVerify && checks(type),
    isProfile && type.sentences.map(line => html('p', {}, line)), legend(type.views),
    type.after
      ? type.views.map(view => html('div', {class: 'cards'}, card(`Now, on ${on(view)}`, view, []), card('Reordered', afterOf(view), [])))
      : html('div', {class: 'cards'}, type.views.map(view => card(on(view), view, type.views))),
    html('div', {class: 'cards'}, type.views.filter(view => view.stairs).map(view => html('section', {class: 'card'},
      html('h4', {}, `Size classes of ${view.allocator}, on ${on(view)}`), staircase(report.stairs[view.stairs], view, afterOf(view))))),
    type.lineage && [html('h3', {}, 'Class graph'), classGraph(type.lineage),
      html('ol', {class: 'lineage'}, type.lineage.map((name, level) => html('li', {}, html('code', {}, typeLink(name, state)),
        html('span', {class: 'dim'}, level ? `, subclass of ${type.lineage[level - 1]}` : ', the root class'))))]];
}

function nothingFound(state) {
  if (report.types.length === 0) return html('p', {}, 'This report has no types.');
  const what = state.type ? `is named ${state.type}`
    : (state.search ? `has “${state.search}” in its name, file or members` : 'is left') + (state.filter === DEFAULTS.filter ? '' : ` under “${state.filter}”`);
  return html('p', {}, `No type ${what}. `, html('a', {href: addressOf({...DEFAULTS, sort: state.sort, target: state.target})}, 'Show all types'));
}
