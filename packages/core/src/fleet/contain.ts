// An extension that throws costs only its own verdict, which says why.
import type { Extension } from '../extension/Extension';
import { withCheck, type Check } from '../health/judgeObject';
import { problemOf } from '../health/Problem';
import { REASONS } from '../health/reasons';
import type { ReleaseDescription, Tool } from '../release/Tool';
import { SEVERITIES } from '../rules/collectFindings';
import type { Draft, Rule } from '../rules/Rule';
import type { KindSpec } from '../store/KindSpec';
import type { ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { present } from '../util/collections';
import { ExtensionError, messageOf, notAsync } from '../util/errors';
import { maskSecrets } from '../util/mask';
import { gist, named } from '../util/words';

export const EXTENSION_ADVICE = 'Fix the extension, or tell its author.';

const DESCRIPTION_FIELDS: (keyof ReleaseDescription)[] = [
  'destination',
  'members',
  'edges',
  'controller',
  'attempt',
  'revision',
  'problems',
  'waits',
  'actions',
];

export function contained(extension: Extension): Extension {
  const { name, kinds, tools, rules } = extension;
  return {
    ...extension,
    kinds: kinds?.map(kind => containedKind(blaming(name, kind))),
    tools: tools?.map(tool => containedTool(name, tool)),
    rules: rules?.map(rule => containedRule(name, rule)),
  };
}

/** A copy whose functions throw errors that name the extension. */
function blaming<T extends object>(extension: string, part: T): T {
  const blame = (hook: string, error: unknown): never => {
    if ((error as Error)?.name === 'ClusterError') throw error;
    const message = `the extension ${extension} failed in ${hook}: ${gist(maskSecrets(messageOf(error)))}`;
    throw new ExtensionError(message, { cause: error });
  };
  const hooks = Object.entries(part).filter(([, value]) => typeof value === 'function');
  const wrapped = hooks.map(([hook, run]) => [
    hook,
    (...args: unknown[]): unknown => {
      try {
        const result = run.apply(part, args);
        return result instanceof Promise ? result.catch(error => blame(hook, error)) : result;
      } catch (error) {
        return blame(hook, error);
      }
    },
  ]);
  return { ...part, ...Object.fromEntries(wrapped) };
}

function orElse<T>(work: () => T, fallback: (error: Error) => T): T {
  try {
    return work();
  } catch (error) {
    return fallback(error as Error);
  }
}

function containedKind(kind: KindSpec & { check?: Check }): KindSpec {
  const { check } = kind;
  if (!check) return kind;
  return withCheck(kind, (judging, record) =>
    orElse(
      () => check(judging, record),
      ({ message }) => {
        const summary = `${named(record)} cannot be judged, because ${message}.`;
        const facts = { summary, advice: EXTENSION_ADVICE, path: [record] };
        return { problems: [problemOf(REASONS.CannotJudge, facts)] };
      },
    ),
  );
}

function containedRule(extension: string, rule: Rule): Rule {
  const failure = ({ message }: Error): Draft => ({
    // It may have been about to find an error, which "gitops check" must not pass.
    severity: 'error',
    message: `This rule was not checked, because ${message}.`,
    fix: EXTENSION_ADVICE,
  });
  const guarded = (hook: 'onRelease' | 'onObject'): Look | undefined => {
    if (!rule[hook]) return undefined;
    const checked: Look = (...args) => wellFormed((rule[hook] as Look)(...args));
    const look = blaming(extension, { [hook]: checked })[hook];
    return (...args) => orElse(() => look(...args), failure);
  };
  return { ...rule, onRelease: guarded('onRelease'), onObject: guarded('onObject') } as Rule;
}

type Look = (...args: unknown[]) => Draft[] | Draft | undefined;

/** A malformed finding would fail later, where all findings are at stake. */
function wellFormed(result: ReturnType<Look>): ReturnType<Look> {
  for (const { severity, message, fix } of present([notAsync(result)].flat())) {
    if (!SEVERITIES.includes(severity) || typeof message !== 'string' || typeof fix !== 'string') {
      throw new Error(`a finding needs a message, a fix and a severity (${SEVERITIES.join(', ')})`);
    }
  }
  return result;
}

function containedTool(extension: string, given: Tool): Tool {
  const tool = blaming(extension, given);
  const keysOf = (record: ObjectRecord): string[] => {
    tool.releasesShownBy?.(record);
    return tool.indexKeys?.(record) ?? [];
  };
  const firstUnindexed: ContainedTool['firstUnindexed'] = (view, place) => {
    const [record] = view.list(unindexedKey(tool, place));
    return (
      record &&
      orElse<Error | undefined>(
        () => void keysOf(record),
        error => error,
      )
    );
  };
  const result: ContainedTool = {
    ...tool,
    firstUnindexed,
    actions: blaming(extension, given.actions ?? {}),
    // These two see every record, which must stay readable for the other tools.
    releasesShownBy: record =>
      orElse(
        () => tool.releasesShownBy?.(record) ?? [],
        () => [],
      ),
    indexKeys: record =>
      orElse(
        () => keysOf(record),
        () =>
          [record.cluster, `${record.cluster}/${record.namespace}`].map(place =>
            unindexedKey(tool, place),
          ),
      ),
    releases: given.releases
      .map(kind =>
        blaming(extension, {
          ...kind,
          describe: (view, id) => complete(kind.describe(view, id)),
        } satisfies Tool['releases'][number]),
      )
      .map(kind => ({
        ...kind,
        describe(view, id) {
          const description = kind.describe(view, id);
          const { cluster, namespace } = description?.destination ?? id;
          const error =
            firstUnindexed(view, `${id.cluster}/${id.namespace}`) ??
            firstUnindexed(view, `${cluster}/${namespace}`);
          if (error) throw error;
          return description;
        },
      })),
  };
  return result;
}

/** Code without types may leave out a field, which would fail later, where all releases are at stake. */
function complete(description: ReleaseDescription | undefined): ReleaseDescription | undefined {
  const missing = description ? DESCRIPTION_FIELDS.filter(field => !description[field]) : [];
  if (missing.length > 0) throw new Error(`its result lacks ${missing.join(', ')}`);
  return description;
}

interface ContainedTool extends Tool {
  /** `place` is a cluster, or `cluster/namespace`. */
  firstUnindexed?(view: View, place: string): Error | undefined;
}

function unindexedKey({ name }: Tool, place: string): string {
  return `unindexed:${name}/${place}`;
}

/** The tools that failed on an object of this cluster, so that releases of theirs may be missing. */
export function failedTools(
  view: View,
  tools: readonly ContainedTool[],
  cluster: string,
): { object: string; message: string }[] {
  return tools.flatMap(tool => {
    const error = tool.firstUnindexed?.(view, cluster);
    return error
      ? { object: tool.title, message: `Its releases may be missing, because ${error.message}.` }
      : [];
  });
}
