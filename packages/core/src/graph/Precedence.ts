import type { Releases } from '../diagnosis/Releases';
import type { CheckoutFacts } from '../release/checkout';
import type { Member } from '../release/Release';
import { objectKey, type ObjectId } from '../store/record';
import type { View } from '../store/View';
import { components } from '../util/components';

/** When something that one release brings is there, for an object of another release. */
export type Timing = 'before' | 'together' | 'after' | 'unordered';

export interface Deadlock {
  releases: string[];
  /** A source in it, and who waits for it. */
  through?: { source: ObjectId; user: string; holder: string };
}

const READY = 'ready ';

/** What the manifests say must happen before what, on a cluster that is built from nothing. @public */
export class Precedence {
  private readonly children = new Map<string, Map<string, Member>>();
  private deadlocks?: Map<string, Deadlock>;

  /** `chosen` are the releases whose deadlocks will be asked for. @internal */
  constructor(
    private readonly view: View,
    private readonly releases: Releases,
    private readonly chosen: readonly string[],
    private readonly checkout?: CheckoutFacts,
  ) {}

  /** The release, its parent, and so on. */
  lineOf(ref: string): string[] {
    const line = new Set([ref]);
    for (const each of line) line.add(this.releases.parentOf(each) ?? ref);
    return [...line];
  }

  sourceOf(ref: string): ObjectId | undefined {
    const release = this.releases.get(ref)?.release;
    const declared = this.checkout?.renderingOf(ref)?.source;
    return declared && release
      ? { ...declared, cluster: release.id.cluster }
      : release?.sources?.at(-1);
  }

  /** Whether a release brings the source that it comes from itself, so that somebody must make that first. */
  isBootstrapped(source: ObjectId, holder: string): boolean {
    return this.lineOf(holder).some(ref => {
      const own = this.sourceOf(ref);
      return own && objectKey(own) === objectKey(source);
    });
  }

  /** `used` is the wave of the object that has the need, and `brought` the object that it needs. */
  timing(
    user: string,
    bringer: string,
    { used, brought }: { used?: number; brought?: ObjectId } = {},
  ): Timing {
    const [above, aboveBringer] = [this.lineOf(user), this.lineOf(bringer)];
    if (above.includes(bringer)) {
      const own = this.waveIn(bringer, above[above.indexOf(bringer) - 1]);
      if (own === undefined || !brought) return 'before';
      const members = this.releases.get(bringer)?.release.members ?? [];
      const { wave = own } =
        members.find(each => each.name === brought.name && each.kind === brought.kind) ?? {};
      return wave > own ? 'after' : 'before';
    }
    if (this.follows(above, aboveBringer)) return 'before';
    if (aboveBringer.includes(user)) {
      const own = this.waveIn(user, aboveBringer[aboveBringer.indexOf(user) - 1]);
      return (own ?? Infinity) < (used ?? -Infinity) ? 'before' : 'together';
    }
    return this.follows(aboveBringer, above) ? 'after' : 'unordered';
  }

  /** The releases that would wait for each other through a parent or a source, with this one among them. */
  deadlockOf(ref: string): Deadlock | undefined {
    this.deadlocks ??= this.findDeadlocks();
    return this.deadlocks.get(ref);
  }

  private waveIn(parent: string, child: string | undefined): number | undefined {
    return this.childrenOf(parent).get(child ?? '')?.wave;
  }

  private childrenOf(ref: string): Map<string, Member> {
    const { kinds } = this.view;
    const known = this.children.get(ref);
    if (known) return known;
    const members = this.releases
      .get(ref)
      ?.release.members.filter(member => kinds.isRelease(member));
    const children = new Map(members?.map(member => [kinds.releaseRef(member), member]));
    children.delete(ref);
    this.children.set(ref, children);
    return children;
  }

  private awaitedBy(ref: string): string[] {
    return [...this.childrenOf(ref)].flatMap(([child, { awaited }]) => (awaited ? child : []));
  }

  /**
   * To depend on a release counts as depending on all below it. Where it does not wait for
   * those, another rule says so.
   */
  private follows(line: string[], otherLine: string[]): boolean {
    const goals = new Set(otherLine.filter(ref => !line.includes(ref)));
    const started = new Set(line);
    const ready = new Set<string>();
    for (const node of started) {
      const awaited = new Set(
        this.releases
          .edgesTo(node)
          .flatMap(({ origin, from }) => (origin === 'parent' ? [] : from)),
      );
      for (const other of awaited) {
        if (goals.has(other)) return true;
        if (ready.has(other) || line.includes(other)) continue;
        ready.add(other);
        this.lineOf(other).forEach(ref => started.add(ref));
        this.awaitedBy(other).forEach(child => awaited.add(child));
      }
    }
    return started.has(otherLine[0]) && goals.has(otherLine[0]);
  }

  private appliesItself(ref: string): boolean {
    const release = this.releases.get(ref)?.release;
    return release !== undefined && this.releases.holdersOf(objectKey(release.id)).includes(ref);
  }

  private sourceHolder(ref: string): string | undefined {
    const source = this.sourceOf(ref);
    const [holder, other] = source ? this.releases.holdersOf(objectKey(source)) : [];
    if (!source || !holder || other) return undefined;
    return this.appliesItself(holder) || this.isBootstrapped(source, holder) ? undefined : holder;
  }

  /** Each release is two nodes: it has applied its objects, and it is ready. */
  private findDeadlocks(): Map<string, Deadlock> {
    const dependenciesOf = (ref: string): string[] =>
      this.releases
        .edgesTo(ref)
        .flatMap(({ origin, from }) => (origin === 'depends-on' ? READY + from : []));
    const waitsOf = (node: string): string[] => {
      if (node.startsWith(READY)) {
        const ref = node.slice(READY.length);
        return [ref, ...this.awaitedBy(ref).map(child => READY + child)];
      }
      const parent = this.releases.parentOf(node);
      // A release that applies itself, or its own parent, was first applied by hand, and maybe with others.
      const needsParent =
        parent !== undefined && !this.lineOf(parent).includes(node) && !this.appliesItself(parent);
      return [
        ...dependenciesOf(node),
        ...(needsParent ? [parent] : []),
        this.sourceHolder(node) ?? [],
      ].flat();
    };

    const deadlocks = new Map<string, Deadlock>();
    for (const group of components(this.chosen, waitsOf).filter(({ length }) => length > 1)) {
      const nodes = new Set(group);
      const user = group.find(node => nodes.has(this.sourceHolder(node) ?? ''));
      if (!user && !group.some(node => dependenciesOf(node).some(each => nodes.has(each))))
        continue;
      const [source, holder] = [this.sourceOf(user ?? ''), this.sourceHolder(user ?? '')];
      const deadlock = {
        releases: [...new Set(group.map(node => node.replace(READY, '')))].sort(),
        through: user && source && holder ? { source, user, holder } : undefined,
      };
      deadlock.releases.forEach(ref => deadlocks.set(ref, deadlock));
    }
    return deadlocks;
  }
}
