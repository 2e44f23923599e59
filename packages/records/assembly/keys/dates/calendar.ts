// The Gregorian calendar, and the keys of instants.
//
// Memory: a key is the UTC seconds as 5 big-endian bytes, and then either a zero byte or, if there is a
// fraction, the nanoseconds as a big-endian u32 whose top bit is set.
// Contract: seconds count from the year -400, so none is negative. A key takes at most 9 bytes.
import { swapBytes } from '../../bytes';
import { peekThreeLetters } from '../../chars';

export const SECONDS_PER_DAY = 86400;
/** Any day of a date without a year is valid in this year. */
export const LEAP_YEAR = 2000;

export function isValidDate(year: i32, month: i32, day: i32): bool {
  if (u32(day - 1) < 28) return year >= 0 && u32(month - 1) < 12;
  const isLeapYear = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const daysInMonth = month === 2 ? 28 + i32(isLeapYear) : 30 + ((month + (month >> 3)) & 1);
  return year >= 0 && u32(month - 1) < 12 && day >= 1 && day <= daysInMonth;
}

/** Returns the seconds at the start of a day. */
export function getDaySeconds(year: i32, month: i32, day: i32): i64 {
  // Years are counted from March, which puts the leap day last.
  const years = u32(year + 400 - i32(month < 3));
  const months = u32(month + select(9, -3, month < 3));
  const centuries = years / 100;
  const days = years * 365 + (years >> 2) - centuries + (centuries >> 2) + (153 * months + 2) / 5 + u32(day);
  return i64(days) * SECONDS_PER_DAY;
}

/** Returns the month, from 1, whose English name has the same first three letters, or 0 if there is none. */
export function findEnglishMonth(nameStart: usize, nameEnd: usize): i32 {
  const prefix = i32x4.splat(peekThreeLetters(nameStart, nameEnd));
  const januaryToApril = i32x4(0x6e616a, 0x626566, 0x72616d, 0x727061);
  const mayToAugust = i32x4(0x79616d, 0x6e756a, 0x6c756a, 0x677561);
  const septemberToDecember = i32x4(0x706573, 0x74636f, 0x766f6e, 0x636564);
  const matches =
    i32x4.bitmask(i32x4.eq(januaryToApril, prefix)) |
    (i32x4.bitmask(i32x4.eq(mayToAugust, prefix)) << 4) |
    (i32x4.bitmask(i32x4.eq(septemberToDecember, prefix)) << 8);
  return matches === 0 ? 0 : ctz(matches) + 1;
}

/** Returns the weekday, from 1 for Monday, whose English name has the same first three letters, or 0. */
export function findEnglishWeekday(nameStart: usize, nameEnd: usize): i32 {
  const prefix = i32x4.splat(peekThreeLetters(nameStart, nameEnd));
  const mondayToThursday = i32x4(0x6e6f6d, 0x657574, 0x646577, 0x756874);
  const fridayToSunday = i32x4(0x697266, 0x746173, 0x6e7573, -1);
  const matches =
    i32x4.bitmask(i32x4.eq(mondayToThursday, prefix)) |
    (i32x4.bitmask(i32x4.eq(fridayToSunday, prefix)) << 4);
  return matches === 0 ? 0 : ctz(matches) + 1;
}

/** Returns the key's end. */
export function writeInstantKey(output: usize, seconds: i64, nanoseconds: i32): usize {
  store<u64>(output, swapBytes(u64(seconds) << 24));
  if (nanoseconds === 0) return output + 6;
  store<u32>(output, bswap<u32>(u32(nanoseconds) | 0x80000000), 5);
  return output + 9;
}
