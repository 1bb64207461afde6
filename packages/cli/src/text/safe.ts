import { stripVTControlCharacters } from 'node:util';

/** Characters that move the cursor, start an escape sequence, or turn the text around. */
// eslint-disable-next-line no-control-regex
export const UNSAFE = /[\u0000-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

/** Makes text from a cluster one line that a terminal only shows, and does not obey. */
export function safe(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\s*\n\s*/g, ' ')
    .replace(/\t/g, '  ')
    .replace(UNSAFE, '\ufffd');
}
