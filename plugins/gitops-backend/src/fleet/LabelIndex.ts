import { MultiMap, type ReleaseIdentity, type Selector } from '@gitops-health/core';

/** A release's own object, or one of its workloads. */
export type Labelled = Pick<ReleaseIdentity, 'ref' | 'cluster' | 'namespace' | 'labels'> & {
  /** Set for a workload: the ref of its release. */
  release?: string;
};

/** Finds releases and workloads by their labels. Only the keys that a selector has named are indexed. */
export class LabelIndex {
  private readonly byKey = new Map<string, MultiMap<Labelled>>();

  constructor(private readonly releases: ReadonlyMap<string, ReleaseIdentity>) {}

  add(release: ReleaseIdentity): void {
    this.byKey.forEach((byValue, key) => file(release, key, byValue, 'add'));
  }

  delete(release: ReleaseIdentity): void {
    this.byKey.forEach((byValue, key) => file(release, key, byValue, 'delete'));
  }

  /** Those that may match, by the narrowest label that the selector asks for. */
  candidates(selector: Selector): Labelled[] {
    const [narrowest] = selector
      .filter(({ operator }) => operator === 'In')
      .map(({ key, values }) => {
        const byValue = this.indexOf(key);
        const count = values.reduce((sum, value) => sum + byValue.count(value), 0);
        return { byValue, values, count };
      })
      .sort((a, b) => a.count - b.count);
    if (narrowest) return narrowest.values.flatMap(value => narrowest.byValue.get(value));
    const all: Labelled[] = [];
    for (const release of this.releases.values()) all.push(release, ...release.objects);
    return all;
  }

  private indexOf(key: string): MultiMap<Labelled> {
    let byValue = this.byKey.get(key);
    if (!byValue) {
      byValue = new MultiMap();
      this.byKey.set(key, byValue);
      for (const release of this.releases.values()) file(release, key, byValue, 'add');
    }
    return byValue;
  }
}

function file(
  release: ReleaseIdentity,
  key: string,
  byValue: MultiMap<Labelled>,
  change: 'add' | 'delete',
): void {
  if (Object.hasOwn(release.labels, key)) byValue[change](release.labels[key], release);
  for (const object of release.objects) {
    if (Object.hasOwn(object.labels, key)) byValue[change](object.labels[key], object);
  }
}
