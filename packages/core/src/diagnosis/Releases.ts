import type { GraphEdge } from '../model';
import type { Member } from '../release/Release';
import { onlyCopyOf } from '../store/intern';
import { clusterOf, isCustomGroup, kindKey, objectKey, type GroupKind } from '../store/record';
import { compareText, present, unique } from '../util/collections';
import { MultiMap } from '../util/MultiMap';
import type { Assessment } from './assess';
import { propagate } from './propagate';
import { HEALTHY, type Verdict } from './verdict';

/** A release with its verdict. */
export interface Judged extends Assessment {
  verdict: Verdict;
  /** What a search looks through, in lower case. */
  searchText: string;
}

const NEVER_RUN = 'never-run';
const LACKS_KIND = 'lacks-kind';
const PARENT_WHY = 'The parent applies the child, so it must exist first.';

function indexKeys({ release, problems }: Assessment): string[] {
  return [
    ...(release.neverRan ? [NEVER_RUN] : []),
    ...(problems.some(({ lacksKind }) => lacksKind) ? [LACKS_KIND] : []),
    ...release.waits.map(wait => `waits:${wait.ref}`),
  ];
}

function memberKeys(members: readonly Member[] = []): string[] {
  const own = members.filter(member => member.cluster && !member.foreign);
  const custom = own.filter(({ group }) => isCustomGroup(group));
  return [
    ...own.map(member => onlyCopyOf(objectKey(member))),
    ...unique(custom.map(each => `uses:${each.cluster}/${kindKey(each)}`)),
  ];
}

export function causeIds({ causes }: Verdict): string[] {
  return unique(causes.filter(({ status }) => status !== 'healthy').map(({ id }) => id));
}

function blockingCauseIds({ causes }: Verdict): string[] {
  return unique(
    causes
      .filter(({ status }) => status === 'blocked' || status === 'outdated')
      .map(({ id }) => id),
  );
}

/** The edges that a release declares, and those to its children. */
export function edgesOf(ref: string, assessment: Assessment | undefined): GraphEdge[] {
  const toChildren = (assessment?.children ?? []).map((child): GraphEdge => ({
    from: ref,
    to: child,
    origin: 'parent',
    enforced: false,
    why: PARENT_WHY,
  }));
  return [...(assessment?.release.edges ?? []), ...toChildren];
}

/** How the keys begin that stand for the indexes which `Releases` keeps apart. */
export const FILED = {
  edgeTo: 'to:',
  edgeFrom: 'from:',
  blocked: 'blocked:',
  affected: 'affected:',
};

/** Every key under which a release is found, for keeping them all in one index. */
export function filingKeys(judged: Judged): string[] {
  const { release, verdict } = judged;
  return [
    ...indexKeys(judged),
    ...memberKeys(release.members),
    ...edgesOf(release.ref, judged).flatMap(({ from, to }) => [
      FILED.edgeFrom + from,
      FILED.edgeTo + to,
    ]),
    ...(release.barrier ? [] : blockingCauseIds(verdict).map(id => FILED.blocked + id)),
    ...(release.barrier ? [] : causeIds(verdict).map(id => FILED.affected + id)),
  ];
}

/** The judged releases of all clusters, and the indexes among them. */
export class Releases {
  private readonly judged = new Map<string, Judged>();
  /** Apart from `judged`, since a search through all of them is bound by memory reads. */
  private readonly searchTexts = new Map<string, string>();
  private readonly index = new MultiMap<string>();
  private readonly byCluster = new MultiMap<string>();
  private readonly edges = new MultiMap<GraphEdge>();
  private readonly declared = new Map<string, GraphEdge[]>();
  private readonly blocked = new MultiMap<string>();
  private readonly blockedSorted = new Map<string, string[]>();
  private readonly affected = new MultiMap<string>();
  private readonly affectedSorted = new Map<string, string[]>();
  /** Of objects that several releases apply, since each of those asks. */
  private readonly holdersSorted = new Map<string, string[]>();

  /** @param onUpdate - A release or a barrier was judged again, or is gone. */
  constructor(private readonly onUpdate?: (ref: string) => void) {}

  getOrBarrier(ref: string): Judged | undefined {
    return this.judged.get(ref);
  }

  refsWithBarriers(): Iterable<string> {
    return this.judged.keys();
  }

  get(ref: string): Judged | undefined {
    const judged = this.getOrBarrier(ref);
    return judged?.release.barrier ? undefined : judged;
  }

  has(ref: string): boolean {
    return this.get(ref) !== undefined;
  }

  *all(): Iterable<Judged> {
    for (const judged of this.judged.values()) if (!judged.release.barrier) yield judged;
  }

  inCluster(cluster: string): Judged[] {
    return present(this.byCluster.get(cluster).map(ref => this.get(ref)));
  }

  /** Takes in new assessments, undefined for a release that is gone. Gives all whose verdict was renewed. */
  update(
    assessments: Map<string, (Assessment & Pick<Judged, 'searchText'>) | undefined>,
  ): string[] {
    this.holdersSorted.clear();
    for (const [ref, assessment] of assessments) {
      const before = this.judged.get(ref);
      this.index.move(
        ref,
        before ? indexKeys(before) : [],
        assessment ? indexKeys(assessment) : [],
      );
      const [had, has] = [before?.release.members, assessment?.release.members];
      if (had !== has) this.index.move(ref, memberKeys(had), memberKeys(has));
      this.declareEdges(ref, assessment);
      if (!assessment) this.byCluster.delete(clusterOf(ref), ref);
      else if (!before) this.byCluster.add(clusterOf(ref), ref);
      if (before && !assessment) this.setVerdict(before, HEALTHY);
      if (assessment) this.judged.set(ref, { ...assessment, verdict: before?.verdict ?? HEALTHY });
      else this.judged.delete(ref);
      if (!assessment || assessment.release.barrier) this.searchTexts.delete(ref);
      else this.searchTexts.set(ref, assessment.searchText);
    }
    const verdicts = propagate(assessments.keys(), {
      assessment: ref => this.judged.get(ref),
      verdict: ref => this.judged.get(ref)?.verdict,
      waiters: ref => this.index.get(`waits:${ref}`),
    });
    for (const [ref, verdict] of verdicts) this.setVerdict(this.judged.get(ref) as Judged, verdict);
    const renewed = unique([...assessments.keys(), ...verdicts.keys()]);
    renewed.forEach(ref => this.onUpdate?.(ref));
    return renewed.filter(ref => !this.judged.get(ref)?.release.barrier);
  }

  /** The releases that apply an object, sorted. */
  holdersOf(key: string): readonly string[] {
    const sorted = this.holdersSorted.get(key) ?? this.filed(key).sort(compareText);
    if (sorted.length > 1) this.holdersSorted.set(key, sorted);
    return sorted;
  }

  /** The releases whose search text holds this lower-case text. */
  mentioning(text: string): string[] {
    const refs: string[] = [];
    this.searchTexts.forEach((searchText, ref) => searchText.includes(text) && refs.push(ref));
    return refs;
  }

  /** The releases that apply objects of a custom kind. */
  usersOf(cluster: string, kind: GroupKind): string[] {
    return this.filed(`uses:${cluster}/${kindKey(kind)}`);
  }

  neverRun(): Judged[] {
    return this.filedUnder(NEVER_RUN);
  }

  /** The releases that cannot apply a kind. */
  lackingKinds(): Judged[] {
    return this.filedUnder(LACKS_KIND);
  }

  parentOf(ref: string): string | undefined {
    const parents = this.edgesTo(ref).filter(({ origin }) => origin === 'parent');
    return parents.map(({ from }) => from).sort(compareText)[0];
  }

  /** The next hop of each cause that blocks a release. */
  waitsOf(ref: string): string[] {
    return (this.getOrBarrier(ref)?.verdict.causes ?? []).flatMap(({ next }) => next?.ref ?? []);
  }

  edgesTo(node: string): GraphEdge[] {
    return this.edges.get(`to:${node}`);
  }

  edgesFrom(node: string): GraphEdge[] {
    return this.edges.get(`from:${node}`);
  }

  /** The releases that a cause blocks, sorted. */
  blockedBy(causeId: string): readonly string[] {
    if (this.blocked.count(causeId) === 0) return [];
    const sorted = this.blockedSorted.get(causeId) ?? this.blocked.get(causeId).sort(compareText);
    this.blockedSorted.set(causeId, sorted);
    return sorted;
  }

  /** The releases that have a cause or wait for it, sorted. The same array until one is judged again. */
  affectedBy(causeId: string): readonly string[] {
    if (this.affected.count(causeId) === 0) return [];
    const sorted = this.affectedSorted.get(causeId) ?? this.affected.get(causeId).sort(compareText);
    this.affectedSorted.set(causeId, sorted);
    return sorted;
  }

  protected filed(key: string): string[] {
    return this.index.get(key);
  }

  private filedUnder(key: string): Judged[] {
    return this.filed(key)
      .sort(compareText)
      .flatMap(ref => this.get(ref) ?? []);
  }

  private setVerdict(judged: Judged, verdict: Verdict): void {
    const { ref, barrier } = judged.release;
    const [before, after] = [blockingCauseIds(judged.verdict), blockingCauseIds(verdict)];
    const [had, has] = [causeIds(judged.verdict), causeIds(verdict)];
    judged.verdict = verdict;
    if (barrier) return;
    this.affected.move(ref, had, has);
    [...had, ...has].forEach(id => this.affectedSorted.delete(id));
    if (before.join() !== after.join()) {
      this.blocked.move(ref, before, after);
      [...before, ...after].forEach(id => this.blockedSorted.delete(id));
    }
  }

  private declareEdges(ref: string, assessment: Assessment | undefined): void {
    const before = this.declared.get(ref) ?? [];
    const after = edgesOf(ref, assessment);
    const same = (a: GraphEdge, b: GraphEdge): boolean =>
      a.from === b.from && a.to === b.to && a.why === b.why;
    if (before.length === after.length && before.every((edge, at) => same(edge, after[at]))) return;
    before.forEach(edge => this.edges.move(edge, [`to:${edge.to}`, `from:${edge.from}`], []));
    after.forEach(edge => this.edges.move(edge, [], [`to:${edge.to}`, `from:${edge.from}`]));
    if (after.length > 0) this.declared.set(ref, after);
    else this.declared.delete(ref);
  }
}
