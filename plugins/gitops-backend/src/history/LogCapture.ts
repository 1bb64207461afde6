import type { FleetService } from '@gitops-health/core';
import pLimit from 'p-limit';
import { readLog } from '../fleet/readLog';
import { withDeadline } from '../util/withDeadline';
import { LOG_LINES_WEIGHT } from './evidence';
import type { HistoryReader } from './HistoryReader';
import type { Observation, Sight } from './Observation';
import type { StoredCause } from './stored';

/** Leaves room in the log reader for the people who look at the same failure. */
const CONCURRENCY = 3;
/** A kubelet that hangs may delay an entry, and its notice, by this much. */
const MAX_WAIT_MS = 10_000;
const LOOK_UP_MS = 1_000;
const MAX_LINES = 30;
const MAX_LINE_LENGTH = 500;

export interface Captured {
  observation: Observation;
  /** No line could be read, which another try may mend. */
  missed: boolean;
}

/** Reads the logs that an observation names, before the Pods are gone. */
export class LogCapture {
  private readonly limit = pLimit(CONCURRENCY);

  constructor(
    private readonly fleet: Pick<FleetService, 'readLog'>,
    private readonly reader: Pick<HistoryReader, 'subjects'>,
  ) {}

  /**
   * Never rejects.
   *
   * @param mayBeStored - After a start, most failures have been captured before.
   */
  async capture(observation: Observation, sight: Sight, mayBeStored: boolean): Promise<Captured> {
    let abandoned = false;
    const read = async (): Promise<Captured> => {
      if (abandoned || (mayBeStored && (await this.isStored(observation, sight)))) {
        return { observation, missed: false };
      }
      const causes: StoredCause[] = [];
      for (const cause of sight.causes) causes.push(await this.withLines(cause));
      const missed = !causes.some(cause => cause.logs.some(log => log.lines?.length));
      return { observation: { ...observation, sight: { ...sight, causes } }, missed };
    };
    return withDeadline(this.limit(read), MAX_WAIT_MS).catch(() => {
      abandoned = true;
      return { observation, missed: true };
    });
  }

  private async isStored(observation: Observation, sight: Sight): Promise<boolean> {
    const [stored] = await withDeadline(this.reader.subjects([observation]), LOOK_UP_MS).catch(
      () => [],
    );
    return (
      stored?.state.status === sight.status &&
      stored.state.fingerprint === sight.fingerprint &&
      (stored.state.evidence?.weight ?? 0) >= LOG_LINES_WEIGHT
    );
  }

  private async withLines(cause: StoredCause): Promise<StoredCause> {
    const logs: StoredCause['logs'] = [];
    for (const named of cause.logs) {
      const log = await readLog(this.fleet, named, MAX_LINES);
      logs.push({ ...log, lines: log.lines?.map(line => line.slice(0, MAX_LINE_LENGTH)) });
    }
    return { ...cause, logs };
  }
}
