import fs from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import type { Extension } from '../extension/Extension';
import { STATUSES } from '../model';
import { unique } from '../util/collections';
import { fileError, InputError, messageOf } from '../util/errors';
import { parseConditionRules } from './conditionRules';

/** Inside a checkout the package is found, but as TypeScript sources, which Node cannot load. */
const CORE_NOT_INSTALLED =
  /^Cannot find .*(?:'@gitops-health\/(?:core|model)|core[\\/]src[\\/]extension)/;

/**
 * Runs each file, an ES or CommonJS module, and gives its default export. Relative paths start at
 * the working folder. Throws an InputError that names the file.
 *
 * @public
 */
export async function loadExtensions(paths: readonly string[]): Promise<Extension[]> {
  const extensions: Extension[] = [];
  for (const file of paths) extensions.push(await loadExtension(file));
  return unique(extensions);
}

async function loadExtension(file: string): Promise<Extension> {
  const realPath = await fs.realpath(file).catch(error => {
    throw fileError(`Extension ${file}`, error);
  });
  const module = await import(pathToFileURL(realPath).href).catch(error => {
    const message = messageOf(error);
    const advice = CORE_NOT_INSTALLED.test(message)
      ? '. Install the tarballs of @gitops-health/model and @gitops-health/core in its folder: see docs/extensions.md.'
      : '';
    throw new InputError(`Extension ${file} failed to load: ${message}${advice}`);
  });
  // An ES module that was compiled to CommonJS has its default export one level down.
  const extension = module.default?.default ?? module.default;
  const fault = await shapeFault(extension);
  if (fault) throw new InputError(`Extension ${file} has a wrong default export: ${fault}.`);
  if (extension.conditions) {
    extension.conditions = await parseConditionRules(
      extension.conditions,
      `Extension ${file}, conditions`,
    );
  }
  return extension;
}

async function shapeFault(extension: unknown): Promise<string | undefined> {
  // Most runs have no extension, and need not wait for this to load.
  const { z } = await import('zod');
  const name = z.string().min(1);
  const groupKind = { group: z.string(), kind: name };
  const kind = z.object({
    ...groupKind,
    plural: z.string(),
    namespaced: z.boolean(),
    role: z.enum(['base', 'helm-records', 'custom']),
    cost: z.string(),
    trim: z.function(),
  });
  const tool = z.object({
    name,
    title: name,
    releases: z.array(z.object({ ...groupKind, describe: z.function() })),
    reapply: z.function(),
  });
  const rule = z
    .object({
      name,
      needs: z.enum(['declared', 'observed']),
      onRelease: z.function().optional(),
      onObject: z.function().optional(),
    })
    .refine(each => each.onRelease ?? each.onObject, 'A rule needs onRelease or onObject');
  const { error } = z
    .strictObject({
      name,
      kinds: z.array(kind).optional(),
      conditions: z.array(z.unknown()).optional(),
      tools: z.array(tool).optional(),
      rules: z.array(rule).optional(),
      reasons: z.record(name, z.object({ code: name, status: z.enum(STATUSES) })).optional(),
    })
    .safeParse(extension);
  return error?.issues
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}
