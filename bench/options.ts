import path from 'node:path';
import { parseArgs } from 'node:util';
import { ensure } from './util';

/** In the order in which they run. */
const MEASURES = [
  'sync',
  'group',
  'lookups',
  'search',
  'shared',
  'changes',
  'commit',
  'relist',
  'pages',
  'outage',
  'explain',
  'check',
  'git',
] as const;

export type Measure = (typeof MEASURES)[number];

export interface Options {
  services: number;
  clusters?: number;
  measures: Measure[];
  churnSeconds: number;
  lowPriority: boolean;
  profileFolder?: string;
  json: boolean;
  pause: boolean;
  gate: boolean;
  help: boolean;
}

export const BASE_SIZE = 1000;
const CLUSTER_SIZE = 200;
const SIZES = { least: 100, most: 20_000 };
const CLUSTERS = { least: 2, most: 200 };
const MOST_IN_ALL_CLUSTERS = 50_000;
const CHURN_SECONDS = 30;

export const USAGE = `Usage: npm run -s bench -- [OPTIONS]

  --services N      the services in a cluster, from ${SIZES.least} to ${SIZES.most} (default ${BASE_SIZE}).
                    Above ${BASE_SIZE}, a fleet of ${BASE_SIZE} is measured too, for the ratios.
  --clusters N      measure N clusters, from ${CLUSTERS.least} to ${CLUSTERS.most}, on three watchers and PostgreSQL.
                    --services is then ${CLUSTER_SIZE} by default, and other measures run only if --only names them.
  --only A,B        of: ${MEASURES.join(', ')}
  --json            print JSON. The tables go to standard error.
  --churn SECONDS   how long Pods are replaced (default ${CHURN_SECONDS})
  --low-priority    give the API server and etcd only the CPU that the portal leaves
  --profile FOLDER  write a CPU profile of each thread for each measure. It slows the backend.
  --pause           wait for Enter between loading and measuring
  --gate            measure how soon the gate reports a crash loop (ten minutes).
                    Other measures run only if --only names them.`;

export function parseOptions(args: string[]): Options {
  const { values } = parseArgs({
    args,
    options: {
      services: { type: 'string' },
      clusters: { type: 'string' },
      only: { type: 'string' },
      json: { type: 'boolean', default: false },
      churn: { type: 'string', default: String(CHURN_SECONDS) },
      'low-priority': { type: 'boolean', default: false },
      profile: { type: 'string' },
      pause: { type: 'boolean', default: false },
      gate: { type: 'boolean', default: false },
      help: { type: 'boolean', short: 'h', default: false },
    },
  });
  const clusters =
    values.clusters === undefined
      ? undefined
      : wholeNumber('--clusters', values.clusters, CLUSTERS);
  const size = values.services ?? String(clusters ? CLUSTER_SIZE : BASE_SIZE);
  const services = wholeNumber('--services', size, SIZES);
  ensure(
    services * (clusters ?? 1) <= MOST_IN_ALL_CLUSTERS,
    `--services is for each cluster, and all clusters together may have ${MOST_IN_ALL_CLUSTERS}.`,
  );
  const chosen: readonly string[] =
    values.only?.split(',') ?? (clusters || values.gate ? [] : MEASURES);
  const unknown = chosen.find(name => !MEASURES.includes(name as Measure));
  ensure(unknown === undefined, `--only: there is no measure "${unknown}".`);
  return {
    services,
    clusters,
    measures: MEASURES.filter(name => chosen.includes(name)),
    churnSeconds: wholeNumber('--churn', values.churn, { least: 5, most: 3600 }),
    lowPriority: values['low-priority'],
    profileFolder: values.profile && path.resolve(process.env.INIT_CWD ?? '', values.profile),
    json: values.json,
    pause: values.pause,
    gate: values.gate,
    help: values.help,
  };
}

function wholeNumber(
  option: string,
  text: string,
  { least, most }: { least: number; most: number },
): number {
  const number = Number(text);
  const fits = Number.isInteger(number) && number >= least && number <= most;
  ensure(fits, `${option}: "${text}" is not a whole number from ${least} to ${most}.`);
  return number;
}
