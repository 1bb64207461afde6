import { createHash } from 'node:crypto';

/** A short digest of JSON data, whatever the order of its keys. */
export function digest(value: unknown): string {
  return createHash('sha256').update(canonical(value)).digest('hex').slice(0, 12);
}

function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? '';
  const fields = value as Record<string, unknown>;
  const keys = Object.keys(fields).filter(key => fields[key] !== null && fields[key] !== undefined);
  return `{${keys.sort().map(key => `${key}:${canonical(fields[key])}`)}}`;
}
