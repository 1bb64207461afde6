import { type GateGoal, InputError, parseDuration, type Registry } from '@gitops-health/core';
import { parseRef, type RefParts } from '@gitops-health/core/model';
import { type Command, InvalidArgumentError } from 'commander';

const DEFAULT_STABLE_MS = 2000;
const DEFAULT_UNPROBED_MS = 30_000;

/** The options that `wait` and `sync` share. */
export interface GateOptions {
  timeout?: number;
  grace?: number;
  stableFor?: number;
  failFast: boolean;
  trustController?: boolean;
  json?: boolean;
}

export function addGateOptions(command: Command, timeoutHelp: string): Command {
  return command
    .option('--timeout <duration>', timeoutHelp, duration)
    .option('--grace <duration>', 'lengthen every grace period to at least this', duration)
    .option(
      '--stable-for <duration>',
      'how long the release must stay ready (default: 2s, or 30s for a Pod with no probe)',
      duration,
    )
    .option('--no-fail-fast', 'fail only when Flux, Argo CD or Helm reports a failure')
    .option(
      '--trust-controller',
      "trust the controller's status for workloads that are not visible",
    )
    .option('--json', 'print the result as JSON');
}

export function goalOf(options: GateOptions, wanted: GateGoal['wanted']): GateGoal {
  return {
    wanted,
    failFast: options.failFast,
    trustController: options.trustController ?? false,
    graceMs: options.grace ?? 0,
    stableMs: options.stableFor ?? DEFAULT_STABLE_MS,
    unprobedMs: options.stableFor === undefined ? DEFAULT_UNPROBED_MS : 0,
  };
}

function duration(text: string): number {
  const ms = parseDuration(text);
  if (ms === undefined) throw new InvalidArgumentError('Give a duration, such as 90s or 5m.');
  return ms;
}

export function parseReleaseRef(text: string, registry: Registry): RefParts {
  const parts = parseRef(text);
  const kinds = registry.releaseKinds.map(each => each.kind);
  const kind = kinds.find(each => each.toLowerCase() === parts?.kind.toLowerCase());
  if (!parts?.namespace || !kind) {
    throw new InputError(
      `${JSON.stringify(text)} is not a release. Give Kind/namespace/name, where Kind is one of ${kinds.join(', ')}.`,
    );
  }
  return { ...parts, kind };
}

export function parseEntityRef(text: string): { kind: string; namespace: string; name: string } {
  const [, kind = 'component', namespace = 'default', name] =
    /^(?:([\w-]+):)?(?:([\w.-]+)\/)?(\w[\w.-]*)$/.exec(text) ?? [];
  if (!name) {
    throw new InputError(
      `With --portal, give a catalog entity such as component:default/checkout, not ${JSON.stringify(text)}.`,
    );
  }
  return { kind, namespace, name };
}
