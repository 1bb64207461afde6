const UNITS: [suffix: string, ms: number][] = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['m', 60_000],
  ['s', 1000],
];

/** `40s`, `12m`, `3h` or `5d`: the largest unit of which there are two. */
export function roughly(ms: number): string {
  const [suffix, size] = UNITS.find(([, unit]) => ms >= 2 * unit) ?? ['s', 1000];
  return `${Math.max(0, Math.floor(ms / size))}${suffix}`;
}

/** `12m ago` or `in 40s` */
export function relative(time: string, now: number): string {
  const ahead = Date.parse(time) - now;
  if (Math.abs(ahead) < 1000) return 'just now';
  return ahead > 0 ? `in ${roughly(ahead)}` : `${roughly(-ahead)} ago`;
}

/** `2026-06-10 12:23:05 UTC` */
export function timestamp(time: string): string {
  return `${time.slice(0, 19).replace('T', ' ')} UTC`;
}

/** `a, b, c and 7 more` */
export function some(names: readonly string[], most: number, count = names.length): string {
  const shown = names.slice(0, most);
  const rest = count - shown.length;
  return shown.join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

/** `a, b or c` */
export function anyOf(names: readonly string[]): string {
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names);
}

/** For a name that matches nothing. */
export function didYouMean(names: string[]): string | undefined {
  return names.length > 0 ? `Did you mean ${names.slice(0, 3).join(' or ')}?` : undefined;
}
