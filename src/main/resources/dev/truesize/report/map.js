// A type's bytes as a picture, a line of bytes to a row.

// Maps that stand side by side share one scale, which the largest of them sets. A line holds no more than its width can label.
function bytesPerLine(largest, width) {
  const FEW_LINES = 16, most = width > 700 ? 64 : 32;
  return Math.min(most, Math.max(16, 2 ** Math.ceil(Math.log2(Math.max(1, largest) / FEW_LINES))));
}

// Only the innermost rows are drawn, so holes show at every depth.
function mapParts(view) {
  const lineSize = cacheLineOf(view), end = view.block ?? view.size;
  const parts = rowsOf(view).filter(row => !row.isOpen && row.bitSize > 0).map((row, index) => ({
    from: row.bitOffset / 8, to: (row.bitOffset + row.bitSize) / 8, row, label: isGap(row) ? '' : labelOf(row),
    look: [isGap(row) ? row.kind : row.inherited ? 'INHERITED' : row.kind + (index % 2 ? ' other' : ''),
      row.innerPadding > 0 && 'PADDED', straddles(row, lineSize) && 'STRADDLES'].filter(Boolean).join(' '),
    title: `${labelOf(row)}: offset ${row.offset}, size ${row.size}`,
  }));
  if (end > view.size) parts.push({from: view.size, to: end, label: '', look: 'SLACK', title: `allocator slack: ${end - view.size} bytes`});
  return parts.sort((a, b) => a.from - b.from);
}

// Each line with the parts on it. A run of lines on which nothing starts or ends is folded into one.
function* mapLines(parts, perLine) {
  let here = [], next = 0;
  const end = parts.reduce((last, part) => Math.max(last, part.to), 0);
  for (let start = 0; start < end;) {
    here = here.filter(part => part.to > start);
    while (parts[next]?.from < start + perLine) here.push(parts[next++]);
    const change = here.reduce((first, part) => Math.min(first, part.from > start ? part.from : part.to), parts[next]?.from ?? end);
    const lines = Math.floor((change - start) / perLine);
    const folded = lines > 2 ? lines : 1;
    yield {start, folded, here};
    start += folded * perLine;
  }
}

function byteMap(view, perLine, onRow) {
  if (!rowsOf(view).every(isPlaced)) return null;
  const piece = (part, {start, folded}) => {
    const from = Math.max(part.from, start), width = Math.min(part.to, start + perLine) - from;
    const style = `left: ${100 * (from - start) / perLine}%; width: ${100 * width / perLine}%`;
    const node = html('span', {class: part.look, title: part.title, style},
      html('b', {}, part.label, part.label && folded > 1 && ` (${count(folded * perLine, 'byte')}, folded)`));
    if (part.row) node.addEventListener('click', () => onRow(part.row));
    return node;
  };
  const gutter = `--gutter: ${String(view.block ?? view.size).length + 2}ch`;
  return html('div', {class: 'map', role: 'img', 'aria-label': `Byte map. ${view.closing}`, style: gutter},
    [...mapLines(mapParts(view), perLine)].map(line => html('div',
      {class: ['line', line.folded > 1 && 'folded', line.start > 0 && line.start % cacheLineOf(view) === 0 && 'BOUNDARY'].filter(Boolean).join(' ')},
      html('code', {}, view.relative && '+', line.start),
      // In a union the first member is drawn last, and so on top.
      html('div', {class: 'bytes'}, line.here.toReversed().map(part => piece(part, line))))));
}

// Explains only the marks that these cards use.
function legend(cards) {
  const MARKS = {MEMBER: 'member', INHERITED: 'inherited', HOLE: 'hole', TAIL_PADDING: 'tail padding', PADDED: 'padding inside',
    SLACK: 'allocator slack', BOUNDARY: 'start of a cache line', STRADDLES: 'straddles a cache line'};
  return html('div', {class: 'legend'}, Object.entries(MARKS)
    .filter(([look]) => cards.some(card => card.querySelector(`.map .${look}`)))
    .map(([look, words]) => html('span', {}, html('i', {class: look}), words)));
}
