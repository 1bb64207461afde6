import type { LogReader } from '@gitops-health/core';
import pLimit from 'p-limit';
import {
  type Cause,
  type ClusterReport,
  compareImpact,
  compareStatus,
  type Finding,
  type ReleaseReport,
  rootCauses,
  type Stages,
  withBackend,
} from '@gitops-health/core/model';
import { withoutFingerprint } from '../output';
import type { Input } from '../input';

/** What `gitops explain --json` prints. */
export interface Answer extends Stages {
  clusters: ClusterReport[];
  /** The worst first. */
  releases: ReleaseReport[];
  findings: Finding[];
}

const LOG_READERS = 8;
/** Where nodes hang, the answer still comes: with the logs of the worst releases. */
const LOG_BUDGET_MS = 15_000;

export async function answerOf({ fleet, logs }: Pick<Input, 'fleet' | 'logs'>): Promise<Answer> {
  const releases = [...fleet.refs()]
    .flatMap(ref => fleet.report(ref) ?? [])
    .map(withoutFingerprint)
    .sort(worstFirst);
  await addLogs(releases, logs);
  markSharedBackends(releases);
  return { clusters: fleet.clusters(), releases, findings: fleet.findings(), ...fleet.stages() };
}

function markSharedBackends(releases: ReleaseReport[]): void {
  const backends = new Map(
    rootCauses(releases).flatMap(({ backend }) => backend?.causeIds.map(id => [id, backend]) ?? []),
  );
  const mark = <C extends Cause>(cause: C): C => withBackend(cause, backends.get(cause.id));
  for (const release of releases) {
    release.diagnosis &&= {
      ...mark(release.diagnosis),
      others: release.diagnosis.others.map(mark),
    };
  }
}

function worstFirst(a: ReleaseReport, b: ReleaseReport): number {
  return (
    compareStatus(a.status, b.status) ||
    compareImpact(a.diagnosis?.impact, b.diagnosis?.impact) ||
    (a.ref < b.ref ? -1 : 1)
  );
}

export async function addLogs(releases: ReleaseReport[], logs: LogReader): Promise<void> {
  const deadline = performance.now() + LOG_BUDGET_MS;
  const limit = pLimit(LOG_READERS);
  const fill = async (release: ReleaseReport): Promise<void> => {
    if (performance.now() <= deadline) release.diagnosis &&= await logs.fill(release.diagnosis);
  };
  await Promise.all(releases.filter(({ diagnosis }) => diagnosis).map(each => limit(fill, each)));
}
