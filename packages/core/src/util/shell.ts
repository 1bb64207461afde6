/** Quotes text so that a POSIX shell reads it as one word. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export function shellCommand(...words: (string | false | undefined)[]): string {
  return words
    .filter((word): word is string => typeof word === 'string')
    .map(shellWord)
    .join(' ');
}
