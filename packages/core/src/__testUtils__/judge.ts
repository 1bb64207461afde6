import { Fleet } from '../fleet/Fleet';
import { Registry } from '../fleet/Registry';
import { toRecord } from '../kinds/toRecord';
import { gitRepository, kustomization } from './releases';
import { NOW } from './time';

export const REGISTRY = new Registry();
export const KINDS = REGISTRY.kinds.all;

export function newFleet(clock = () => NOW, options = {}) {
  return new Fleet({
    clock,
    onError: error => {
      throw error;
    },
    ...options,
  });
}

export function put(sink, objects) {
  for (const raw of objects) {
    const record = toRecord(sink, raw);
    if (record) sink.put(record);
  }
}

/** Adds a live cluster in which every kind is covered. */
export function addCluster(fleet: Fleet, name, objects, info = {}) {
  const sink = fleet.addCluster({ name, ...info });
  const cover = ({ group, kind }) => sink.cover({ group, kind, state: 'current' });
  sink.kinds.all.forEach(cover);
  objects.flatMap(raw => toRecord(sink, raw) ?? []).forEach(cover);
  put(sink, objects);
  sink.setConnection('connected');
  sink.markSynced();
  return sink;
}

/** Judges one cluster, "c". Releases are asked for by `Kind/name`, in the namespace "shop". */
export async function judge(objects, options = {}) {
  const fleet = newFleet(undefined, options);
  const sink = addCluster(fleet, 'c', objects);
  await fleet.settle();
  const refOf = (name: string) => `c:${name.replace('/', '/shop/')}`;
  const report = (name: string, scope = {}) => fleet.report(refOf(name), scope)!;
  const findings = (rule: string) => fleet.findings().filter(finding => finding.rule === rule);
  return {
    fleet,
    sink,
    report,
    findings,
    verdict: (name, scope = {}) => verdictOf(report(name, scope)),
  };
}

/** The status, the reason, and the root cause as `Kind/name`. */
export function verdictOf({ status, diagnosis }: any) {
  const root = diagnosis?.chain.at(-1).replace(/^\w+:(\w+)\/(.*\/)?/, '$1/');
  return [status, diagnosis?.reason, root].filter(Boolean).join(' ');
}

/** The report on a Kustomization that applies `objects`, in a cluster that also has `others`. */
export async function judgeApplied(objects, others: any[] = []) {
  const { report } = await judge([
    gitRepository(),
    kustomization('apps', objects),
    ...objects,
    ...others,
  ]);
  return report('Kustomization/apps');
}
