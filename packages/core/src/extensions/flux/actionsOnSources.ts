// A request to reconcile fetches nothing, so a release's sources are asked first.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  Fields,
  gist,
  messageOf,
  MINUTE,
  named,
  SECOND,
  shortRevision,
  statusOf,
  type ActionClient,
  type ActionContext,
  type ObjectName,
} from '../../extension';
import { FLUX_ANNOTATIONS, HELM_RELEASE, KUSTOMIZATION, SOURCE_GROUP } from './kinds';
import { conditionOf } from './kinds/release';

// A run that began on the old artifact could hold the new one back for its whole timeout.
const FETCH_WAIT_MS = 10 * SECOND;
const POLL_MS = 250;

interface Link {
  name: ObjectName;
  object: Fields;
}

export function requestOf(object: Fields): string | undefined {
  return object.string('metadata', 'annotations', FLUX_ANNOTATIONS.requestedAt);
}

function isAnswered(object: Fields): boolean {
  return requestOf(object) === object.string('status', 'lastHandledReconcileAt');
}

export function hasOpenRequest(object: Fields, now: number): boolean {
  return !isAnswered(object) && Math.abs(now - Date.parse(requestOf(object) ?? '')) < MINUTE;
}

export async function planFetches(
  context: ActionContext,
): Promise<{ refusal: string } | { steps: string[]; run(): Promise<string[]> }> {
  const chain = await sourceChain(context);
  const missing = chain.find(({ object }) => !object.has());
  if (missing) return { refusal: `Its source, ${named(missing.name)}, does not exist.` };

  const fetching = chain.filter(({ name, object }) => {
    const isStatic = name.kind === 'HelmRepository' && object.string('spec', 'type') === 'oci';
    return !isStatic && name.kind !== 'ExternalArtifact';
  });
  const isSuspended = ({ object }: Link): boolean => object.isTrue('spec', 'suspend');
  return {
    steps: fetching.map(link =>
      isSuspended(link)
        ? `Skip ${named(link.name)}, which is suspended: nothing new is fetched.`
        : `Ask ${named(link.name)} to fetch. A new revision goes to every release that uses this source.`,
    ),
    async run(): Promise<string[]> {
      const deadline = Date.now() + FETCH_WAIT_MS;
      const notes: string[] = [];
      for (const { name } of fetching.filter(link => !isSuspended(link))) {
        const failed = (error: unknown): string =>
          `${named(name)} could not be asked to fetch: ${gist(messageOf(error))}.`;
        notes.push(await fetchSource(context.client, name, deadline).catch(failed));
      }
      return notes;
    },
  };
}

/** The repository first, then the chart that is made from it. */
async function sourceChain({ name, object, client }: ActionContext): Promise<Link[]> {
  const link = async (source: ObjectName): Promise<Link> => ({
    name: source,
    object: new Fields(await client.get(source)),
  });
  const spec = name.kind === HELM_RELEASE.kind ? HELM_RELEASE : KUSTOMIZATION;
  const data = spec.trim(object);
  if (!data) return [];
  const direct = await link(data.source);
  if (direct.name.kind !== 'HelmChart') return [direct];

  if (!direct.object.has()) {
    // Flux makes the HelmChart itself, as it reconciles.
    return 'chart' in data && data.chart ? [await link(data.chart.source)] : [direct];
  }
  const repository = await link({
    group: SOURCE_GROUP,
    kind: direct.object.string('spec', 'sourceRef', 'kind') ?? 'HelmRepository',
    namespace: direct.name.namespace,
    name: direct.object.string('spec', 'sourceRef', 'name') ?? '',
  });
  return [repository, direct];
}

async function fetchSource(
  client: ActionClient,
  name: ObjectName,
  deadline: number,
): Promise<string> {
  let source = new Fields(await client.get(name));
  for (let tries = 3; !hasOpenRequest(source, Date.now()); tries -= 1) {
    const before = requestOf(source);
    const metadata = {
      resourceVersion: source.string('metadata', 'resourceVersion'),
      annotations: { [FLUX_ANNOTATIONS.requestedAt]: new Date().toISOString() },
    };
    source = new Fields(
      await client.mergePatch(name, { metadata }).catch(error => {
        if (statusOf(error) !== 409 || tries === 1) throw error;
        return client.get(name);
      }),
    );
    if (requestOf(source) !== before) break;
  }

  while (!isAnswered(source)) {
    if (Date.now() >= deadline)
      return `${named(name)} was asked to fetch, and has not answered yet.`;
    await sleep(POLL_MS);
    source = new Fields(await client.get(name));
  }
  const ready = conditionOf(source, 'Ready');
  if (ready?.string('status') === 'False') {
    return `${named(name)} could not fetch: ${gist(ready.message('message'))}.`;
  }
  const revision = source.string('status', 'artifact', 'revision');
  return `${named(name)} has fetched${revision ? ` ${shortRevision(revision)}` : ''}.`;
}
