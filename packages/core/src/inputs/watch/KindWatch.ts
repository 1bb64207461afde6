import type { CoverageState, KindCoverage } from '../../model';
import { Reflector, type ReflectorOptions } from './Reflector';

export interface KindWatchOptions extends Omit<
  ReflectorOptions,
  'namespace' | 'onCoverage' | 'beforeReplace'
> {
  /** Where to read the kind if it is `confined`, or is forbidden across the cluster. */
  namespaces: readonly string[];
  /** The namespaces that the sink has an entry for. It outlives the session, as the entries do. */
  reported: Set<string>;
  cover(coverage: KindCoverage): void;
}

/** Reads one kind across the cluster, or else namespace by namespace. */
export class KindWatch {
  private readonly whole: Reflector;
  private readonly parts = new Map<string, Reflector>();

  constructor(private readonly options: KindWatchOptions) {
    this.whole = new Reflector({
      ...options,
      onCoverage: (state, message) => this.coverWhole(state, message),
      beforeReplace: () => this.stopParts(),
    });
  }

  async firstList(): Promise<void> {
    await this.whole.firstList;
    await Promise.all([...this.parts.values()].map(part => part.firstList));
  }

  wake(): void {
    for (const reflector of [this.whole, ...this.parts.values()]) reflector.wake();
  }

  async stop(): Promise<void> {
    await this.whole.stop();
    await this.stopParts();
  }

  private coverWhole(state: CoverageState, message?: string): void {
    const { confined, reported } = this.options;
    this.cover(undefined, state, message);
    const closed = state === 'forbidden' || (state === 'not-read' && confined !== undefined);
    if (closed && this.whole.resource?.namespaced) this.startParts();
    // An entry for a namespace outranks this one, so one that nobody keeps must follow it.
    for (const namespace of reported) {
      if (!this.parts.has(namespace)) this.cover(namespace, state, message);
    }
  }

  private startParts(): void {
    const { namespaces, confined, reported } = this.options;
    for (const namespace of namespaces) {
      if (this.parts.has(namespace)) continue;
      const onCoverage = (state: CoverageState, message?: string): void => {
        // A fallback that fails too is not worth reporting.
        if (!confined && state === 'forbidden' && !reported.has(namespace)) return;
        reported.add(namespace);
        this.cover(namespace, state, message);
      };
      const options = { ...this.options, namespace, confined: undefined, onCoverage };
      this.parts.set(namespace, new Reflector(options));
    }
  }

  private async stopParts(): Promise<void> {
    const parts = [...this.parts.values()];
    this.parts.clear();
    await Promise.all(parts.map(part => part.stop()));
  }

  private cover(namespace: string | undefined, state: CoverageState, message?: string): void {
    const { group, kind } = this.options.spec;
    this.options.cover({
      group,
      kind,
      ...(namespace && { namespace }),
      state,
      ...(message && { message }),
    });
  }
}
