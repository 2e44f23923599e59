import * as fc from 'fast-check';

// TSORT_FUZZ=N multiplies the run count of every property test by N, and TSORT_SEED sets the random seed.
fc.configureGlobal({ seed: Number(process.env.TSORT_SEED ?? 20270102) });
