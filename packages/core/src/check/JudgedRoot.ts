import { Judge } from '../fleet/Judge';
import type { Registry } from '../fleet/Registry';
import { Graph } from '../graph/Graph';
import { toRecord } from '../kinds/toRecord';
import type { Stages } from '../model';
import type { CheckoutFacts, Manifest, Place, Rendering } from '../release/checkout';
import { mergeMaps, nameKey, objectsFrom } from '../release/manifests';
import { collectFindings, type PlacedFinding } from '../rules/collectFindings';
import type { Rule } from '../rules/Rule';
import { ClusterState } from '../store/ClusterState';
import { createSink } from '../store/createSink';
import { kindKey, refOf, type GroupKind, type ObjectName, type RawObject } from '../store/record';
import { ANNOTATION_PREFIX, DEFAULT_SETTINGS } from '../store/settings';
import { groupBy, present, unique, uniqueBy } from '../util/collections';
import { HOME, type CheckFinding, type RenderedRelease, type RenderedRoot } from './types';

/** Any time will do that is later than every grace period. */
const NOW = Date.parse('2100-01-01T00:00:00Z');

/** A root's manifests in the store that a cluster would feed, so that the same tools and rules read them. */
export class JudgedRoot implements CheckoutFacts {
  readonly judge: Judge;
  readonly mayLackReleases: boolean;
  private readonly byRef: Map<string, RenderedRelease>;
  private readonly bringers: Map<string, { ref: string; isDeclared: boolean }[]>;
  private readonly byKind: Map<string, Manifest[]>;
  private readonly definers = new Map<string, string[]>();

  private constructor(
    readonly root: RenderedRoot,
    private readonly registry: Registry,
    private readonly onError: (error: Error, ref: string) => void,
  ) {
    const { releases } = root;
    this.judge = new Judge({
      registry,
      settings: DEFAULT_SETTINGS,
      clock: () => NOW,
      onDue() {},
      onError,
    });
    this.byRef = new Map(releases.map(release => [release.ref, release]));
    this.byKind = groupBy(
      releases.flatMap(({ rendering }) => rendering.manifests),
      kindKey,
    );
    this.bringers = groupBy(
      releases.flatMap(({ ref, destination, rendering: { manifests, makes = [] } }) =>
        [...manifests.flatMap(objectsFrom), ...makes].map(name => ({
          ref,
          isDeclared: 'object' in name,
          key: `${destination}/${nameKey(name)}`,
        })),
      ),
      ({ key }) => key,
    );
    this.mayLackReleases =
      root.mayBePartial === true ||
      releases.some(
        ({ rendering: { failures, notChecked } }) =>
          notChecked.some(part => part.mayHaveReleases) || failures.length > 0,
      );
  }

  static async of(
    root: RenderedRoot,
    registry: Registry,
    onError: (error: Error, ref: string) => void,
  ): Promise<JudgedRoot> {
    const judged = new JudgedRoot(root, registry, onError);
    judged.feed(HOME, []);
    root.clusters.forEach((name, alias) => judged.feed(name, [alias]));
    await judged.judge.pass();
    return judged;
  }

  releaseAt(ref: string): RenderedRelease | undefined {
    return this.byRef.get(ref);
  }

  renderingOf(ref: string): Rendering | undefined {
    return this.byRef.get(ref)?.rendering;
  }

  declarationsOf(ref: string): readonly Manifest[] {
    return this.byRef.get(ref)?.declarations ?? [];
  }

  bringersOf(cluster: string, object: ObjectName): string[] {
    return unique(this.bringers.get(`${cluster}/${nameKey(object)}`)?.map(({ ref }) => ref) ?? []);
  }

  hasManifest(cluster: string, object: ObjectName): boolean {
    return (
      this.bringers.get(`${cluster}/${nameKey(object)}`)?.some(({ isDeclared }) => isDeclared) ??
      false
    );
  }

  likelyDefiners(cluster: string, kind: GroupKind): string[] {
    const key = `${cluster}/${kindKey(kind)}`;
    const refs =
      this.definers.get(key) ??
      this.root.releases
        .filter(
          ({ destination, rendering }) => destination === cluster && rendering.mayDefine?.(kind),
        )
        .map(({ ref }) => ref);
    this.definers.set(key, refs);
    return refs;
  }

  manifestsOf(kind: GroupKind): readonly Manifest[] {
    return this.byKind.get(kindKey(kind)) ?? [];
  }

  placeOf(manifest: Manifest, ...words: string[]): Place {
    return this.root.placeOf(manifest, words);
  }

  stages(): Stages {
    const refs = this.root.releases.map(({ ref }) => ref);
    const { order, teardown } = this.graph().stages(refs, Infinity);
    const real = (stages: string[][]): string[][] =>
      stages
        .map(stage => stage.filter(ref => !this.byRef.get(ref)?.isStandIn))
        .filter(stage => stage.length > 0);
    return { order: real(order), teardown: real(teardown) };
  }

  findings(): CheckFinding[] {
    const { releases, store } = this.judge;
    const rules = this.registry.rules.map((rule): Rule =>
      rule.needs === 'declared'
        ? rule
        : { name: rule.name, needs: 'declared', onRelease: rule.inCheckout },
    );
    const context = {
      rules,
      releases,
      graph: this.graph(),
      guard: this.guard,
      viewOf: (cluster: string) => this.judge.viewOf(cluster),
      checkout: this,
    };
    return collectFindings(
      context,
      present(this.root.releases.map(({ ref }) => releases.get(ref))),
      store.all(),
    ).map(finding => {
      const { rule, subject, severity, message, fix, related } = finding;
      const { file, line = 1 } = this.placeOfFinding(finding);
      return { rule, subject, severity, message, fix, file, line, related };
    });
  }

  private placeOfFinding({ place, near = [], subject, releases }: PlacedFinding): Place {
    if (place) return place;
    const holder = this.byRef.get(releases[0]);
    const manifest =
      this.declarationsOf(subject)[0] ??
      holder?.rendering.manifests.find(
        each => refOf({ ...each, cluster: holder.destination }) === subject,
      ) ??
      holder?.declarations[0];
    return manifest ? this.placeOf(manifest, ...near) : { file: this.root.path };
  }

  private graph(): Graph {
    return new Graph(this.judge.viewOf(HOME), this.judge.releases, this.guard);
  }

  private readonly guard = <T>(ref: string, work: () => T): T | undefined => {
    try {
      return work();
    } catch (error) {
      this.onError(error as Error, ref);
      return undefined;
    }
  };

  private feed(name: string, aliases: string[]): void {
    const { store } = this.judge;
    const cluster = new ClusterState({ name, aliases, frozenAt: NOW });
    store.clusters.set(name, cluster);
    const sink = createSink({ store, cluster, clock: () => NOW, onStateChange() {} });
    sink.kinds.all.forEach(({ group, kind }) => sink.cover({ group, kind, state: 'current' }));
    sink.setConnection('connected');
    sink.markSynced();
    const put = (raw: unknown, release?: RenderedRelease): void => {
      const record = toRecord(sink, raw as RawObject);
      if (record?.unreadable)
        release?.rendering.failures.push({
          message: record.unreadable,
          fix: 'Correct that field.',
        });
      if (!record) return;
      // In Git, the marks that Helm leaves on its objects are no sign of a release.
      const showsRelease = this.registry.tools.some(tool => tool.releasesShownBy?.(record).length);
      const own = Object.entries(record.annotations).filter(([key]) =>
        key.startsWith(ANNOTATION_PREFIX),
      );
      sink.put(showsRelease ? { ...record, annotations: Object.fromEntries(own) } : record);
    };
    const stored = ({ object, name: own, namespace }: Manifest, status?: RawObject): unknown => ({
      ...(mergeMaps(object.value, { metadata: { name: own, namespace } }) as RawObject),
      status,
    });

    for (const release of this.root.releases.filter(({ destination }) => destination === name))
      release.rendering.manifests.forEach(manifest => put(stored(manifest), release));
    for (const { tool, declarations, rendering } of this.root.releases.filter(
      each => each.cluster === name,
    ))
      put(stored(declarations[0], tool.checkout?.status(uniqueBy(rendering.manifests, nameKey))));
    if (name === HOME) this.root.implied.forEach(raw => put(raw));
  }
}
