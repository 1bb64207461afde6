// A Helm record holds values and rendered Secrets in clear. Only names and states leave this file,
// and no error quotes what it was reading.
import { gunzipSync } from 'node:zlib';
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { Fields } from '../../store/Fields';
import { groupOf, type ObjectName } from '../../store/record';

const MAX_UNPACKED_BYTES = 32 * 1024 * 1024;

/** Its namespace is empty where the chart leaves that to the release. */
export interface HelmHook extends ObjectName {
  events: string[];
  phase?: string;
  startedAt?: number;
}

export interface RecordContent {
  description?: string;
  startedAt?: number;
  removedAt?: number;
  chart?: { name: string; version?: string };
  objects: ObjectName[];
  hooks: HelmHook[];
}

export function unpackRecord(packed: string | undefined): RecordContent {
  const record = new Fields(decode(packed));
  const chart = record.word('chart', 'metadata', 'name');
  return {
    description: record.message('info', 'description'),
    startedAt: record.time('info', 'last_deployed'),
    removedAt: record.time('info', 'deleted'),
    chart: chart
      ? { name: chart, version: record.word('chart', 'metadata', 'version') }
      : undefined,
    objects: manifestObjects(record.document('manifest') ?? ''),
    hooks: record.list('hooks').flatMap(hook => {
      const [object = namedHook(hook)] = manifestObjects(hook.document('manifest') ?? '');
      if (!object) return [];
      return {
        ...object,
        events: hook.words('events'),
        phase: hook.word('last_run', 'phase'),
        startedAt: hook.time('last_run', 'started_at'),
      };
    }),
  };
}

function namedHook(hook: Fields): ObjectName | undefined {
  const [kind, name] = [hook.word('kind'), hook.word('name')];
  if (!kind || !name) return undefined;
  return { group: kind === 'Job' ? 'batch' : '', kind, namespace: '', name };
}

function decode(packed: string | undefined): unknown {
  if (!packed) throw new Error('it has no data.release');
  const bytes = Buffer.from(Buffer.from(packed, 'base64').toString('latin1'), 'base64');
  try {
    const zipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
    const json = zipped ? gunzipSync(bytes, { maxOutputLength: MAX_UNPACKED_BYTES }) : bytes;
    return JSON.parse(json.toString());
  } catch (error) {
    const tooLarge = (error as { code?: string }).code === 'ERR_BUFFER_TOO_LARGE';
    throw new Error(
      tooLarge
        ? `it unpacks to more than ${MAX_UNPACKED_BYTES / 2 ** 20} MiB`
        : 'data.release is not base64 of gzip of JSON',
    );
  }
}

// The top-level keys that name an object, each with its indented lines. Parsing only these spares
// the bulk of a manifest, which for a chart of CRDs runs to megabytes.
const NAMING_KEYS = /^(?:apiVersion|kind|metadata|items):.*(?:\r?\n(?:[ \t#-].*)?$)*/gm;

function manifestObjects(manifest: string): ObjectName[] {
  return manifest.split(/^---.*$/m).flatMap(document => {
    const object = parse(document.match(NAMING_KEYS)?.join('\n')) ?? parse(document);
    if (!object) return [];
    return (Array.isArray(object.raw('items')) ? object.list('items') : [object]).flatMap(nameOf);
  });
}

function parse(yaml: string | undefined): Fields | undefined {
  try {
    const object = new Fields(yaml && load(yaml, { schema: FAILSAFE_SCHEMA, json: true }));
    return object.has('kind') ? object : undefined;
  } catch {
    return undefined;
  }
}

function nameOf(object: Fields): ObjectName[] {
  // A slice of the manifest would keep all of it, secrets included, alive in memory.
  const copy = (...path: string[]): string => Buffer.from(object.string(...path) ?? '').toString();
  const [kind, name] = [copy('kind'), copy('metadata', 'name')];
  if (!kind || !name) return [];
  return [
    { group: groupOf(copy('apiVersion')), kind, namespace: copy('metadata', 'namespace'), name },
  ];
}
