// The registry drops what a schema does not name. These keep what an assistant needs, since its
// context is small, and the HTTP routes have the rest.
import { COMMIT_STATES, IMPACTS, STATUSES } from '@gitops-health/plugin-gitops-common';
import { z } from 'zod/v3';

export const textInput = z.string().trim().max(600);

const text = z.string();
const status = z.enum(STATUSES);

const claimant = z.object({ entityRef: text, owner: text.optional() });

const fields = z.array(
  z.object({ object: text, field: text, before: text.optional(), after: text.optional() }),
);

const commits = z.array(
  z.object({
    sha: text,
    subject: text,
    author: text,
    at: text,
    url: text.optional(),
    pullRequestUrl: text.optional(),
  }),
);

const change = z.object({
  fields,
  commits: commits.describe('The suspects, the likeliest first'),
  lastGood: text.optional().describe('The last good revision'),
  note: text.optional().describe('Why no commit is named'),
  readingCommits: z.boolean().optional().describe('Git is still being read. Ask again.'),
  undo: z.object({
    command: text.optional(),
    commandCluster: text.optional(),
    refusal: text.optional(),
    warnings: z.array(text),
  }),
});

const briefCause = z.object({
  status,
  reason: text,
  summary: text,
  logLine: text.optional().describe('The line of the log that best tells why'),
  chain: z.array(text).describe('From the release to the root cause'),
  impact: z.enum(IMPACTS).optional().describe('Whether users are hurt'),
  since: text.optional(),
  owner: claimant.optional(),
  advice: text.optional(),
  command: text.optional(),
  commandCluster: text
    .optional()
    .describe('The cluster to run the command against, if it names no context'),
});

const cause = briefCause.extend({
  countsAt: text.optional().describe('When this warning will count as a failure'),
  replicas: z.object({ ready: z.number(), wanted: z.number() }).optional(),
  exitCode: z.number().optional(),
  holdsUp: z.object({ count: z.number(), releases: z.array(text) }),
  conditions: z.array(
    z.object({
      ref: text,
      type: text,
      status: text,
      reason: text.optional(),
      message: text.optional(),
    }),
  ),
  events: z.array(z.object({ ref: text, reason: text, message: text, count: z.number() })),
  logs: z.array(
    z.object({
      pod: text,
      container: text,
      previous: z.boolean(),
      lines: z.array(text).optional(),
      error: text.optional().describe('Why there are no lines'),
    }),
  ),
  evidenceHidden: z.boolean().optional().describe('The caller may not read its evidence'),
  capturedAt: text.optional(),
});

const clusters = z
  .array(z.object({ name: text, state: text, asOf: text.optional(), message: text.optional() }))
  .describe('Nothing is known of the releases in a cluster that is not connected or a dump');

const findings = z.array(
  z.object({ rule: text, subject: text, severity: text, message: text, fix: text }),
);

const release = z.object({
  ref: text,
  environment: text.optional(),
  tool: text,
  status,
  controller: z
    .object({ word: text, agrees: z.boolean() })
    .describe('The status that Flux, Argo CD or Helm reports'),
  revision: z.object({ wanted: text.optional(), running: text.optional() }),
  images: z.array(text),
  slice: z.array(text).optional().describe('Only these workloads of the release are covered'),
  notes: z.array(text),
});

export const entityHealthOutput = z.object({
  entityRef: text,
  status,
  releases: z.array(release.extend({ diagnosis: briefCause.optional() })),
  omitted: z.number().describe('How many releases are left out. The worst are kept.'),
  findings,
  clusters,
  noMatch: z
    .object({
      lookedFor: z.array(z.object({ annotation: text, value: text })),
      nearest: z.array(text),
    })
    .optional(),
  warnings: z.array(text),
});

export const diagnosisOutput = z.object({
  release: release.extend({
    lastChange: z.object({ at: text, description: text }).optional(),
    diagnosis: cause.extend({ change: change.optional(), others: z.array(cause) }).optional(),
    captured: cause.optional().describe('Why the deploy failed that has been rolled back'),
  }),
  findings,
  clusters,
});

export const brokenOutput = z.object({
  groups: z.array(
    z.object({
      cause: briefCause,
      environment: text.optional(),
      count: z.number().describe('How many releases have this cause'),
      releases: z.array(z.object({ ref: text, status })),
    }),
  ),
  total: z.number(),
  nextCursor: text.optional(),
  counts: z.record(z.number()).describe('Releases by status'),
  clusters,
});

export const historyOutput = z.object({
  entries: z.array(
    z.object({
      type: text,
      ref: text,
      environment: text.optional(),
      at: text,
      endedAt: text.optional(),
      status,
      outcome: text.optional(),
      revision: text.optional(),
      description: text.optional(),
      action: text.optional(),
      startedBy: text.optional(),
      fields: fields.optional(),
      commits: commits.optional(),
      diagnosis: z.object({ reason: text, summary: text }).optional(),
    }),
  ),
  nextCursor: text.optional(),
  lastGood: z.record(z.object({ revision: text, at: text })).describe('By release'),
});

export const whereOutput = z.object({
  releases: z.array(
    z.object({
      ref: text,
      environment: text.optional(),
      state: z.enum(COMMIT_STATES),
      since: text.optional(),
      detail: text.optional(),
    }),
  ),
  total: z.number(),
  notAffected: z.number(),
  reading: z.number().describe('For how many releases Git is still being read. Ask again.'),
});

const median = z
  .object({ seconds: z.number(), count: z.number().describe('How many it rests on') })
  .optional();

export const deliveryOutput = z.object({
  from: text,
  to: text,
  environments: z.array(
    z.object({
      environment: text,
      deploys: z.number(),
      failed: z.number(),
      failedShare: z.number().optional(),
      timeToRecover: median,
      commitToReady: median,
    }),
  ),
});
