import { REGISTRY } from '../../__testUtils__/judge';
import type { ActionName } from '../../model';
import { ClusterError } from '../../util/errors';
import { planAction, runAction } from '../actions';

/** Holds objects, and merges patches into them under the API server's rule for versions. */
export class FakeCluster {
  readonly patches: { ref: string; patch: any }[] = [];
  /** Plays a controller: called with each object that was patched. */
  onPatch?: (object: any) => void;
  private readonly objects = new Map<string, any>();

  constructor(...objects: any[]) {
    for (const object of objects) {
      const { namespace, name } = object.metadata;
      const metadata = { uid: name, generation: 1, resourceVersion: '1', ...object.metadata };
      this.objects.set(`${object.kind}/${namespace}/${name}`, { ...object, metadata });
    }
  }

  async get({ kind, namespace, name }) {
    const object = this.objects.get(`${kind}/${namespace}/${name}`);
    return object && JSON.parse(JSON.stringify(object));
  }

  async mergePatch({ kind, namespace, name }, patch) {
    const ref = `${kind}/${namespace}/${name}`;
    if (patch.metadata.resourceVersion !== this.objects.get(ref).metadata.resourceVersion) {
      throw new ClusterError('The object has been modified.', 409);
    }
    this.patches.push({ ref, patch: JSON.parse(JSON.stringify(patch)) });
    this.change(ref, patch);
    this.onPatch?.(this.objects.get(ref));
    return this.get({ kind, namespace, name });
  }

  change(ref: string, patch: object) {
    const object = merge(this.objects.get(ref), patch);
    object.metadata.resourceVersion = `${Number(object.metadata.resourceVersion) + 1}`;
    this.objects.set(ref, object);
  }

  readonly clientOf = (cluster: string) => (cluster === 'prod' ? this : undefined);

  plan(action: ActionName, ref: string) {
    return planAction({
      registry: REGISTRY,
      action,
      ref: `prod:${ref}`,
      user: 'alice',
      clientOf: this.clientOf,
    });
  }

  async run(action: ActionName, ref: string, token?: string) {
    const request = {
      registry: REGISTRY,
      action,
      ref: `prod:${ref}`,
      user: 'alice',
      clientOf: this.clientOf,
    };
    return runAction(request, token ?? (await this.plan(action, ref)).token);
  }
}

function merge(target: any, patch: any) {
  if (typeof patch !== 'object' || Array.isArray(patch)) return patch;
  const result = { ...target };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else if (value !== undefined) result[key] = merge(result[key], value);
  }
  return result;
}
