// The report's types, and the ways to find, filter and sort them. Nothing here touches the page but to read its data.

const $ = id => document.getElementById(id);
const report = JSON.parse($('data').textContent);
const isAudit = report.command === 'audit', isVerify = report.command === 'verify', isProfile = report.command === 'profile';
const number = value => value.toLocaleString('en');

const namesakes = Map.groupBy(report.types, type => type.name);
namesakes.forEach(types => types.forEach((type, index) => type.id = index ? `${type.name}~${index + 1}` : type.name));
const byId = new Map(report.types.map(type => [type.id, type]));
const byAlias = Map.groupBy(report.types.flatMap(type => type.aliases.map(alias => [alias, type])), ([alias]) => alias);

// The types that a member's type may stand for, through qualifiers, pointers and arrays.
function typesNamedBy(spelling) {
  const name = spelling.replace(/\b(const|volatile|restrict|__strong|__weak|_Nullable|_Nonnull)\b/g, '')
    .replace(/(\s|[*&]|\[\d*\])+$/, '').trim();
  return namesakes.get(name) ?? [...new Set(byAlias.get(name)?.map(([, type]) => type))];
}

// A row's figures are all of one target: the chosen one, or the first that has the type.
const targetsOf = type => type.views.flatMap(view => view.targets);
const targetFor = (type, chosen) => targetsOf(type).includes(chosen) ? chosen : targetsOf(type)[0];
const viewOn = (type, target) => type.views.find(view => view.targets.includes(target));
const savingOn = (type, target) => type.savings.find(saving => saving.target === target);

// An audit has an entry for each list of members that a name has, so its namesakes count as the same type.
const formsOf = type => isAudit ? namesakes.get(type.name) : [type];
const isEverywhere = type => new Set(formsOf(type).flatMap(targetsOf)).size === report.targets.length;
const differs = type => type.differs || formsOf(type).some(other => targetsOf(other).join() !== targetsOf(type).join());
const mismatchesOf = type => type.checks.reduce((sum, check) => sum + check.mismatches.length, 0);
const doubtsOf = type => [...type.doubts ?? [], ...type.falseSharing?.length ? ['false sharing'] : []];
const isCompared = type => type.checks.some(check => check.independent);

const SAVINGS = isAudit && {
  ...report.types.some(type => type.savings[0].live !== null) && {'saved in all': (type, target) => savingOn(type, target).live},
  'block saved': (type, target) => savingOn(type, target).block,
  'block saved, or in a container': (type, target) => savingOn(type, target).blockWithContainers,
  'size saved': (type, target) => savingOn(type, target).size,
};

// By name: the figure to sort on, largest first. Those with none keep an order of their own.
const SORTS = {
  ...SAVINGS,
  ...isVerify && {mismatches: mismatchesOf},
  ...isProfile && {bytes: type => type.bytes},
  ...!isAudit && !isProfile && {'as declared': null},
  padding: (type, target) => viewOn(type, target).padding,
  'allocator slack': (type, target) => {
    const {block, size} = viewOn(type, target);
    return size && block ? block - size : 0;
  },
  size: (type, target) => viewOn(type, target).size,
  name: null,
};

// What reordering came to in an audit. Each type has one outcome.
const outcomes = (report.outcomes ?? []).filter(outcome => report.types.some(type => type.outcome === outcome));

const FILTERS = {
  'all types': () => true,
  ...isAudit && {'can be made smaller': type => type.after},
  ...Object.fromEntries(outcomes.map(outcome => [outcome, type => type.outcome === outcome])),
  ...report.types.some(type => type.largeCase) && {'one large case': type => type.largeCase},
  ...Object.fromEntries(report.types.flatMap(doubtsOf).map(doubt => [doubt, type => doubtsOf(type).includes(doubt)])),
  ...isVerify && {mismatched: mismatchesOf, 'not compared': type => !isCompared(type)},
  ...report.targets.length > 1 && {'differ between targets': differs, 'not on every target': type => !isEverywhere(type)},
};

const KEYWORD = /^(struct|union|class|enum|@interface) /;
const namesOf = type => type.names ??= [type.name, type.name.replace(KEYWORD, ''), ...type.aliases].map(name => name.toLowerCase());
const wordsOf = type => type.words ??= [...namesOf(type), type.location,
  ...type.views.flatMap(rowsOf).filter(row => !isGap(row)).map(row => row.name)].join('\n').toLowerCase();

// A search that starts with a keyword is for the name after it, whichever keyword the type was declared with.
function queryIn(search) {
  const whole = search.trim().toLowerCase().replace(/\s+/g, ' ');
  return KEYWORD.test(whole) ? {whole, name: whole.replace(KEYWORD, '')} : {whole, words: whole};
}

// A type whose whole name was typed comes first, whatever the sort.
function select({search, filter, sort, target}) {
  const {whole, name, words} = queryIn(search);
  const matches = type => name ? namesOf(type).some(one => one.includes(name)) : !words || wordsOf(type).includes(words);
  const exactness = type => whole && namesOf(type).includes(whole) + namesOf(type).includes(name);
  const found = report.types.filter(type => FILTERS[filter](type) && matches(type));
  if (sort === 'name') found.sort((a, b) => namesOf(a)[1].localeCompare(namesOf(b)[1]));
  return found
    .map(type => ({type, exact: exactness(type), figure: SORTS[sort]?.(type, targetFor(type, target)) ?? 0}))
    .sort((a, b) => b.exact - a.exact || b.figure - a.figure)
    .map(({type}) => type);
}
