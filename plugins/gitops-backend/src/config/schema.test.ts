import path from 'node:path';
import { loadConfigSchema } from '@backstage/config-loader';
import { z } from 'zod';
import { settingsSchema } from './schema';

/** The dotted keys of a JSON schema, down to durations and links, which are leaves. */
function keysOf(schema: any, prefix: string): [key: string, visibility?: string][] {
  if (schema.items?.properties) return keysOf(schema.items, `${prefix}[]`);
  if (!schema.properties || prefix.endsWith('links')) return [[prefix, schema.visibility]];
  return Object.entries(schema.properties).flatMap(([key, one]) => keysOf(one, `${prefix}.${key}`));
}

describe('config.d.ts', () => {
  it('has the keys that are read, with the token secret and nothing sent to the browser', async () => {
    const packagePaths = [path.join(__dirname, '../../package.json')];
    const loaded = await loadConfigSchema({
      dependencies: [],
      packagePaths,
      excludePackageDependencies: true,
    });
    const [{ value }] = loaded.serialize().schemas as any[];
    const declared = keysOf(value.properties.gitopsHealth, '');
    const read = keysOf(z.toJSONSchema(settingsSchema, { io: 'input' }), '');

    expect(declared.map(([key]) => key).sort()).toEqual(read.map(([key]) => key).sort());
    expect(declared.filter(([, visibility]) => visibility)).toEqual([
      ['.clusters[].writeCredential.token', 'secret'],
    ]);
  }, 120_000);
});
