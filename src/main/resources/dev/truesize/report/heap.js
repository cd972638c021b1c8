// A profile's picture of the heap: a treemap, in which a piece's area is its share of the bytes.

const MAX_PIECES = 60;

// Halves the list by bytes, and cuts the box across its longer side, until each piece has a box of its own.
function tile(pieces, box) {
  if (pieces.length < 2) return pieces.map(piece => ({piece, ...box}));
  const all = pieces.reduce((sum, piece) => sum + piece.bytes, 0);
  let count = 1, first = pieces[0].bytes;
  while (count < pieces.length - 1 && first + pieces[count].bytes <= all / 2) first += pieces[count++].bytes;
  // The picture is about four times as wide as it is high.
  const [start, length] = 4 * box.width > box.height ? ['left', 'width'] : ['top', 'height'];
  const cut = box[length] * first / all;
  return [...tile(pieces.slice(0, count), {...box, [length]: cut}),
    ...tile(pieces.slice(count), {...box, [start]: box[start] + cut, [length]: box[length] - cut})];
}

function heapPicture() {
  const typed = report.heap.filter(piece => piece.type);
  typed.forEach((piece, index) => piece.id = report.types[index].id);
  const pieces = report.heap.filter(piece => piece.bytes > 0).sort((a, b) => b.bytes - a.bytes);
  const rest = pieces.splice(MAX_PIECES);
  if (rest.length > 0) {
    pieces.push({name: `${number(rest.length)} more`, bytes: rest.reduce((sum, piece) => sum + piece.bytes, 0), padding: 0, rounding: 0, share: ''});
  }
  const strip = (look, bytes, piece) => bytes > 0 && html('i', {class: look, style: `width: ${100 * bytes / piece.bytes}%`});
  const picture = html('div', {id: 'heap', role: 'group', 'aria-label': 'The heap by type and site'},
    tile(pieces, {left: 0, top: 0, width: 100, height: 100}).map(({piece, ...box}) => html(piece.type ? 'a' : 'div', {
      ...piece.type && {href: addressOf({...DEFAULTS, type: piece.id})},
      title: `${piece.name}: ${number(piece.bytes)} bytes, ${number(piece.padding)} of padding, ${number(piece.rounding)} of rounding`,
      style: Object.entries(box).map(([side, share]) => `${side}: ${share}%`).join('; '),
    }, html('span', {}, `${piece.name} ${piece.share}`), strip('HOLE', piece.padding, piece), strip('SLACK', piece.rounding, piece))));
  const key = [['MEMBER', 'a type'], ['UNTYPED', 'a site of no known type'], ['HOLE', 'padding'], ['SLACK', 'rounding']];
  return [picture, html('div', {class: 'legend'}, key.map(([look, words]) => html('span', {}, html('i', {class: look}), words)))];
}

const heapTables = () => report.tables.map(({title, note, rows}) => html('details', {}, html('summary', {}, title),
  html('table', {}, rows.map(cells => html('tr', {}, cells.map((words, column) => html('td', {class: column < 2 ? 'number' : ''}, words))))),
  html('p', {class: 'dim'}, note)));
