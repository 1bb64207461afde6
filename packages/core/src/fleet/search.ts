// From what an alert says, to releases.
import { hasSucceeded } from '../diagnosis/blame';
import { imagesOf, ownMembers, recordsOf } from '../diagnosis/changes';
import { podsOf, revisionsOf } from '../diagnosis/rollouts';
import { POD } from '../kinds/pods';
import { isWorkload } from '../kinds/workloads';
import { shortRevision } from '../model';
import type { Member, Release } from '../release/Release';
import { possibleWorkloadNames } from '../store/events';
import { workloadNameKey } from '../store/indexKeys';
import { idOf, objectKey, parseObjectKey, refOf, type ObjectRecord } from '../store/record';
import type { Store } from '../store/Store';
import type { View } from '../store/View';
import { present, unique, uniqueBy } from '../util/collections';
import type { FleetState } from './FleetState';

/** A release, or the workloads of it that were selected. @public */
export interface ReleaseScope {
  ref: string;
  slice?: string[];
}

/** The release and the workload of a Pod. @public */
export interface PodMatch {
  ref: string;
  workload: string;
  /** No Pod has that name now, and the workload's name fits it. */
  isGuess: boolean;
}

const MAX_OWNER_DEPTH = 8;

function ownWords(view: View, release: Release): (string | undefined)[] {
  const { id, revision, chart, attempt, tool } = release;
  // The newest deploy that its tool saw succeed may be the one that fails.
  const lastGood = tool.origin?.(view, release).deploys.filter(hasSucceeded).slice(0, 2) ?? [];
  const revisions = present([
    revision.wanted,
    revision.running,
    ...attempt.revisions,
    ...lastGood.map(deploy => deploy.revision),
  ]);
  return [
    `${id.kind}/${id.namespace}/${id.name}`,
    ...revisions,
    ...unique(revisions).map(shortRevision),
    chart?.name,
  ];
}

function workloadWords(view: View, workloads: Member[]): string[] {
  const records = recordsOf(view, workloads);
  const serving = records.flatMap(workload =>
    revisionsOf(view, workload)
      .slice(1)
      .filter(each => podsOf(view, workload, each).available > 0),
  );
  return [
    ...workloads.map(({ namespace, name }) => `${namespace}/${name}`),
    ...imagesOf(records),
    ...serving.flatMap(each => each.data.images),
  ];
}

function toSearchText(words: (string | undefined)[]): string {
  return unique(present(words)).join('\n').toLowerCase();
}

export function searchTextOf(view: View, release: Release): string {
  const own = [...ownWords(view, release), release.destination.namespace];
  return view.derive(release.members, {
    name: 'search',
    given: own.join(),
    each: (partView, part) => workloadWords(partView, ownMembers(part).filter(isWorkload)),
    finish: words => toSearchText([...own, ...words]),
  });
}

function podsNamed(sources: FleetState, text: string): PodMatch[] {
  return findByPod(sources, { pod: text.split('/').at(-1) ?? '' });
}

export function workloadsMatching(
  sources: FleetState,
  view: View,
  release: Release,
  text: string,
): string[] | undefined {
  const wanted = text.trim().toLowerCase();
  if (toSearchText([release.ref, ...ownWords(view, release)]).includes(wanted)) return undefined;
  const named = ownMembers(release.members)
    .filter(isWorkload)
    .filter(workload => toSearchText(workloadWords(view, [workload])).includes(wanted));
  const pods = podsNamed(sources, wanted).filter(({ ref }) => ref === release.ref);
  return unique([...named.map(refOf), ...pods.map(({ workload }) => workload)]);
}

export function search(sources: FleetState, text: string): string[] {
  const wanted = text.trim().toLowerCase();
  const found = new Set(podsNamed(sources, wanted).map(({ ref }) => ref));
  if (sources.releases.has(text.trim())) found.add(text.trim());
  for (const ref of sources.releases.mentioning(wanted)) found.add(ref);
  return [...found];
}

/** An object, then its owner, and so on. An owner that is not seen ends the list. */
export function lineage(store: Store, record: ObjectRecord): string[] {
  const keys = [record.key];
  for (let { owner } = record; owner && keys.length < MAX_OWNER_DEPTH;) {
    // A namespaced object may be owned by one that is cluster-scoped.
    const parent =
      store.get(owner) ?? store.get(objectKey({ ...parseObjectKey(owner), namespace: '' }));
    keys.push(parent?.key ?? owner);
    owner = parent?.owner;
  }
  return keys;
}

/** A Pod that has gone is found by its name, which begins with its workload's. A live one rules out such guesses. */
export function findByPod(
  { store, releases }: FleetState,
  query: { cluster?: string; namespace?: string; pod: string },
): PodMatch[] {
  const holdings = (record: ObjectRecord): Omit<PodMatch, 'isGuess'>[] =>
    lineage(store, record).flatMap(key =>
      releases.holdersOf(key).map(ref => ({ ref, workload: refOf(parseObjectKey(key)) })),
    );
  const namesakesIn = (cluster: string, namespace?: string): ObjectRecord[][] =>
    [query.pod, ...possibleWorkloadNames(query.pod)].map(name =>
      store
        .list(workloadNameKey(cluster, name))
        .filter(workload => !namespace || workload.namespace === namespace),
    );
  const firstHeld = (choices: ObjectRecord[][]): ReturnType<typeof holdings> =>
    choices.map(records => records.flatMap(holdings)).find(held => held.length > 0) ?? [];

  const clusters = query.cluster ? [query.cluster] : [...store.clusters.keys()];
  const live = clusters.flatMap(cluster => {
    const likely = namesakesIn(cluster).flatMap(all => all.map(({ namespace }) => namespace));
    return (query.namespace ? [query.namespace] : unique(likely)).flatMap(
      namespace => store.get(objectKey(idOf(POD, cluster, namespace, query.pod))) ?? [],
    );
  });
  const isGuess = live.length === 0;
  const found = isGuess
    ? clusters.flatMap(cluster => firstHeld(namesakesIn(cluster, query.namespace)))
    : live.flatMap(pod => firstHeld([[pod], ...namesakesIn(pod.cluster, pod.namespace)]));
  return uniqueBy(found, ({ ref }) => ref).map(match => ({ ...match, isGuess }));
}
