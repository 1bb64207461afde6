// The optional settings file of a repository.
import { ruleNameAdvice } from '../rules/unknownRule';
import { InputError } from '../util/errors';
import type { CheckFinding } from './types';

export const SETTINGS_FILE = '.gitops-health.yaml';

export interface CheckSettings {
  roots?: string[] | null;
  rules?: Record<string, CheckFinding['severity'] | 'off'> | null;
  ignore?: { rule: string; subject?: string; reason: string }[] | null;
}

export async function parseSettings(document: unknown): Promise<CheckSettings> {
  // Most repositories have no such file, and need not wait for this to load.
  const { z } = await import('zod');
  const schema = z.strictObject({
    roots: z.array(z.string()).nullish(),
    rules: z.record(z.string(), z.enum(['error', 'warning', 'info', 'off'])).nullish(),
    ignore: z
      .array(
        z.strictObject({
          rule: z.string(),
          subject: z.string().optional(),
          reason: z.string().trim().min(1),
        }),
      )
      .nullish(),
  });
  const { data, error } = schema.safeParse(document ?? {});
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new InputError([SETTINGS_FILE, path.join('.'), message].filter(Boolean).join(': '));
}

/** `lineOf` finds a text in the file. */
export function unknownRulesIn(
  { rules, ignore }: CheckSettings,
  names: readonly string[],
  lineOf: (text: string) => number,
): CheckFinding[] {
  return [...new Set([...Object.keys(rules ?? {}), ...(ignore ?? []).map(({ rule }) => rule)])]
    .filter(name => !names.includes(name))
    .map(name => ({
      rule: 'unknown-rule',
      subject: SETTINGS_FILE,
      severity: 'warning',
      message: `${SETTINGS_FILE} names "${name}", but there is no such rule.`,
      fix: ruleNameAdvice(name, names),
      file: SETTINGS_FILE,
      line: lineOf(name),
      related: [],
    }));
}

/** A subject may leave out its root, and may have `*` for any text. */
function isSubject(pattern: string, root: string, subject: string): boolean {
  const parts = pattern.split('*');
  return [subject, `${root}:${subject}`].some(text => {
    let at = 0;
    const hasAll = parts.every(part => (at = text.indexOf(part, at) + part.length) >= part.length);
    return parts.length === 1
      ? text === pattern
      : hasAll && text.startsWith(parts[0]) && text.endsWith(parts[parts.length - 1]);
  });
}

/** Leaves out the findings that are accepted, and gives the others their severity. Subjects are bare refs. */
export function withSettings(
  findings: CheckFinding[],
  root: string,
  { rules, ignore }: CheckSettings,
): CheckFinding[] {
  return findings.flatMap(finding => {
    const severity =
      rules && Object.hasOwn(rules, finding.rule) ? rules[finding.rule] : finding.severity;
    const isIgnored = ignore?.some(
      ({ rule, subject = '*' }) =>
        rule === finding.rule && isSubject(subject, root, finding.subject),
    );
    return severity === 'off' || isIgnored ? [] : { ...finding, severity };
  });
}
