import { gzipSync } from 'node:zlib';
import { dump } from 'js-yaml';
import type { KubeObject } from '../../e2e/harness';
import { DEPLOYED_AT, hex, type Service, timestamp } from './services';
import { stored } from './stored';
import { manifests } from './workloads';

export const CHART = { name: 'service', version: '3.2.0' };

// A record holds the whole chart. Hashes compress about as badly as its encoded templates do.
const TEMPLATES = Array.from({ length: 6 }, (_, file) => ({
  name: `templates/${file}.yaml`,
  data: Array.from({ length: 24 }, (__, line) => hex(`${file}/${line}`, 64)).join(''),
}));

/** A pipeline upgrades the release at each commit. Gives its records in the order Helm writes them. */
export function helmRecordsOf(service: Service, commit: number): KubeObject[] {
  const manifest = manifests(service)
    .map(object => `---\n${dump(object, { noRefs: true })}`)
    .join('');
  return [
    record(service, manifest, commit + 1, 'pending-upgrade'),
    record(service, manifest, commit, 'superseded'),
    record(service, manifest, commit + 1, 'deployed'),
  ];
}

function record(service: Service, manifest: string, version: number, status: string): KubeObject {
  const { name, namespace } = service;
  // An upgrade that had been pending since the first deploy would rightly count as stuck.
  const startedAt = version > 2 ? timestamp() : DEPLOYED_AT;
  const release = {
    name,
    namespace,
    version,
    info: { last_deployed: startedAt, description: 'Upgrade complete', status },
    chart: { metadata: CHART, templates: TEMPLATES },
    config: { image: service.image },
    manifest,
  };
  const packed = gzipSync(JSON.stringify(release)).toString('base64');
  const object = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: {
      name: `sh.helm.release.v1.${name}.v${version}`,
      namespace,
      creationTimestamp: startedAt,
      labels: { owner: 'helm', name, status, version: String(version) },
    },
    type: 'helm.sh/release.v1',
    data: { release: Buffer.from(packed).toString('base64') },
  };
  return stored(object, 'helm');
}
