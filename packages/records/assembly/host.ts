// Functions that the kernel imports from JavaScript. ../src/kernel.ts supplies them.
//
// Memory: each function reads the text in [start, end), and writes nothing.
// Contract: a call is slow, so it is made only for rare input.

/**
 * Compares an unsigned decimal number with (significand + 1/2) * 2^exponent, exactly.
 * Returns -1 if the number is smaller, 0 if it is equal, and 1 if it is greater.
 */
export declare function compareWithMidpoint(start: usize, end: usize, significand: u64, exponent: i32): i32;

/** Returns the month, from 1, that a word names in a language other than English, or 0 if it names none. */
export declare function findLocalizedMonth(start: usize, end: usize): i32;

/** Returns the offset from UTC, in seconds, of the time zone that a word abbreviates, or -1 if it is unknown. */
export declare function findZoneOffset(start: usize, end: usize): i32;
