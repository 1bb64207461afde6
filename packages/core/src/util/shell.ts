/** A command for a person to run, and the cluster of the object that it acts on. */
export interface Command {
  line: string;
  /** Empty for a destination that is not watched. */
  cluster: string;
  /** How its program is given a kubeconfig context. Absent if it does not use one. */
  contextFlag?: string;
}

/** Quotes text so that a POSIX shell reads it as one word. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** Joins words into a line for a POSIX shell. @public */
export function shellCommand(...words: (string | false | undefined)[]): string {
  return words
    .filter((word): word is string => typeof word === 'string')
    .map(shellWord)
    .join(' ');
}
