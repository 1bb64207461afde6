import { parseRef, type Impact, type Status } from '@gitops-health/plugin-gitops-common';

const NAMED_AT_MOST = 4;

export const IMPACT_LABELS: Record<Impact, string> = {
  down: 'Down',
  degraded: 'Degraded',
  'deploy-only': 'New deploys are blocked',
  none: 'Users are not affected',
};

export function affectsUsers(impact: Impact | undefined): boolean {
  return impact === 'down' || impact === 'degraded';
}

/** A rollout and a pause have a reason, but it would alarm to call that a root cause. */
export function isFault(status: Status): boolean {
  return !['progressing', 'suspended', 'healthy'].includes(status);
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount.toLocaleString('en-US')} ${amount === 1 ? noun : plural}`;
}

export function capitalize(text: string): string {
  return text.charAt(0).toLocaleUpperCase('en-US') + text.slice(1);
}

export function nameOf(ref: string): string {
  return parseRef(ref)?.name ?? ref;
}

/** `a and b`, or `a, b, c, and 4 more`. */
export function listOf(names: string[], total = names.length): string {
  const named = names.slice(0, NAMED_AT_MOST);
  const rest = total - named.length;
  return new Intl.ListFormat('en').format(rest > 0 ? [...named, `${rest} more`] : named);
}

export function namesOf(refs: string[]): string {
  return listOf([...new Set(refs)].map(nameOf));
}

export function clusterOf(ref: string): string | undefined {
  return parseRef(ref)?.cluster;
}

/** `40 s`, `12 min`, `3 h 5 min` or `4 days`. */
export function formatSeconds(total: number): string {
  const minutes = Math.floor(total / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes < 1) return `${Math.floor(total)} s`;
  if (hours < 1) return `${minutes} min`;
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  return hours < 10 && minutes % 60 > 0 ? `${hours} h ${minutes % 60} min` : `${hours} h`;
}
