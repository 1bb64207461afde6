import { load } from 'js-yaml';
import type { Extension } from '../extension/Extension';
import { IMPACTS } from '../model';
import type { ConditionRule } from '../store/ConditionRule';
import { InputError, messageOf } from '../util/errors';
import { readText } from './dump/text';

/** Checks an administrator's rows. Throws an InputError that names `source` and the field. @public */
export async function parseConditionRules(rows: unknown, source: string): Promise<ConditionRule[]> {
  // Most runs have no rows, and need not load this.
  if (Array.isArray(rows) && rows.length === 0) return [];
  const { z } = await import('zod');
  const text = z.string().trim().min(1);
  const row = z.strictObject({
    group: text.regex(/^[^/]*$/, 'must be an API group, without a version'),
    kind: text,
    type: text,
    // Unquoted YAML makes a boolean of "False".
    status: z.preprocess(conditionStatus, z.enum(['True', 'False', 'Unknown'])),
    reason: text.optional(),
    impact: z.enum(IMPACTS).optional(),
    advice: text.optional(),
  });
  const { data, error } = z.array(row, 'must be a list of conditions').safeParse(rows);
  if (data) return data;
  const faults = error.issues.map(({ path, message }) =>
    `${z.core.toDotPath(path)} ${message}`.trim(),
  );
  throw new InputError(`${source}: ${faults.join('; ')}.`);
}

function conditionStatus(value: unknown): string {
  return String(value)
    .toLowerCase()
    .replace(/^./, first => first.toUpperCase());
}

/** Reads a YAML list of rows. @public */
export async function loadConditionRules(file: string): Promise<Extension> {
  const text = await readText(file);
  let rows: unknown;
  try {
    rows = load(text);
  } catch (error) {
    throw new InputError(`${file} is not valid YAML: ${messageOf(error).split('\n')[0]}.`);
  }
  return { name: file, conditions: await parseConditionRules(rows, file) };
}
