export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;

const UNITS: Record<string, number> = {
  ns: 1e-6,
  us: 1e-3,
  µs: 1e-3,
  ms: 1,
  s: SECOND,
  m: MINUTE,
  h: HOUR,
};

/** Reads a Go duration, such as `1h30m` or `2.5s`, as milliseconds. @public */
export function parseDuration(text: string): number | undefined {
  if (text === '0') return 0;
  const part = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h)/y;
  let total = 0;
  do {
    const match = part.exec(text);
    if (!match) return undefined;
    total += Number(match[1]) * UNITS[match[2]];
  } while (part.lastIndex < text.length);
  return Number.isFinite(total) ? total : undefined;
}

/** Writes milliseconds as a Go duration, to the second. @public */
export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / SECOND);
  const parts: [number, string][] = [
    [Math.floor(seconds / 3600), 'h'],
    [Math.floor(seconds / 60) % 60, 'm'],
    [seconds % 60, 's'],
  ];
  return parts.map(([count, unit]) => (count > 0 ? count + unit : '')).join('') || '0s';
}
