// Elements, and the drawings of size classes and of classes. Strings become text nodes or attribute values, and never markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

// Requests run to the right and blocks upwards. A dot is the type now, and a square the type reordered.
function staircase(classes, view, after) {
  const LEFT = 16 + 7 * String(classes.at(-1)).length, RIGHT = 400, TOP = 14, BOTTOM = 150;
  const share = bytes => (bytes - classes[0]) / (classes.at(-1) - classes[0]);
  const x = bytes => LEFT + share(bytes) * (RIGHT - LEFT), y = bytes => BOTTOM - share(bytes) * (BOTTOM - TOP);
  const steps = classes.slice(1);
  const isLabelled = size => String(size).length < 6 || size === view.block;
  const showsAfter = after && after.request !== view.request && after.request > classes[0];
  const caption = `${view.allocator}: a request of ${view.request} gets a block of ${view.block}`;
  return svg('svg', {class: 'stairs', viewBox: '0 0 430 186', role: 'img', 'aria-label': caption},
    svg('path', {d: `M${LEFT} ${TOP}V${BOTTOM}H${RIGHT}`}),
    svg('path', {class: 'steps', d: `M${LEFT} ${y(steps[0])}` + steps.map(size => `V${y(size)}H${x(size)}`).join('')}),
    steps.filter(isLabelled).map(size => [
      svg('text', {x: LEFT - 6, y: y(size) + 4, 'text-anchor': 'end'}, size),
      svg('text', {x: x(size), y: BOTTOM + 14, 'text-anchor': 'middle'}, size)]),
    svg('path', {class: 'guide', d: `M${x(view.request)} ${BOTTOM}V${y(view.block)}H${LEFT}`}),
    svg('circle', {class: 'now', cx: x(view.request), cy: y(view.block), r: 5}),
    showsAfter && svg('rect', {class: 'after', x: x(after.request) - 4.5, y: y(after.block) - 4.5, width: 9, height: 9}),
    svg('text', {x: LEFT, y: 182}, `● ${view.request} gets ${view.block}`,
      after && after.request !== view.request && `, ■ reordered: ${after.request} gets ${after.block}`));
}

// The root is on top. Its metaclass inherits from the root class, and is the isa of every metaclass.
function classGraph(lineage) {
  const [INSTANCE, CLASS, META] = [10, 130, 370], WIDTH = 190, HEIGHT = 26, STEP = 56;
  const top = level => 44 + level * STEP, middle = level => top(level) + HEIGHT / 2, last = lineage.length - 1;
  const box = (x, width, level, words) => [svg('rect', {x, y: top(level), width, height: HEIGHT, rx: 4}, svg('title', {}, words)),
    svg('text', {x: x + width / 2, y: middle(level) + 4, 'text-anchor': 'middle'}, words.length > 27 ? `…${words.slice(-26)}` : words)];
  const arrow = (look, d) => svg('path', {class: look, d, 'marker-end': 'url(#head)'});
  const superclassLink = (x, level, assumed) => [arrow(assumed ? 'assumed' : 'superclass', `M${x} ${top(level)}V${top(level - 1) + HEIGHT}`),
    assumed && svg('text', {class: 'assumed', x: x + 8, y: top(level) - 10}, 'assumed')];
  return svg('svg', {class: 'graph', viewBox: `0 0 620 ${top(last) + 52}`, role: 'img', 'aria-label': `Classes from the root: ${lineage.map(({name}) => name).join(', ')}`},
    svg('marker', {id: 'head', viewBox: '0 0 8 8', refX: 8, refY: 4, markerWidth: 7, markerHeight: 7, orient: 'auto'}, svg('path', {d: 'M0 0L8 4L0 8z'})),
    svg('text', {x: CLASS, y: 38}, 'class'), svg('text', {x: META + WIDTH, y: 38, 'text-anchor': 'end'}, 'metaclass'),
    box(INSTANCE, 80, last, 'instance'), arrow('isa', `M${INSTANCE + 80} ${middle(last)}H${CLASS}`),
    arrow('superclass', `M${META + WIDTH / 2} ${top(0)}v-26H${CLASS + WIDTH / 2}v26`),
    lineage.map(({name, assumed}, level) => [
      box(CLASS, WIDTH, level, name), box(META, WIDTH, level, name),
      arrow('isa', `M${CLASS + WIDTH} ${middle(level)}H${META}`),
      arrow('isa', `M${META + WIDTH} ${middle(level) + 6}h30V${middle(0) - 6}h-30`),
      level > 0 && [CLASS, META].map(x => superclassLink(x + WIDTH / 2, level, assumed))]),
    svg('text', {x: CLASS, y: top(last) + 46}, 'solid: superclass, dashed: isa'));
}
