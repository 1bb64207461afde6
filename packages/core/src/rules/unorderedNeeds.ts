// What a release needs of other releases, where nothing makes sure that it is there in time.
import type { Timing } from '../graph/Precedence';
import { CRD, crdKey } from '../kinds/infrastructure';
import { coreObject, hasUnknown, nameKey } from '../release/manifests';
import type { Member } from '../release/Release';
import {
  idOf,
  isCustomGroup,
  kindKey,
  objectKey,
  type GroupKind,
  type ObjectId,
  type ObjectName,
} from '../store/record';
import { maxBy, memoize, present, uniqueBy } from '../util/collections';
import type { Declared, DeclaredContext } from './Rule';

const ALWAYS_THERE = /^(default|kube-(system|public|node-lease))$/;
/** An object that so many releases apply is there early. */
const MAX_BRINGERS = 20;

export interface UnorderedNeed {
  /** Absent for the CRD of `user`. */
  object?: ObjectId;
  /** Absent where the release itself needs it. */
  user?: Member;
  bringer: string;
  timing: Exclude<Timing, 'before'>;
}

/** The releases that bring the CRD of a kind, those that are known to first. */
export function definersOf(
  { view, releases, checkout }: Pick<DeclaredContext, 'view' | 'releases' | 'checkout'>,
  cluster: string,
  kind: GroupKind,
): string[] {
  const holders = view
    .list(crdKey(cluster, kind.group, kind.kind), CRD)
    .flatMap(crd => releases.holdersOf(crd.key));
  return [...holders, ...(checkout?.likelyDefiners(cluster, kind) ?? [])];
}

/** Two rules ask for the same. */
const known = memoize((_context: DeclaredContext) => new Map<string, UnorderedNeed[]>());

export function unorderedNeeds(declared: Declared, context: DeclaredContext): UnorderedNeed[] {
  const { ref } = declared.release;
  const needs = known(context).get(ref) ?? [
    ...crdNeeds(declared, context),
    ...objectNeeds(declared, context),
  ];
  known(context).set(ref, needs);
  return needs;
}

function unordered(
  { precedence }: DeclaredContext,
  ref: string,
  bringers: readonly string[],
  need: Pick<UnorderedNeed, 'object' | 'user'>,
): UnorderedNeed[] {
  const timings: UnorderedNeed[] = [];
  for (const bringer of bringers) {
    const timing = precedence.timing(ref, bringer, { used: need.user?.wave, brought: need.object });
    if (timing === 'before') return [];
    timings.push({ ...need, bringer, timing });
  }
  // A release of nothing but CRDs is the one to wait for.
  return present([maxBy(timings, ({ bringer }) => Number(/crd/.test(bringer)))]);
}

function crdNeeds({ release }: Declared, context: DeclaredContext): UnorderedNeed[] {
  const { kinds } = context.view;
  const custom = release.members
    .filter(
      member =>
        member.cluster &&
        !member.foreign &&
        isCustomGroup(member.group) &&
        !kinds.isRelease(member),
    )
    .sort((a, b) => (a.wave ?? 0) - (b.wave ?? 0));
  return uniqueBy(custom, kindKey).flatMap(user => {
    const definers = definersOf(context, user.cluster, user);
    return definers.some(ref => installsTool(context, ref, user))
      ? []
      : unordered(context, release.ref, definers, { user });
  });
}

/** A tool's own CRDs were there before any release was. */
function installsTool(
  { view, releases }: DeclaredContext,
  ref: string,
  { cluster, group }: Member,
): boolean {
  const domain = (name: string): string => name.split('.').slice(-2).join('.');
  return (releases.get(ref)?.release.tool.releases ?? []).some(
    kind =>
      domain(kind.group) === domain(group) &&
      view
        .list(crdKey(cluster, kind.group, kind.kind))
        .some(crd => releases.holdersOf(crd.key).includes(ref)),
  );
}

function objectNeeds({ release }: Declared, context: DeclaredContext): UnorderedNeed[] {
  const { checkout, releases, precedence } = context;
  const { ref, id, destination, members } = release;
  const needsOf = (each: string): readonly ObjectName[] | undefined =>
    checkout ? (checkout.renderingOf(each)?.needs ?? []) : releases.get(each)?.release.needs;
  const source = precedence.sourceOf(ref);
  const own = needsOf(ref);
  const needs = [
    ...present([source, ...(own ?? [])]).map(needed => ({ user: undefined, needed })),
    ...uniqueBy(
      own ? members.filter(({ namespace, foreign }) => namespace && !foreign) : [],
      ({ namespace }) => namespace,
    ).map(user => ({ user, needed: coreObject('Namespace', '', user.namespace) })),
  ];
  const line = precedence.lineOf(ref).flatMap(each => releases.get(each)?.release.id ?? []);

  return uniqueBy(needs, ({ needed }) => nameKey(needed)).flatMap(({ user, needed }) => {
    const isNamespace = needed.kind === 'Namespace';
    const cluster = isNamespace ? (destination.cluster ?? '') : id.cluster;
    const object = idOf(needed, cluster, needed.namespace, needed.name);
    const bringers = checkout?.bringersOf(cluster, needed) ?? releases.holdersOf(objectKey(object));
    if (hasUnknown(needed.name) || bringers.length > MAX_BRINGERS) return [];
    // What a release needs for its own build was made by hand before its first run.
    const isMadeByHand = (bringer: string): boolean =>
      needed === source
        ? precedence.isBootstrapped(source, bringer)
        : (needsOf(bringer) ?? []).some(other => nameKey(other) === nameKey(needed));
    const exists = isNamespace
      ? ALWAYS_THERE.test(needed.name) ||
        line.some(each => each.cluster === cluster && each.namespace === needed.name)
      : bringers.some(isMadeByHand);
    return exists ? [] : unordered(context, ref, bringers, { user, object });
  });
}
