// Deploys, failures and their times, from what the portal saw the clusters do.
import type { DeliveryFigures, Median } from '@gitops-health/plugin-gitops-common';
import type { Deploy, Entry } from './records';
import { secondsBetween } from './Timeline';

/** A rollback is the end of a failed deploy, and not one more. Version 0.1.0 wrote one row for a deploy and its incident. */
export function isCountedDeploy(entry: Entry): boolean {
  if (entry.type === 'incident') return entry.changed;
  return (
    entry.type === 'deploy' &&
    !entry.isRollback &&
    !/^(running|rolled-back)$/.test(entry.outcome ?? '')
  );
}

function hasFailed(entry: Entry): boolean {
  return entry.type === 'deploy' ? entry.outcome === 'failed' : entry.status === 'failing';
}

/** @param commitTimes - When each commit of a deploy was made, where that is known. */
export function deliveryFigures(
  entries: Entry[],
  commitTimes: ReadonlyMap<Deploy, number[]>,
): Omit<DeliveryFigures, 'environment'> {
  const deploys = entries.filter(isCountedDeploy);
  const failed = deploys.filter(hasFailed).length;
  const byDay = new Map<string, DeliveryFigures['days'][number]>();
  for (const deploy of deploys) {
    const date = new Date(deploy.at).toISOString().slice(0, 10);
    const day = byDay.get(date) ?? { date, deploys: 0, failed: 0 };
    byDay.set(date, {
      date,
      deploys: day.deploys + 1,
      failed: day.failed + Number(hasFailed(deploy)),
    });
  }
  const recoveries = entries.flatMap(entry =>
    entry.type === 'incident' && entry.status === 'failing' ? (entry.secondsToRecover ?? []) : [],
  );
  const waits = deploys.flatMap(deploy => {
    const times = deploy.type === 'deploy' ? (commitTimes.get(deploy) ?? []) : [];
    return times.length > 0 ? secondsBetween(Math.min(...times), deploy.endedAt ?? deploy.at) : [];
  });
  return {
    deploys: deploys.length,
    failed,
    failedShare: deploys.length > 0 ? failed / deploys.length : undefined,
    timeToRecover: median(recoveries),
    commitToReady: median(waits),
    days: [...byDay.values()].sort((a, b) => a.date.localeCompare(b.date)),
  };
}

function median(values: number[]): Median | undefined {
  if (values.length === 0) return undefined;
  const sorted = [...values].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const seconds = Math.round((sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2);
  return { seconds, count: sorted.length };
}
