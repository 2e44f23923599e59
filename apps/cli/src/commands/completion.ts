import tab from '@bomb.sh/tab/commander';

/** Adds `tsort complete SHELL` to a program. Call it after all other commands are defined. */
export const addCompletion = tab;
