const GIST_LENGTH = 220;
/** In quotes, or a path such as `Secret/shop/db`. */
const NAME = /["'][\w./-]+["']|\w\/\w/;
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
    .replace(/[\s.]+$/, '');
  const whole = oneLine(bare);
  return (whole.length > GIST_LENGTH ? keyClauses(bare) : whole) || 'no reason is given';
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Drops whole clauses, but not the first, the first with a name, or the last, which says why. */
function keyClauses(message: string): string {
  const parts = message.replace(/\b([0-9a-f]{12})[0-9a-f]{28,}\b/g, '$1…').split(/(?<=:)\s+/);
  // A paragraph after the last clause is general help.
  const last = oneLine(parts.pop()!.split(/\n\s*\n/)[0]);
  if (parts.length === 0) return shorten(oneLine(message), GIST_LENGTH);
  const clauses = [
    ...parts.map(part => shorten(oneLine(part), GIST_LENGTH / 2)),
    shorten(last, GIST_LENGTH),
  ];
  const kept = new Set([
    0,
    Math.max(
      0,
      clauses.findIndex(clause => NAME.test(clause)),
    ),
    parts.length,
  ]);
  let length = [...kept].reduce((sum, at) => sum + clauses[at].length, 0);
  for (let at = parts.length - 1; at > 0; at--) {
    if (!kept.has(at)) length += clauses[at].length + 1;
    if (length > GIST_LENGTH) break;
    kept.add(at);
  }
  return clauses
    .flatMap((clause, at) => {
      if (kept.has(at)) return clause;
      return kept.has(at - 1) ? '…' : [];
    })
    .join(' ');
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
