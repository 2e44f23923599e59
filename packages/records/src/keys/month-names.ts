// Month names in languages other than English. The kernel recognizes the English names itself.

const LOCALES = 'de de-AT fr es it pt nl sv da nb fi pl cs ro tr id ru uk el'.split(' ');
/** Excel abbreviates March in German as "Mrz", which Intl does not produce. */
const EXTRA_NAMES: [name: string, month: number][] = [['mrz', 3]];

let monthsByName: Map<string, number> | undefined;

function listMonthNames(locale: string): [name: string, month: number][] {
  // The day is included so that each name has the grammatical case that it has in a date.
  const formats = (['long', 'short'] as const).map(
    (month) => new Intl.DateTimeFormat(locale, { day: 'numeric', month, timeZone: 'UTC' }),
  );
  return Array.from({ length: 12 }, (_, monthIndex) =>
    formats.flatMap((format): [string, number][] => {
      const { value } = format
        .formatToParts(Date.UTC(2000, monthIndex))
        .find(({ type }) => type === 'month')!;
      return [value.replace('.', ''), value.slice(0, 3)].map((name) => [name, monthIndex + 1]);
    }),
  ).flat();
}

/** Maps each name's bytes, in UTF-8 and in Latin-1, to its month. An ambiguous name, such as "jui", maps to 0. */
function createMonthTable(): Map<string, number> {
  const table = new Map<string, number>();
  for (const [name, month] of [...LOCALES.flatMap(listMonthNames), ...EXTRA_NAMES]) {
    const [lowerCase, upperCase] = [name.toLowerCase(), name.toUpperCase()];
    for (const variant of [lowerCase, upperCase, upperCase[0] + lowerCase.slice(1)]) {
      for (const bytes of [variant, Buffer.from(variant).toString('latin1')])
        table.set(bytes, (table.get(bytes) ?? month) === month ? month : 0);
    }
  }
  return table;
}

/** Returns the month, from 1, that `word` names, or 0 if it names none. Each character of `word` is one byte. */
export function findLocalizedMonth(word: string): number {
  monthsByName ??= createMonthTable();
  return monthsByName.get(word) ?? 0;
}
