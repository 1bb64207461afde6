// The steps that follow docs/extensions.md with the example extension.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { eventually } from './harness.mjs';

const CRD = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'databases.acme.example.com' },
  spec: {
    group: 'acme.example.com',
    scope: 'Namespaced',
    names: { kind: 'Database', plural: 'databases' },
    versions: [
      { name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } },
    ],
  },
};

export async function verifyCliExtension(bench, env) {
  const folder = bench.makeFolder('extension');
  assert.match(await bench.follow('In the CLI', folder, env), /Database shop\/orders is full/);

  const gitops = words =>
    bench.shell(`gitops ${words} --extension acme-extension/index.js`, folder, env);
  assert.match(await gitops('explain --json'), /acme-team-label/);

  // The kind is listed in a live cluster, and an account that may not read it is told the rule.
  fs.writeFileSync(path.join(folder, 'crd.json'), JSON.stringify(CRD));
  await bench.shell(
    'kubectl apply -f crd.json && kubectl wait --for=condition=Established -f crd.json',
    folder,
    env,
  );
  const isDatabase = ({ kind }) => kind === 'Database';
  const doctor = async words => JSON.parse(await gitops(`doctor --json ${words}`)).clusters[0];
  await eventually(async () =>
    assert.equal((await doctor('')).kinds.find(isDatabase).state, 'current'),
  );
  await bench.follow('Let it read a cluster', folder, env);
  const { gaps } = await doctor('--as system:serviceaccount:backstage:gitops-health');
  assert.match(gaps.find(isDatabase).rule, /acme\.example\.com.*\[databases\]/s);
}

/** Adds the example's dump to the list of clusters with which app-config.yaml ends. */
export function addExampleCluster(app) {
  const dump = JSON.stringify(path.join(app, 'plugins/acme-extension/dump.yaml'));
  fs.appendFileSync(
    path.join(app, 'app-config.yaml'),
    `    - { name: example, dump: { path: ${dump} } }\n`,
  );
}

export async function checkExtensionRoutes(gitops) {
  const release = async ref => JSON.stringify(await gitops(`release?ref=${ref}`));
  assert.match(await release('example:Application/argocd/orders'), /DatabaseFull/);
  assert.match(await release('production:Helm/shop/web'), /acme-team-label/);
}
