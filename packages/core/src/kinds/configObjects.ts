// ConfigMaps and Secrets are never read. They are known by name, from Pod templates and inventories.
import type { Fields } from '../store/Fields';
import { internValue } from '../store/intern';
import type { ObjectName } from '../store/record';
import { unique } from '../util/collections';

/** A name with a hash in it leaves at each deploy, so only the newest are kept. */
const MAX_REMOVED = 20;

/** A ConfigMap or Secret that was seen to leave a release. */
export interface RemovedConfig extends ObjectName {
  at?: number;
}

export function isConfig({ group, kind }: ObjectName): boolean {
  return group === '' && (kind === 'ConfigMap' || kind === 'Secret');
}

/** Those without which its Pods cannot start, as `Kind/name`. */
export function trimNeededConfig(podSpec: Fields, containers: Fields[]): string[] {
  const needs = (holders: Fields[], configMap: string, secret: string): string[] =>
    holders.flatMap(holder =>
      [
        ['ConfigMap', configMap],
        ['Secret', secret],
      ].flatMap(([kind, field]) => {
        const name = holder.string(field, 'name') ?? holder.string(field, 'secretName');
        return name && !holder.isTrue(field, 'optional') ? `${kind}/${name}` : [];
      }),
    );
  const volumes = podSpec.list('volumes');
  const variables = containers.flatMap(each => each.list('env')).map(each => each.at('valueFrom'));
  return internValue(
    unique([
      ...needs(
        [...volumes, ...volumes.flatMap(each => each.list('projected', 'sources'))],
        'configMap',
        'secret',
      ),
      ...needs(
        containers.flatMap(each => each.list('envFrom')),
        'configMapRef',
        'secretRef',
      ),
      ...needs(variables, 'configMapKeyRef', 'secretKeyRef'),
    ]),
  );
}

/** For a kind's `remember`. `known` had left earlier, and `at` is the time of the change. */
export function removedConfig(
  known: readonly RemovedConfig[] = [],
  before: readonly ObjectName[] = [],
  now: readonly ObjectName[] = [],
  at?: number,
): RemovedConfig[] | undefined {
  const keyOf = ({ kind, namespace, name }: ObjectName): string => `${kind}/${namespace}/${name}`;
  const listed = new Set(now.filter(isConfig).map(keyOf));
  // A list that is empty is one that the tool could not make.
  const earlier = now.length > 0 ? before.filter(isConfig) : [];
  const removed = [
    ...known,
    ...earlier.map(({ group, kind, namespace, name }) => ({ group, kind, namespace, name, at })),
  ].filter(each => !listed.has(keyOf(each)));
  return removed.length > 0 ? removed.slice(-MAX_REMOVED) : undefined;
}
