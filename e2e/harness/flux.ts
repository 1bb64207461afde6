import { loadAll } from 'js-yaml';
import type { Cluster } from './Cluster';
import type { KubeObject } from './KubeApi';
import { exec } from './processes';
import { eventually } from './waiting';

/** Flux's real CRDs, as its own CLI prints them. */
export async function fluxCrds(): Promise<KubeObject[]> {
  const components = '--components=source-controller,kustomize-controller,helm-controller';
  const objects = loadAll(await exec('flux', ['install', '--export', components])) as KubeObject[];
  return objects.filter(object => object?.kind === 'CustomResourceDefinition');
}

/** No Flux controller runs: a test writes each object's status itself. */
export async function installFluxCrds({ api }: Cluster): Promise<void> {
  const crds = await fluxCrds();
  await api.apply(crds);
  for (const { spec } of crds) await eventually(() => api.list(spec.names.kind));
}
