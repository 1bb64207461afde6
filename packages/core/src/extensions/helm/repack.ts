import { gzipSync } from 'node:zlib';
import yaml from 'js-yaml';
import { isoTime } from '../../extension';
import type { HelmRecordData } from './kinds';
import type { HelmObject } from './unpack';

/** Packs a Helm record again from what was kept of it: no values, and only the names, replicas and images of objects. */
export function repack({ content, unpackError }: HelmRecordData): { release: string } | undefined {
  if (!content) return unpackError ? { release: base64(base64('unreadable')) } : undefined;
  const release = {
    info: {
      description: content.description,
      last_deployed: isoTime(content.startedAt),
      deleted: isoTime(content.removedAt),
    },
    chart: { metadata: content.chart },
    manifest: content.objects.map(manifestOf).join('---\n'),
    hooks: content.hooks.map(hook => ({
      manifest: manifestOf(hook),
      events: hook.events,
      last_run: { phase: hook.phase, started_at: isoTime(hook.startedAt) },
    })),
  };
  return { release: base64(base64(gzipSync(JSON.stringify(release)))) };
}

function manifestOf({ group, kind, namespace, name, spec }: HelmObject): string {
  const metadata = { name, ...(namespace && { namespace }) };
  const template = spec && { spec: { containers: spec.images.map(image => ({ image })) } };
  const apiVersion = group ? `${group}/v1` : 'v1';
  return yaml.dump(
    { apiVersion, kind, metadata, spec: spec && { replicas: spec.replicas, template } },
    { skipInvalid: true },
  );
}

function base64(content: string | Buffer): string {
  return Buffer.from(content).toString('base64');
}
