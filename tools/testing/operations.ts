// Random tables in every format, random operations on them, and a naive model of their results.
import * as fc from 'fast-check';

/** A row has a name, a number and its position in the input. */
export const rows = fc
  .tuple(
    fc.constantFrom(1, 4, 60, 5000),
    fc.constantFrom(2, 1000),
    fc.constantFrom('', 'a long common prefix '.replaceAll(' ', '-')),
  )
  .chain(([nameCount, numberCount, prefix]) =>
    fc.array(
      fc.tuple(
        fc.nat(nameCount - 1).map((index) => `${prefix}n${index}`),
        fc.nat(numberCount - 1),
      ),
      { minLength: 1, maxLength: 500, size: 'max' },
    ),
  )
  .map((pairs) => pairs.map(([name, number], position) => ({ name, number, position })));

const NAME_BYTES = 27;

/** `keys` are the specifications of the name, and of the number in descending order. */
export const LAYOUTS = {
  lines: {
    getOptions: (keys) => ({ keys, stable: true }),
    keys: ['1,1', '2,2nr'],
    formatRow: ({ name, number, position }) => `${name} ${number} ${position}\n`,
    formatCount: (row, _, count) => `${String(count).padStart(7)} ${LAYOUTS.lines.formatRow(row)}`,
  },
  csv: {
    getOptions: (by) => ({ by, format: 'csv' }),
    keys: ['name', 'number:desc'],
    header: 'number,note,name\r\n',
    formatCountHeader: (keyCount) => `${['name', 'number'].slice(0, keyCount)},count\r\n`,
    formatRow: ({ name, number, position }) => `${number},"row\n${position}","${name}"\r\n`,
    formatCount: ({ name, number }, keyCount, count) =>
      `${[`"${name}"`, number].slice(0, keyCount)},${count}\r\n`,
  },
  jsonl: {
    getOptions: (by) => ({ by, format: 'jsonl' }),
    keys: ['user.name', 'number:desc'],
    formatRow: ({ name, number, position }) => `${JSON.stringify({ position, number, user: { name } })}\n`,
    formatCount: ({ name, number }, keyCount, count) =>
      `${JSON.stringify({ 'user.name': name, ...(keyCount > 1 && { number }), count })}\n`,
  },
  fixed: {
    getOptions: (by) => ({ by, recordSize: NAME_BYTES + 8 }),
    keys: [`0:${NAME_BYTES}`, `${NAME_BYTES}:4:desc`],
    formatRow: ({ name, number, position }) =>
      name.padEnd(NAME_BYTES) + String(number).padStart(4) + String(position).padStart(4),
  },
};

export const jobs = fc
  .record({
    layoutName: fc.constantFrom(...Object.keys(LAYOUTS)),
    rows,
    keyCount: fc.constantFrom(1, 2),
    operation: fc.constantFrom('sort', 'unique', 'uniqueBy', 'count', 'duplicates'),
    keep: fc.constantFrom(undefined, 'first', 'last'),
    limit: fc.oneof(fc.constant(undefined), fc.constantFrom(undefined, 0, 1), fc.nat(20), fc.nat(600)),
  })
  .filter(({ layoutName, operation }) => layoutName !== 'fixed' || operation !== 'count');

function compareRows(keyCount) {
  return (a, b) =>
    (a.name < b.name ? -1 : Number(a.name > b.name)) || (keyCount > 1 ? b.number - a.number : 0);
}

/** Returns the options of a job, the text of an input with some of its rows, and the expected header and records. */
export function describeJob({ layoutName, rows, keyCount, operation, keep, limit }) {
  const layout = LAYOUTS[layoutName];
  const keepsOne = operation === 'unique' || operation === 'uniqueBy';
  const getKey = ({ name, number }) =>
    operation === 'uniqueBy' || keyCount === 1 ? name : `${name} ${number}`;
  const groups = [...Map.groupBy(rows.toSorted(compareRows(keyCount)), getKey)];
  const records = groups.flatMap(([key, group]) => {
    if (operation === 'count') return { key, text: layout.formatCount(group[0], keyCount, group.length) };
    const kept = keepsOne
      ? [group.at(keep === 'last' ? -1 : 0)]
      : operation === 'duplicates' && group.length === 1
        ? []
        : group;
    return kept.map((row) => ({ key, text: layout.formatRow(row) }));
  });
  return {
    options: {
      ...layout.getOptions(layout.keys.slice(0, keyCount)),
      ...(operation !== 'sort' && { [operation]: operation === 'uniqueBy' ? layout.keys[0] : true }),
      keep: keepsOne ? keep : undefined,
      limit,
    },
    formatInput: (inputRows) => Buffer.from((layout.header ?? '') + inputRows.map(layout.formatRow).join('')),
    sortRows: (inputRows) => inputRows.toSorted(compareRows(keyCount)),
    header: (operation === 'count' ? layout.formatCountHeader?.(keyCount) : layout.header) ?? '',
    records: records.slice(0, limit),
  };
}
