import { lenientList } from '../kinds/custom';
import { DEPLOYMENT, isWorkload } from '../kinds/workloads';
import type { Fields } from '../store/Fields';
import { groupOf, type GroupKind, type ObjectName } from '../store/record';
import type { Manifest } from './checkout';
import { coreObject } from './manifests';

/** @public */
export const STORAGE_CLASS = { group: 'storage.k8s.io', kind: 'StorageClass' };

/** The objects without which this one cannot become healthy. @public */
export function needsOf(manifest: Manifest): ObjectName[] {
  const { group, kind, namespace, object } = manifest;
  const referred = (field: string, usual: string): ObjectName[] => {
    const [name, other = usual] = ['name', 'kind'].map(key => object.string('spec', field, key));
    return name ? [{ group, kind: other, namespace: other === usual ? namespace : '', name }] : [];
  };
  if (kind === 'ExternalSecret') return referred('secretStoreRef', 'SecretStore');
  if (kind === 'Certificate') return referred('issuerRef', 'Issuer');
  if (kind === 'HorizontalPodAutoscaler')
    return [reference(object.at('spec', 'scaleTargetRef'), { ...DEPLOYMENT, namespace })];
  if (isRoute(manifest)) {
    return [
      ...lenientList(object, 'spec', 'parentRefs').map(parent =>
        reference(parent, { group, kind: 'Gateway', namespace }),
      ),
      ...lenientList(object, 'spec', 'rules')
        .flatMap(rule => lenientList(rule, 'backendRefs'))
        .map(backend => reference(backend, { group: '', kind: 'Service', namespace })),
    ];
  }
  if (kind !== 'PersistentVolumeClaim') return podNeeds(manifest);
  const volume = object.string('spec', 'volumeName');
  const name = object.string('spec', 'storageClassName');
  if (volume) return [coreObject('PersistentVolume', '', volume)];
  return name ? [{ ...STORAGE_CLASS, namespace: '', name }] : [];
}

/** @public */
export function isRoute({ group, kind }: GroupKind): boolean {
  return group === 'gateway.networking.k8s.io' && /^(HTTP|GRPC)Route$/.test(kind);
}

function reference(fields: Fields, usual: Omit<ObjectName, 'name'>): ObjectName {
  const apiVersion = fields.string('apiVersion');
  return {
    group: apiVersion ? groupOf(apiVersion) : (fields.string('group') ?? usual.group),
    kind: fields.string('kind') ?? usual.kind,
    namespace: fields.string('namespace') ?? usual.namespace,
    name: fields.string('name') ?? '',
  };
}

/** A CronJob starts no Pod when it is applied. */
function podNeeds(manifest: Manifest): ObjectName[] {
  const { object, kind, namespace } = manifest;
  if (!isWorkload(manifest) || kind === 'CronJob' || object.number('spec', 'replicas') === 0)
    return [];
  const pod = kind === 'Pod' ? object.at('spec') : object.at('spec', 'template', 'spec');
  const need = (needed: string, holder: Fields, field = 'name'): ObjectName[] => {
    const name = holder.string(field);
    return name && !holder.isTrue('optional') ? [coreObject(needed, namespace, name)] : [];
  };
  const containers = [...lenientList(pod, 'initContainers'), ...lenientList(pod, 'containers')];
  return [
    ...need('ServiceAccount', pod, 'serviceAccountName').filter(({ name }) => name !== 'default'),
    ...lenientList(pod, 'volumes').flatMap(volume => [
      ...need('PersistentVolumeClaim', volume.at('persistentVolumeClaim'), 'claimName'),
      ...need('Secret', volume.at('secret'), 'secretName'),
      ...need('ConfigMap', volume.at('configMap')),
      ...lenientList(volume, 'projected', 'sources').flatMap(source => [
        ...need('Secret', source.at('secret')),
        ...need('ConfigMap', source.at('configMap')),
      ]),
    ]),
    ...containers.flatMap(container => [
      ...lenientList(container, 'envFrom').flatMap(source => [
        ...need('Secret', source.at('secretRef')),
        ...need('ConfigMap', source.at('configMapRef')),
      ]),
      ...lenientList(container, 'env').flatMap(variable => [
        ...need('Secret', variable.at('valueFrom', 'secretKeyRef')),
        ...need('ConfigMap', variable.at('valueFrom', 'configMapKeyRef')),
      ]),
    ]),
  ];
}
