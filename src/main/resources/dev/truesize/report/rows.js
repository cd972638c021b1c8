// The rows of a view, and what the map and the table both say about one.

const isGap = row => row.kind === 'HOLE' || row.kind === 'TAIL_PADDING';
const isPlaced = row => row.kind !== 'UNPLACED' && row.kind !== 'UNSIZED';

// A row's parent is the member or base that it lies in.
function rowsOf(view) {
  const open = [];
  return view.parsed ??= view.rows.map(([kind, depth, bitOffset, bitSize, offset, size, type, name, remark, inherited, isBase = 0, innerPadding = 0], index) => {
    const parent = open[depth - 1];
    if (parent) parent.isOpen = true;
    return open[depth] = {index, kind, depth, bitOffset, bitSize, offset, size, type, name, remark, inherited, isBase: isBase === 1, innerPadding, parent};
  });
}

// A base goes by its class. The name of its member comes first, as a narrow piece of the map shows only the start.
function labelOf(row) {
  if (row.isBase) return row.type;
  return row.parent?.isBase ? `${row.name} of ${row.parent.type}` : row.name;
}

const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
const amount = bits => [bits >= 8 && count(Math.floor(bits / 8), 'byte'), bits % 8 > 0 && count(bits % 8, 'bit')].filter(Boolean).join(' ');

// The shortest line among the view's targets. Offsets that count from an unknown start lie on no known line.
function cacheLineOf(view) {
  const sizes = view.targets.map(target => report.cacheLines[target]).filter(Boolean);
  return view.known && sizes.length > 0 ? Math.min(...sizes) : Infinity;
}

const lineAt = (bit, lineSize) => Math.floor(bit / 8 / lineSize);
const linesUnder = (row, lineSize) => isGap(row) || row.bitSize === 0
  ? 0 : 1 + lineAt(row.bitOffset + row.bitSize - 1, lineSize) - lineAt(row.bitOffset, lineSize);
const straddles = (row, lineSize) => !row.isOpen && row.bitSize <= 8 * lineSize && linesUnder(row, lineSize) > 1;

// Every place where bytes are lost, in the order of the table.
const paddedRows = view => rowsOf(view).filter(row => isGap(row) || row.innerPadding > 0);

function paddingWords(row, view) {
  if (!isGap(row)) return `${amount(row.innerPadding)} of padding inside ${labelOf(row)}`;
  const next = rowsOf(view)[row.index + 1];
  return row.kind === 'HOLE'
    ? `hole of ${amount(row.bitSize)}${next ? ` before ${labelOf(next)}` : ''}`
    : `${amount(row.bitSize)} of tail padding${row.parent ? ` in ${labelOf(row.parent)}` : ''}`;
}

// Such as "23 holes of 147 bytes in all; padding inside 12 members". Empty if there is nothing to count.
function paddingCount(view) {
  const own = kind => paddedRows(view).filter(row => row.kind === kind && !row.parent);
  const total = rows => amount(rows.reduce((sum, row) => sum + row.bitSize, 0));
  const outermost = row => row.parent ? outermost(row.parent) : row;
  const holes = own('HOLE'), tail = own('TAIL_PADDING');
  const holders = [...new Set(paddedRows(view).map(outermost).filter(row => !isGap(row)))];
  const bases = holders.filter(row => row.isBase).length;
  const straddling = rowsOf(view).filter(row => straddles(row, cacheLineOf(view))).length;
  return [
    holes.length > 0 && `${count(holes.length, 'hole')} of ${total(holes)}${holes.length > 1 ? ' in all' : ''}`,
    tail.length > 0 && `${total(tail)} of tail padding`,
    bases > 0 && `padding inside ${count(bases, 'base')}`,
    holders.length > bases && `padding inside ${count(holders.length - bases, 'member')}`,
    straddling > 0 && `${count(straddling, 'member')} across a cache line`].filter(Boolean).join('; ');
}
