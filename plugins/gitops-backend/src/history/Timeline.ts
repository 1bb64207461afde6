import type { AlarmEvent } from './alarms';
import type { StoredEntry, SubjectState } from './stored';

/** The entries that a transition from this state may change. */
export function openSeqs(state: SubjectState): number[] {
  const seqs = [state.seq, state.changeSeq, state.trouble?.seq, ...state.unrecoveredSeqs];
  return [...new Set(seqs)].filter(seq => seq !== undefined);
}

/** A draft of one subject's state and open entries, which knows what has to be written back. */
export class Timeline {
  readonly alarmEvents: AlarmEvent[] = [];
  /** Stored entries after this one have been folded away. */
  cutAfter?: number;
  private readonly entries: Map<number, StoredEntry>;
  private readonly storedEntries: Map<number, string>;
  private readonly storedState: string;

  constructor(
    readonly state: SubjectState,
    entries: StoredEntry[],
  ) {
    this.entries = new Map(entries.map(entry => [entry.seq, entry]));
    this.storedEntries = new Map(entries.map(entry => [entry.seq, JSON.stringify(entry)]));
    this.storedState = substanceOf(state);
  }

  static empty(): Timeline {
    return new Timeline(
      {
        status: 'unknown',
        holders: [],
        view: {},
        observedAt: 0,
        seq: 0,
        lastEntryAt: 0,
        unrecoveredSeqs: [],
        alarms: [],
        newsUntil: {},
      },
      [],
    );
  }

  /** Undefined where retention has taken it. */
  entry(seq: number | undefined): StoredEntry | undefined {
    return seq === undefined ? undefined : this.entries.get(seq);
  }

  append(entry: Omit<StoredEntry, 'seq'>): StoredEntry {
    const { state } = this;
    // Clocks differ between replicas, and the order of the entries must not.
    const at = Math.max(entry.at, state.lastEntryAt + 1);
    const appended = { ...entry, seq: state.seq + 1, at };
    this.entries.set(appended.seq, appended);
    Object.assign(state, { seq: appended.seq, lastEntryAt: at, status: entry.status });
    return appended;
  }

  /** Makes an entry the newest again. */
  cutBackTo({ seq, status }: StoredEntry): void {
    const { state } = this;
    for (const later of [...this.entries.keys()].filter(other => other > seq)) {
      this.entries.delete(later);
      this.storedEntries.delete(later);
    }
    this.cutAfter = Math.min(seq, this.cutAfter ?? seq);
    Object.assign(state, { seq, status });
    state.unrecoveredSeqs = state.unrecoveredSeqs.filter(other => other < seq);
    if (state.changeSeq && state.changeSeq > seq) state.changeSeq = undefined;
    if (state.evidence && state.evidence.seq > seq) state.evidence = undefined;
  }

  changedEntries(): StoredEntry[] {
    return [...this.entries.values()].filter(
      entry => JSON.stringify(entry) !== this.storedEntries.get(entry.seq),
    );
  }

  hasChanged(): boolean {
    return substanceOf(this.state) !== this.storedState || this.changedEntries().length > 0;
  }
}

// A newer view of the same state is not worth a write.
function substanceOf({ view: _view, observedAt: _observedAt, ...substance }: SubjectState): string {
  return JSON.stringify(substance);
}
