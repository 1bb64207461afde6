import path from 'node:path';
import { parseArgs } from 'node:util';
import { ensure } from './util';

export const MEASURES = [
  'sync',
  'lookups',
  'search',
  'changes',
  'commit',
  'relist',
  'outage',
  'explain',
  'check',
  'pages',
  'git',
] as const;

export type Measure = (typeof MEASURES)[number];

export interface Options {
  /** The fleets to measure, the smaller first. */
  sizes: number[];
  measures: readonly Measure[];
  churnSeconds: number;
  profileFolder?: string;
  pause: boolean;
  gate: boolean;
  help: boolean;
}

const BASE_SIZE = 1000;
const SIZES = { least: 100, most: 20_000 };
const CHURN_SECONDS = { short: 30, full: 600 };

export const USAGE = `Usage: npm run -s bench -- [OPTIONS]

  --services N      the fleet's size, from ${SIZES.least} to ${SIZES.most} (default ${BASE_SIZE}).
                    Above ${BASE_SIZE}, a fleet of ${BASE_SIZE} is measured too, for the ratios.
  --only A,B        of: ${MEASURES.join(', ')}
  --churn SECONDS   how long Pods are replaced (default ${CHURN_SECONDS.short}, and ${CHURN_SECONDS.full} above ${BASE_SIZE} services)
  --profile FOLDER  write a CPU profile of the backend for each measure. It slows the backend.
  --pause           wait for Enter between loading and measuring
  --gate            measure only how soon the gate reports a crash loop (ten minutes)`;

export function parseOptions(args: string[]): Options {
  const { values } = parseArgs({
    args,
    options: {
      services: { type: 'string', default: String(BASE_SIZE) },
      only: { type: 'string', default: MEASURES.join() },
      churn: { type: 'string' },
      profile: { type: 'string' },
      pause: { type: 'boolean', default: false },
      gate: { type: 'boolean', default: false },
      help: { type: 'boolean', short: 'h', default: false },
    },
  });
  const size = wholeNumber('--services', values.services, SIZES.least, SIZES.most);
  const churn = values.churn ?? CHURN_SECONDS[size > BASE_SIZE ? 'full' : 'short'];
  const chosen = values.only.split(',');
  const unknown = chosen.find(name => !MEASURES.includes(name as Measure));
  ensure(unknown === undefined, `--only: there is no measure "${unknown}".`);
  return {
    sizes: size > BASE_SIZE ? [BASE_SIZE, size] : [size],
    measures: MEASURES.filter(name => chosen.includes(name)),
    churnSeconds: wholeNumber('--churn', String(churn), 5, 3600),
    profileFolder: values.profile && path.resolve(process.env.INIT_CWD ?? '', values.profile),
    pause: values.pause,
    gate: values.gate,
    help: values.help,
  };
}

function wholeNumber(option: string, text: string, least: number, most: number): number {
  const number = Number(text);
  const fits = Number.isInteger(number) && number >= least && number <= most;
  ensure(fits, `${option}: "${text}" is not a whole number from ${least} to ${most}.`);
  return number;
}
