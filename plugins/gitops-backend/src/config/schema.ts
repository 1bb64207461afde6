import { z } from 'zod';
import { count, duration, flag, text } from './values';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const linkUrl = text
  .regex(/^https?:\/\/\S+$/, 'must be an http or https URL')
  .refine(
    url => !/[{}]/.test(url.replace(/\{(cluster|kind|namespace|name)\}/g, '')),
    'may contain only the placeholders {cluster}, {kind}, {namespace} and {name}',
  );

const links = z.record(z.string(), z.strictObject({ title: text, url: linkUrl })).default({});

const kubeconfig = z.strictObject({ file: text.optional(), context: text.optional() });

const namespaces = z
  .array(text.regex(/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/, 'must be the name of a namespace'))
  .min(1, 'must name a namespace, or be left out');

const time = z.iso
  .datetime({ offset: true, error: "must be a time such as '2026-01-31T09:30:00Z'" })
  .transform(value => Date.parse(value));

const writeCredential = z
  .strictObject({
    token: text.optional(),
    tokenFile: text.optional(),
    kubeconfig: kubeconfig.optional(),
  })
  .refine(
    value => Object.keys(value).length === 1,
    'must have exactly one of token, tokenFile and kubeconfig',
  );

export const clusterSchema = z.strictObject({
  name: text.regex(/^[^:/,\s]+$/, "must have no ':', '/', comma or space"),
  kubeconfig: kubeconfig.optional(),
  inCluster: flag.default(false),
  dump: z.strictObject({ path: text, time: time.optional() }).optional(),
  locatedAs: text.optional(),
  enabled: flag.default(true),
  demo: flag.default(false),
  environment: text.optional(),
  aliases: z.array(text).default([]),
  namespaces: namespaces.optional(),
  helmRecords: z
    .union([flag, namespaces], 'must be true, false or a list of namespaces')
    .default(false),
  writeCredential: writeCredential.optional(),
  links,
});

// The core checks the values, as it does for the CLI.
const value = z.unknown().optional();
const conditionRow = z.strictObject({
  group: value,
  kind: value,
  type: value,
  status: value,
  reason: value,
  impact: value,
  advice: value,
});

/** The `gitopsHealth` key, as config.d.ts describes it. Durations come out in milliseconds. */
export const settingsSchema = z.strictObject({
  role: z
    .enum(['standalone', 'watcher', 'api'], 'must be standalone, watcher or api')
    .default('standalone'),
  environments: z.array(text).default([]),
  locatedClusters: flag.default(true),
  clusters: z.array(clusterSchema).default([]),
  links,
  grace: z
    .strictObject({
      crashLoop: duration.optional(),
      creation: duration.optional(),
      startup: duration.optional(),
      scheduling: duration.optional(),
      source: duration.optional(),
      deletion: duration.optional(),
    })
    .default({}),
  conditions: z.array(conditionRow).default([]),
  writes: z.strictObject({ enabled: flag.default(false) }).prefault({}),
  logs: z.strictObject({ requireClusterConfirmation: flag.default(true) }).prefault({}),
  serviceAccess: z
    .strictObject({ logs: z.array(text).default([]), writes: z.array(text).default([]) })
    .prefault({}),
  catalog: z
    .strictObject({
      refreshInterval: duration
        .refine(interval => interval >= 1000, 'must be a second or more')
        .default(MINUTE),
    })
    .prefault({}),
  git: z
    .strictObject({ enabled: flag.default(true), maxCacheMegabytes: count.default(2048) })
    .prefault({}),
  history: z
    .strictObject({
      maxAge: duration.refine(age => age >= HOUR, 'must be an hour or more').default(90 * DAY),
      maxEntriesPerRelease: count.default(200),
    })
    .prefault({}),
  notifications: z
    .strictObject({
      enabled: flag.default(true),
      environments: z.array(text).optional(),
      blocked: flag.default(false),
    })
    .prefault({}),
});

export type ClusterSettings = z.output<typeof clusterSchema>;
export type OwnSettings = z.output<typeof settingsSchema>;
