import type { FleetService } from '@gitops-health/core';
import pLimit from 'p-limit';
import { readExcerpts } from '../fleet/readLog';
import { withDeadline } from '../util/withDeadline';
import { hasLogLines } from './evidence';
import type { HistoryReader } from './HistoryReader';
import type { Facts, Observation } from './Observation';
import type { StoredCause } from './records';

/** Leaves room in the log reader for the people who look at the same failure. */
const CONCURRENCY = 3;
/** A kubelet that hangs may delay an entry, and its notice, by this much. */
const MAX_WAIT_MS = 10_000;
const LOOK_UP_MS = 1_000;

const MAX_LINE_LENGTH = 500;

export interface Captured {
  observation: Observation;
  /** No line could be read, which another try may fix. */
  missed: boolean;
}

/** Reads the logs that an observation names, before the Pods are gone. */
export class LogCapture {
  private readonly limit = pLimit(CONCURRENCY);

  constructor(
    private readonly fleet: Pick<FleetService, 'readExcerpt'>,
    private readonly reader: Pick<HistoryReader, 'evidence'>,
  ) {}

  /**
   * Never rejects.
   *
   * @param mayBeStored - After a start, most failures have been captured before.
   */
  async capture(observation: Observation, facts: Facts, mayBeStored: boolean): Promise<Captured> {
    let abandoned = false;
    const read = async (): Promise<Captured> => {
      if (abandoned || (mayBeStored && (await this.isStored(observation, facts)))) {
        return { observation, missed: false };
      }
      const causes: StoredCause[] = [];
      for (const cause of facts.causes) causes.push(await this.withLines(cause));
      const missed = !causes.some(hasLogLines);
      return { observation: { ...observation, facts: { ...facts, causes } }, missed };
    };
    return withDeadline(this.limit(read), MAX_WAIT_MS).catch(() => {
      abandoned = true;
      return { observation, missed: true };
    });
  }

  private async isStored(observation: Observation, { causes }: Facts): Promise<boolean> {
    const stored = await withDeadline(this.reader.evidence(observation), LOOK_UP_MS).catch(
      () => {},
    );
    const isSamePod = ({ logs }: StoredCause): boolean => logs[0]?.pod === stored?.logs[0]?.pod;
    return Boolean(stored && hasLogLines(stored) && causes.some(isSamePod));
  }

  private async withLines(cause: StoredCause): Promise<StoredCause> {
    const logs = (await readExcerpts(this.fleet, cause)).map(log => ({
      ...log,
      lines: log.lines?.map(line => line.slice(0, MAX_LINE_LENGTH)),
    }));
    return { ...cause, logs };
  }
}
