import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { InputError } from '@backstage/errors';
import { parseRef } from '@gitops-health/plugin-gitops-common';
import { z } from 'zod';

const MAX_LENGTH = 600;
const MAX_LIST_ITEMS = 500;

/** Checks a query or a body. Throws an InputError that names the parameter at fault. */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${String(path[0])}: ${message}` : message,
  );
  throw new InputError(`Invalid request: ${[...new Set(problems)].join('; ')}`);
}

export const textParam = z
  .string({ error: ({ input }) => (input === undefined ? 'is required' : 'must be given once') })
  .trim()
  .max(MAX_LENGTH, `must be at most ${MAX_LENGTH} characters`);

export const releaseRefParam = textParam.refine(ref => {
  const parts = parseRef(ref);
  return Boolean(parts?.cluster && parts.namespace);
}, 'must be cluster:Kind/namespace/name');

/** Gives the ref in the catalog's own lower-case form. */
export const entityRefParam = entityRefWith({});

export const ownerRefParam = entityRefWith({ defaultKind: 'group' });

export const flagParam = z.stringbool({ error: 'must be true or false' });

export function wholeNumberParam(least: number, most: number): z.ZodType<number> {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number(error).int(error).min(least, error).max(most, error);
}

/** Takes `a,b` as well as a repeated parameter. An empty list is no filter. */
export function listParam<Item extends z.ZodType>(
  item: Item,
): z.ZodType<z.output<Item>[] | undefined> {
  const split = (value: unknown): unknown => {
    const items = [value]
      .flat()
      .flatMap(part => (typeof part === 'string' ? part.split(',') : [part]))
      .filter(part => part !== '' && part !== undefined);
    return items.length > 0 ? items : undefined;
  };
  const items = z.array(item).max(MAX_LIST_ITEMS, `must have at most ${MAX_LIST_ITEMS} values`);
  return z.preprocess(split, items.optional()).optional();
}

function entityRefWith(defaults: { defaultKind?: string }): z.ZodType<string> {
  return textParam.transform((ref, context): string => {
    try {
      return stringifyEntityRef(parseEntityRef(ref, { ...defaults, defaultNamespace: 'default' }));
    } catch {
      context.addIssue('must be kind:namespace/name');
      return z.NEVER;
    }
  });
}
