import type { GateDecision } from '@gitops-health/core';
import type { Diagnosis } from '@gitops-health/core/model';
import type { GateView } from './GateView';

const REFRESH_MS = 5000;

/** Saves logs as a deploy goes wrong, since a rollback deletes the Pods that hold them. */
export class Evidence {
  private saved?: Promise<Diagnosis | undefined>;
  private last = { key: '', at: 0 };

  constructor(private readonly view: GateView) {}

  notice({ diagnosis, ofThisDeploy }: GateDecision): void {
    if (!diagnosis || !ofThisDeploy || !showsFault(diagnosis)) return;
    const key = JSON.stringify([diagnosis.id, diagnosis.status, diagnosis.logs]);
    if (key === this.last.key && Date.now() < this.last.at + REFRESH_MS) return;
    this.last = { key, at: Date.now() };
    this.saved = this.best(diagnosis, this.saved);
  }

  /** What to show for a decision: its own diagnosis, unless the one saved earlier says more. */
  async of({ diagnosis, outcome }: GateDecision): Promise<Diagnosis | undefined> {
    if (outcome === 'succeeded') return undefined;
    if (diagnosis?.logs.length) return this.best(diagnosis, this.saved);
    // What is left of a deploy that was undone, or that the tool gave up, names no Pod any more.
    const isBare =
      outcome === 'failed' && !(diagnosis && showsFault(diagnosis) && diagnosis.workload);
    return (isBare && (await this.saved)) || diagnosis;
  }

  private async best(diagnosis: Diagnosis, saved?: Evidence['saved']): Promise<Diagnosis> {
    const [filled, earlier] = await Promise.all([this.view.withLogs(diagnosis), saved]);
    return earlier?.id === filled.id && hasLines(earlier) && !hasLines(filled) ? earlier : filled;
  }
}

/** A fault, or a warning of one that is still within its grace period. */
function showsFault({ status, countsAt, logs }: Diagnosis): boolean {
  return status === 'failing' || status === 'blocked' || Boolean(countsAt) || logs.length > 0;
}

function hasLines({ logs }: Diagnosis): boolean {
  return logs.some(log => log.lines !== undefined);
}
