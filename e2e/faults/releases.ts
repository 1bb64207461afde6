import { type Cluster, deployment, eventually, readyConditions } from '../harness';

/** Rolls out an image that does not exist, and waits until the new Pod says so. */
export async function breakImage(cluster: Cluster, namespace: string, name: string) {
  await cluster.api.apply(deployment({ namespace, name, image: 'shop/web:2-missing' }));
  await eventually(async () => {
    const pods = await cluster.api.list('Pod', { namespace, labelSelector: `app=${name}` });
    const reasons = JSON.stringify(pods.map(pod => pod.status.containerStatuses));
    if (!/ErrImagePull|ImagePullBackOff/.test(reasons))
      throw new Error(`No Pod in ${namespace} has failed its pull.`);
  });
}

/** A failure that needs no controller to run. */
export async function breakBuild({ api }: Cluster, namespace: string, name: string) {
  await api.patchStatus(`Kustomization/${namespace}/${name}`, {
    conditions: readyConditions(
      'BuildFailed',
      'kustomize build failed: no such file web.yaml',
      'False',
    ),
  });
}
