import { ConfigReader, readDurationFromConfig } from '@backstage/config';
import { durationToMilliseconds, type JsonValue } from '@backstage/types';
import { z } from 'zod';

export const text = z.string().trim().min(1, 'must not be empty');

// Values that come from environment variables are always strings.
export const flag = z.union([z.boolean(), z.stringbool()], 'must be true or false');

export const count = z.coerce.number('must be a number').int().positive();

/** A duration in any form that Backstage reads, as milliseconds. */
export const duration = z.unknown().transform((value, context): number => {
  const milliseconds = toMilliseconds(value);
  if (milliseconds >= 0) return milliseconds;
  context.addIssue("must be a duration such as '90s', '5m', '30d' or { minutes: 5 }");
  return z.NEVER;
});

function toMilliseconds(value: unknown): number {
  try {
    const config = new ConfigReader({ value: value as JsonValue });
    return durationToMilliseconds(readDurationFromConfig(config, { key: 'value' }));
  } catch {
    return NaN;
  }
}
