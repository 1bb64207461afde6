/** Runs work on one release or object. What throws is reported, gives undefined, and costs no other. */
export type Guard = <T>(ref: string, work: () => T) => T | undefined;
