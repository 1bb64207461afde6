const GIST_LENGTH = 220;
const LAST_TIME = Date.parse('9999-12-31T23:59:59Z');

/** `Deployment shop/web` */
export function named(object: { kind: string; namespace?: string; name: string }): string {
  return `${object.kind} ${object.namespace ? `${object.namespace}/` : ''}${object.name}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** `a, b and c`, or `a, b, c and 7 more`. Give `total` where `names` are only the first of many. */
export function listed(names: readonly string[], most = 3, total = names.length): string {
  const shown = total > most + 1 ? [...names.slice(0, most), `${total - most} more`] : names;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

/** Keeps both ends of a long text: a Go error opens with what was tried and closes with why it failed. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const head = Math.floor(length * 0.4);
  return [text.slice(0, head), text.slice(head - length + 3)].join(' … ');
}

/** A controller's message, fit to end a sentence. The whole of it stays in the evidence. */
export function gist(message: string | undefined): string {
  const bare = (message ?? '')
    .replace(/rpc error: code = \w+ desc = |\(combined from similar events\): /g, '')
    .replace(/\s+/g, ' ')
    .replace(/[ .]+$/, '')
    .trim();
  return shorten(bare, GIST_LENGTH) || 'no reason is given';
}

export function isoTime(time: number): string;
export function isoTime(time: number | undefined): string | undefined;
export function isoTime(time: number | undefined): string | undefined {
  if (time === undefined) return undefined;
  // A sum with a number from an object, such as a probe's delay, can be of any size.
  return new Date(Math.max(0, Math.min(time, LAST_TIME))).toISOString().replace('.000Z', 'Z');
}

/** `2026-06-10 12:23 UTC`. Verdicts give no ages, which would go stale between judgings. */
export function clockTime(time: number): string {
  return `${isoTime(time).slice(0, 16).replace('T', ' ')} UTC`;
}

/** ` since 2026-06-10 12:23 UTC`, or nothing. */
export function sinceWords(time: number | undefined): string {
  return time === undefined ? '' : ` since ${clockTime(time)}`;
}

/** The end of a Go error, where it says why after all that it was trying. */
export function lastClauses(message: string, count = 2): string {
  return gist(message.split(': ').slice(-count).join(': '));
}
