import type { KindCoverage } from '../model';
import type { ClusterInfo, DumpExtent } from './ClusterSink';
import { kindKey, type GroupKind } from './record';

const MAX_SKIPPED = 100;

/** What is known of a cluster apart from its objects: whether it answers, and what is covered. */
export class ClusterState {
  connection: 'connecting' | 'connected' | 'unreachable' = 'connecting';
  message?: string;
  heardAt?: number;
  /** The first lists have ended. */
  listed = false;
  /** Its releases have been judged since. */
  judged = false;
  extent: DumpExtent = {};
  /** The releases that a watcher knew when it stopped, until they are read again. */
  readonly lastKnown = new Set<string>();
  readonly skipped = new Map<string, string>();

  private readonly kinds = new Map<string, KindCoverage>();
  private readonly wanted = new Map<string, GroupKind>();
  private readonly wantListeners = new Set<(kind: GroupKind) => void>();

  constructor(readonly info: ClusterInfo) {}

  get isDump(): boolean {
    return this.info.frozenAt !== undefined;
  }

  /** Says whether anything changed. */
  cover(coverage: KindCoverage): boolean {
    const key = `${kindKey(coverage)}/${coverage.namespace ?? ''}`;
    const before = this.kinds.get(key);
    this.kinds.set(key, coverage);
    return before?.state !== coverage.state || before.message !== coverage.message;
  }

  coverage({ group, kind }: GroupKind, namespace: string): KindCoverage {
    if (this.connection === 'unreachable') {
      return { group, kind, state: 'stale', message: this.message };
    }
    const key = `${group}/${kind}/`;
    const known = this.kinds.get(key + namespace) ?? this.kinds.get(key);
    return known ?? { group, kind, state: this.isDump && this.listed ? 'not-read' : 'pending' };
  }

  allCoverage(): KindCoverage[] {
    return [...this.kinds.values()];
  }

  skip(object: string, message: string): void {
    if (this.skipped.size < MAX_SKIPPED) this.skipped.set(object, message);
  }

  want({ group, kind }: GroupKind): void {
    const key = kindKey({ group, kind });
    if (this.wanted.has(key)) return;
    this.wanted.set(key, { group, kind });
    // A listener may write to the store, which must not happen in the middle of a verdict.
    const listeners = [...this.wantListeners];
    queueMicrotask(() => listeners.forEach(listener => listener({ group, kind })));
  }

  onKindWanted(listener: (kind: GroupKind) => void): () => void {
    this.wantListeners.add(listener);
    [...this.wanted.values()].forEach(kind => listener(kind));
    return () => this.wantListeners.delete(listener);
  }

  answersTo(alias: string): boolean {
    const wanted = normalAlias(alias);
    return [this.info.name, ...(this.info.aliases ?? [])].some(own => normalAlias(own) === wanted);
  }
}

function normalAlias(alias: string): string {
  return alias.toLowerCase().replace(/(:443)?\/?$/, '');
}
