import type { AlarmEvent } from './alarms';
import type { Facts } from './Observation';
import type { Deploy, Entry, Incident, SubjectState } from './records';

/** One observation of a subject that exists. */
export interface Step extends Facts {
  timeline: Timeline;
  ref: string;
  isSlice: boolean;
  /** When it was seen, and when it happened. */
  now: number;
  at: number;
  /** Entries after this one were added by this step. */
  seqBefore: number;
}

/** The entries that the next observation may change. */
export function openSeqs(state: SubjectState): number[] {
  const { seq, deploySeq, changeSeq, incidentSeq, endedSeq, unrecoveredSeqs } = state;
  const seqs = new Set([seq, deploySeq, changeSeq, incidentSeq, endedSeq, ...unrecoveredSeqs]);
  return [...seqs].filter(each => each !== undefined);
}

export function emptyState(): SubjectState {
  const lists = { holders: [], unrecoveredSeqs: [], alarms: [], newsUntil: {}, view: {} };
  return { status: 'unknown', observedAt: 0, seq: 0, lastEntryAt: 0, ...lists };
}

/** A draft of one subject's state and open entries, which knows what has to be written back. */
export class Timeline {
  readonly alarmEvents: AlarmEvent[] = [];
  private readonly entries: Map<number | undefined, Entry>;
  private readonly storedEntries: Map<number, string>;
  private readonly storedState: string;

  constructor(
    readonly state: SubjectState = emptyState(),
    entries: Entry[] = [],
  ) {
    this.entries = new Map(entries.map(entry => [entry.seq, entry]));
    this.storedEntries = new Map(entries.map(entry => [entry.seq, JSON.stringify(entry)]));
    this.storedState = substanceOf(state);
  }

  // Each of these is undefined where retention has taken the entry.
  get newest(): Entry | undefined {
    return this.entries.get(this.state.seq);
  }

  deploy(seq: number | undefined): Deploy | undefined {
    const entry = this.entries.get(seq);
    return entry?.type === 'deploy' ? entry : undefined;
  }

  incident(seq: number | undefined): Incident | undefined {
    const entry = this.entries.get(seq);
    return entry?.type === 'incident' ? entry : undefined;
  }

  /** Adds an entry of a step, with the fields that all types have. */
  add<T extends Entry>(
    step: Pick<Step, 'now' | 'at' | 'status'> & Partial<Facts>,
    own: Pick<T, 'type'> & Partial<T>,
  ): T {
    const { state } = this;
    const { status, environment, revision, images, fingerprint } = step;
    const isFirst = state.status === 'unknown';
    const entry = {
      ...{ status, environment, revision, images, fingerprint, changed: false, causes: [] },
      previousStatus: isFirst ? undefined : state.status,
      description: isFirst && own.type !== 'action' ? 'First seen' : undefined,
      ...own,
      seq: ++state.seq,
      // Clocks differ between replicas, and the order of the entries must not.
      at: Math.max(own.at ?? step.at, state.lastEntryAt + 1),
      recordedAt: step.now,
    } as Entry as T;
    this.entries.set(entry.seq, entry);
    Object.assign(state, { lastEntryAt: entry.at, status: entry.status });
    return entry;
  }

  dropNewest(): void {
    this.entries.delete(this.state.seq--);
  }

  droppedSeqs(): number[] {
    return [...this.storedEntries.keys()].filter(seq => !this.entries.has(seq));
  }

  changedEntries(): Entry[] {
    return [...this.entries.values()].filter(
      entry => JSON.stringify(entry) !== this.storedEntries.get(entry.seq),
    );
  }

  hasChanged(): boolean {
    return substanceOf(this.state) !== this.storedState || this.changedEntries().length > 0;
  }
}

export function secondsBetween(start: number, end: number): number {
  return Math.max(0, Math.round((end - start) / 1000));
}

// A newer view of the same state is not worth a write.
function substanceOf({ view: _view, observedAt: _observedAt, ...substance }: SubjectState): string {
  return JSON.stringify(substance);
}
