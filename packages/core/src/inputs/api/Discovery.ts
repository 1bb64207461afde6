import type { GroupKind, RawObject } from '../../store/record';
import { InputError, statusOf } from '../../util/errors';
import { objectsAt, textAt } from '../json';
import type { Transport } from './Transport';

/** A kind as one cluster serves it. */
export interface Resource extends GroupKind {
  apiVersion: string;
  plural: string;
  namespaced: boolean;
  watchable: boolean;
}

/** Long enough for the kinds of one group to share an answer, too short to hide a new CRD. */
const SHARED_FOR_MS = 1000;

/** Finds the version and the plural under which a cluster serves a kind. */
export class Discovery {
  private readonly answers = new Map<string, { answer: Promise<unknown>; until: number }>();

  constructor(
    private readonly transport: Transport,
    private readonly signal?: AbortSignal,
  ) {}

  /** Gives undefined if the cluster has no such kind. */
  async resolve({ group, kind }: GroupKind): Promise<Resource | undefined> {
    // The group may come from the text of an object, and becomes part of a path.
    if (!/^([a-z0-9][a-z0-9.-]*)?$/.test(group)) return undefined;
    for (const apiVersion of await this.versionsOf(group)) {
      const found = objectsAt(await this.ask(rootOf(apiVersion)), 'resources').find(
        resource => resource.kind === kind && !textAt(resource, 'name').includes('/'),
      );
      if (found) return { group, kind, apiVersion, ...describe(found) };
    }
    return undefined;
  }

  forget(): void {
    this.answers.clear();
  }

  /** Preferred first. A kind may be served only in another, as some of Flux's have been. */
  private async versionsOf(group: string): Promise<string[]> {
    if (!group) return ['v1'];
    const answer = await this.ask(`/apis/${group}`);
    const versions = objectsAt(answer, 'versions').map(entry => textAt(entry, 'groupVersion'));
    const preferred = textAt(answer, 'preferredVersion', 'groupVersion');
    return [...new Set([preferred, ...versions])].filter(Boolean);
  }

  private ask(path: string): Promise<unknown> {
    const known = this.answers.get(path);
    if (known && performance.now() < known.until) return known.answer;
    const answer = this.transport.json({ path, signal: this.signal }).catch(error => {
      if (statusOf(error) === 404) return undefined;
      throw error;
    });
    const entry = { answer, until: Infinity };
    this.answers.set(path, entry);
    answer.then(
      () => Object.assign(entry, { until: performance.now() + SHARED_FOR_MS }),
      () => this.answers.delete(path),
    );
    return answer;
  }
}

/** The path of a collection, or of one object in it. */
export function pathOf(
  resource: Pick<Resource, 'apiVersion' | 'plural' | 'namespaced'>,
  namespace?: string,
  name?: string,
): string {
  const scope = resource.namespaced && namespace ? `/namespaces/${segment(namespace)}` : '';
  const object = name === undefined ? '' : `/${segment(name)}`;
  return `${rootOf(resource.apiVersion)}${scope}/${resource.plural}${object}`;
}

function rootOf(apiVersion: string): string {
  return `${apiVersion.includes('/') ? '/apis' : '/api'}/${apiVersion}`;
}

function segment(name: string): string {
  if (/^\.{0,2}$|[/%]/.test(name)) throw new InputError(`"${name}" is not a Kubernetes name.`);
  return encodeURIComponent(name);
}

function describe(resource: RawObject): Pick<Resource, 'plural' | 'namespaced' | 'watchable'> {
  const verbs: unknown[] = Array.isArray(resource.verbs) ? resource.verbs : [];
  return {
    plural: textAt(resource, 'name'),
    namespaced: resource.namespaced === true,
    watchable: verbs.includes('list') && verbs.includes('watch'),
  };
}
