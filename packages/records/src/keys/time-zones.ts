// The abbreviations of time zones. Those with several common meanings, such as IST, are left out, except that the
// North American ones of RFC 5322 have that meaning.

/** Mirrored in ../../assembly/keys/dates/time.ts. */
const UNKNOWN_ZONE = -1;

const ZONES_BY_HOURS: [hours: number, names: string][] = [
  [-10, 'HST'],
  [-9, 'AKST'],
  [-8, 'PST AKDT'],
  [-7, 'PDT MST'],
  [-6, 'MDT CST'],
  [-5, 'CDT EST'],
  [-4, 'EDT'],
  [0, 'UT UTC GMT WET'],
  [1, 'CET BST WEST'],
  [2, 'CEST EET SAST'],
  [3, 'EEST MSK'],
  [8, 'HKT SGT AWST'],
  [9, 'JST KST'],
  [9.5, 'ACST'],
  [10, 'AEST'],
  [10.5, 'ACDT'],
  [11, 'AEDT'],
  [12, 'NZST'],
  [13, 'NZDT'],
];

let secondsByZone: Map<string, number> | undefined;

/** Returns the zone's offset from UTC in seconds, or UNKNOWN_ZONE. */
export function findZoneOffset(name: string): number {
  secondsByZone ??= new Map(
    ZONES_BY_HOURS.flatMap(([hours, names]) => names.split(' ').map((zone) => [zone, 3600 * hours] as const)),
  );
  return secondsByZone.get(name.toUpperCase()) ?? UNKNOWN_ZONE;
}
