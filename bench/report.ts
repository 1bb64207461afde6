// The figures as Markdown, each beside its target.
import os from 'node:os';
import type { CheckFigures } from './measures/check';
import { CHANGES_PER_SECOND } from './measures/Churn';
import type { ExplainRun } from './measures/explain';
import type { GitFigures } from './measures/git';
import { CLIENTS, type LookupFigures, type LookupTimes } from './measures/lookups';
import type { PageTime } from './measures/pages';
import type { Figures } from './measureStages';
import type { Stall } from './stage/instruments';
import type { Recorded } from './stage/Stage';
import type { Spread } from './util';

type Row = [measure: string, figure: string, target?: string, isMet?: boolean];

/** A heap that has grown by less than this share of what the plugin holds counts as flat. */
const FLAT = 0.05;

const count = (value: number): string => Math.round(value).toLocaleString('en-US');
const short = (value: number): string => (value < 100 ? value.toPrecision(3) : count(value));
const ms = (value: number): string => `${short(value)} ms`;
const seconds = (value: number): string => `${short(value / 1000)} s`;
const both = ({ p50, p95 }: Spread): string => `${short(p50)} / ${short(p95)}`;
const written = ({ entries, alarms }: Recorded): string =>
  `${count(entries)} history entries, ${count(alarms)} alarms`;
const clientsOf = (clients: number): string => (clients === 1 ? '1 client' : `${clients} clients`);

export function renderReport(
  fleets: Figures[],
  explain: ExplainRun[],
  pages: PageTime[],
  check?: CheckFigures,
  git?: GitFigures,
): string {
  const [smaller, larger] = fleets;
  const cpus = os.cpus();
  const sections: [title: string, rows: Row[]][] = [
    ...fleets.map((fleet): [string, Row[]] => [`${count(fleet.services)} services`, rowsOf(fleet)]),
    [
      `${count(larger?.services ?? 0)} against ${count(smaller?.services ?? 0)} services`,
      larger ? growthRows(smaller, larger) : [],
    ],
    ['`gitops explain`', explain.length === 2 ? explainRows(explain) : []],
    ['`gitops check`', check ? checkRows(check) : []],
    ['Pages, with one release in ten failing', pages.map(pageRow)],
    [`Git, with ${count(git?.commits ?? 0)} commits`, git ? gitRows(git) : []],
  ];
  return [
    `${cpus.length} × ${cpus[0]?.model}, ${count(os.totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}. Pairs are p50 / p95.`,
    ...sections
      .filter(([, rows]) => rows.length > 0)
      .map(([title, rows]) => `### ${title}\n\n${targetTable(rows)}`),
    ...fleets.flatMap(({ services, lookups }) => (lookups ? lookupTable(services, lookups) : [])),
  ].join('\n\n');
}

function rowsOf(fleet: Figures): Row[] {
  return [
    ...(fleet.lookups ? lookupRows(fleet.lookups) : []),
    ...searchRows(fleet),
    ...syncRows(fleet),
    ...changeRows(fleet),
    ...upheavalRows(fleet),
  ];
}

function lookupRows({ byClients, requests }: LookupFigures): Row[] {
  const forEachLoad = (row: (times: LookupTimes, load: string) => Row): Row[] =>
    CLIENTS.map(clients => row(byClients[clients], clientsOf(clients)));
  return [
    ...forEachLoad(({ official, first }, load) => {
      const ratio = ratioOf(official, first);
      const isMet = Math.min(ratio.p50, ratio.p95) >= 10;
      const measure = `lookup, times faster than the Kubernetes plugin, ${load}`;
      return [measure, both(ratio), 'at least 10', isMet];
    }),
    ...forEachLoad(({ cached, first }, load) => [
      `the same, with its lists from the watch cache, ${load}`,
      both(ratioOf(cached, first)),
    ]),
    ...forEachLoad(({ empty, first }, load) =>
      atMost(`lookup against the empty route, ${load}`, ratioOf(first, empty), 1.5),
    ),
    [
      'Kubernetes requests for a lookup',
      `${requests.ours} (the Kubernetes plugin: ${requests.official})`,
      '0',
      requests.ours === 0,
    ],
  ];
}

function searchRows({ search }: Figures): Row[] {
  if (!search) return [];
  return [
    ['on-call search for a service', `${both(search.byName)} ms`],
    ['on-call search for a Pod', `${both(search.byPod)} ms`],
    ['on-call page with no filter', `${both(search.unfiltered)} ms`],
  ];
}

function syncRows({ sync, kubectlMs }: Figures): Row[] {
  if (!sync) return [];
  const time: Row = kubectlMs
    ? [
        'first sync against `kubectl get -o json`',
        `${short(sync.ms / kubectlMs)} (${seconds(sync.ms)}, ${seconds(kubectlMs)})`,
        'at most 1',
        sync.ms <= kubectlMs,
      ]
    : ['first sync', seconds(sync.ms)];
  return [
    time,
    stallRow('in first sync', sync.stall),
    stallRow('in the first read of the catalog', sync.catalogStall).slice(0, 2) as Row,
    ['heap that the plugin holds', `${short(sync.heapMb)} MB`, 'under 200 MB', sync.heapMb < 200],
  ];
}

function changeRows({ sync, changes }: Figures): Row[] {
  if (!sync || !changes) return [];
  const { answer, rate, cpuMsPerChange } = changes;
  const cpu: Row = ['CPU for one change', ms(cpuMsPerChange)];
  if (changes.seconds === 0) return [cpu];
  const heaps = changes.heapsMb.map(heap => heap - sync.emptyHeapMb);
  const most = Math.max(...heaps);
  return [
    [
      `from a Pod's change to the new answer, at ${count(rate)} changes a second`,
      `${both(answer)} ms, of ${count(answer.count)}`,
      `p95 under 1 s, at ${CHANGES_PER_SECOND}`,
      answer.p95 < 1000 && rate >= 0.98 * CHANGES_PER_SECOND,
    ],
    cpu,
    ['recorded in that churn', written(changes.recorded)],
    [
      `heap over ${changes.seconds} s of that churn`,
      `${heaps.map(count).join(', ')} MB`,
      `under 200 MB, and flat within ${FLAT * 100}%`,
      most < 200 && most <= heaps[0] * (1 + FLAT),
    ],
  ];
}

function upheavalRows({ commit, relist, outage }: Figures): Row[] {
  const rows: Row[] = [];
  if (commit) {
    const measure = `a commit that moves ${count(commit.releases)} releases and changes none`;
    rows.push([measure, written(commit), 'none', commit.entries + commit.alarms === 0]);
    rows.push(stallRow('in that commit', commit.stall));
  }
  if (relist) {
    const measure = 'a relist after the API server restarts';
    rows.push([measure, written(relist), 'none', relist.entries + relist.alarms === 0]);
    rows.push(stallRow('in that relist', relist.stall));
  }
  if (outage) {
    rows.push([`a release that ${count(outage.releases)} wait for breaks`, written(outage)]);
    rows.push(stallRow('in that outage', outage.stall));
  }
  return rows;
}

function growthRows(smaller: Figures, larger: Figures): Row[] {
  const rows: Row[] = [];
  if (smaller.lookups && larger.lookups) {
    for (const clients of CLIENTS) {
      const [few, many] = [smaller.lookups, larger.lookups].map(each => each.byClients[clients]);
      rows.push(atMost(`lookup, ${clientsOf(clients)}`, ratioOf(many.first, few.first), 1.5));
    }
  }
  if (smaller.search && larger.search) {
    const [few, many] = [smaller.search, larger.search];
    rows.push(
      atMost('on-call search for a service', ratioOf(many.byName, few.byName), 3),
      atMost('on-call search for a Pod', ratioOf(many.byPod, few.byPod), 3),
      ['on-call page with no filter', both(ratioOf(many.unfiltered, few.unfiltered))],
    );
  }
  if (smaller.changes && larger.changes) {
    const ratio = larger.changes.cpuMsPerChange / smaller.changes.cpuMsPerChange;
    rows.push(['CPU for one change', short(ratio), 'at most 1.5', ratio <= 1.5]);
  }
  return rows;
}

function explainRows([small, large]: ExplainRun[]): Row[] {
  const dumps = `a dump of ${short(large.dumpMb)} MB against one of ${short(small.dumpMb)} MB`;
  const row = (what: string, field: 'ms' | 'peakMb', show: (value: number) => string): Row => {
    const ratio = large[field] / small[field];
    const figure = `${short(ratio)} (${show(large[field])}, ${show(small[field])})`;
    return [`${what}, ${dumps}`, figure, 'at most 12', ratio <= 12];
  };
  return [row('time', 'ms', seconds), row('peak memory', 'peakMb', mb => `${count(mb)} MB`)];
}

function checkRows({ kustomizeMs, small, large }: CheckFigures): Row[] {
  const row = (measure: string, own: number, other: number, limit: number): Row => [
    measure,
    `${short(own / other)} (${seconds(own)}, ${seconds(other)})`,
    `at most ${limit}`,
    own / other <= limit,
  ];
  return [
    row(
      `time for ${small.releases} releases against kustomize build of each folder`,
      small.ms,
      kustomizeMs,
      1.5,
    ),
    row(
      `time for ${count(large.releases)} releases against ${small.releases}`,
      large.ms,
      small.ms,
      12,
    ),
  ];
}

function pageRow({ view, fleetMs, demoMs }: PageTime): Row {
  const figure = `${short(fleetMs / demoMs)} (${ms(fleetMs)}, ${ms(demoMs)})`;
  return [`time to show ${view}, against the demo`, figure, 'at most 2', fleetMs <= 2 * demoMs];
}

function gitRows({ without, withGit, ...git }: GitFigures): Row[] {
  return [
    atMost(
      'a warm answer with commits against one without Git',
      ratioOf(withGit.failing, without.failing),
      3,
    ),
    atMost(
      'a lookup of a healthy release against one without Git',
      ratioOf(withGit.healthy, without.healthy),
      1.2,
    ),
    ['fetches for one push', `${git.fetchesForPush}`, '1', git.fetchesForPush === 1],
    [`from no clone to the commits of ${git.failing} failing releases`, seconds(git.coldMs)],
    [`where a commit is, in ${count(git.releases)} releases`, seconds(git.whereMs)],
  ];
}

function stallRow(when: string, stall: Stall): Row {
  const figure = `${count(stall.ms)} ms (${count(stall.cpuMs)} ms of CPU)`;
  return [`longest stall ${when}`, figure, 'under 100 ms', stall.ms < 100];
}

function atMost(measure: string, ratio: Spread, limit: number): Row {
  return [measure, both(ratio), `at most ${limit}`, Math.max(ratio.p50, ratio.p95) <= limit];
}

function ratioOf(a: Spread, b: Spread): Spread {
  return { p50: a.p50 / b.p50, p95: a.p95 / b.p95, count: Math.min(a.count, b.count) };
}

function lookupTable(services: number, { byClients }: LookupFigures): string {
  const names: Record<keyof LookupTimes, string> = {
    first: 'ours, an entity not asked for lately',
    repeated: 'ours, the same entity again',
    empty: 'the empty route',
    official: 'the Kubernetes plugin',
    cached: 'the Kubernetes plugin, from the watch cache',
  };
  const rows = Object.entries(names).map(([key, name]) => [
    name,
    ...CLIENTS.map(clients => {
      const spread = byClients[clients][key as keyof LookupTimes];
      return `${both(spread)} ms, of ${spread.count}`;
    }),
  ]);
  const head = ['lookup', ...CLIENTS.map(clientsOf)];
  return `### Lookups among ${count(services)} services\n\n${table(head, rows)}`;
}

function targetTable(rows: Row[]): string {
  const cells = rows.map(([measure, figure, target = '', isMet]) => [
    measure,
    figure,
    target && `${target}: ${isMet ? 'met' : '**missed**'}`,
  ]);
  return table(['measure', 'figure', 'target'], cells);
}

function table(head: string[], rows: string[][]): string {
  const widths = head.map((_, at) => Math.max(...[head, ...rows].map(row => row[at].length)));
  return [head, widths.map(width => '-'.repeat(width)), ...rows]
    .map(row => `| ${row.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`)
    .join('\n');
}
