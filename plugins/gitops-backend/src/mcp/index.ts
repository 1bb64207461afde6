import { toError } from '@backstage/errors';
import {
  compareStatus,
  STATUSES,
  type LogEvidence,
  type PortalCause,
} from '@gitops-health/plugin-gitops-common';
import type { Viewer } from '../access/Viewer';
import { splitList } from '../claims/rules';
import type { PluginContext } from '../context';
import { withEntityRefs } from '../http/refs';
import { entityInput, PAGE_INPUT, READ_ONLY, refInput, toEntity, UNTRUSTED } from './inputs';
import { brokenOutput, diagnosisOutput, entityHealthOutput, textInput } from './schemas';

type Context = Pick<PluginContext, 'actionsRegistry' | 'access' | 'queries'>;

const MAX_RELEASES = 30;
const MAX_LOGS_PER_CAUSE = 2;

/** Offers the reads of the HTTP routes to MCP clients, under the same permissions. */
export function registerMcpActions(context: Context): void {
  registerEntityHealth(context);
  registerDiagnosis(context);
  registerBroken(context);
}

function registerEntityHealth({ actionsRegistry, access, queries }: Context): void {
  actionsRegistry.register({
    name: 'get-entity-health',
    title: 'Get the release health of an entity',
    description: `Gives the status of a catalog entity's Flux, Argo CD and Helm releases in every cluster, the worst first, with the root cause of each that is unhealthy. For events and logs, pass a release's ref to get-release-diagnosis. ${UNTRUSTED}`,
    attributes: READ_ONLY,
    schema: {
      input: z => z.object({ entity: entityInput }),
      output: () => entityHealthOutput,
    },
    action: async ({ input, credentials }) => {
      const answer = await queries.entity(access.viewer(credentials), toEntity(input.entity), {
        logLines: true,
        limit: MAX_RELEASES,
      });
      answer.releases.sort((a, b) => compareStatus(a.status, b.status));
      return { output: { omitted: 0, ...answer } };
    },
  });
}

function registerDiagnosis({ actionsRegistry, access, queries }: Context): void {
  actionsRegistry.register({
    name: 'get-release-diagnosis',
    title: 'Get the diagnosis of a release',
    description: `Explains why a release is unhealthy: the chain to its root cause, the impact, conditions, events, the last log lines, what changed, the suspect commits, and how to undo them. Of a release that was rolled back, it gives what was captured when it failed. ${UNTRUSTED}`,
    attributes: READ_ONLY,
    schema: {
      input: z =>
        z.object({
          ref: refInput,
          entity: textInput
            .optional()
            .describe('Narrows a shared release to the workloads that this entity claims'),
        }),
      output: () => diagnosisOutput,
    },
    action: async ({ input, credentials }) => {
      const viewer = access.viewer(credentials);
      const ref = await queries.resolveRef(viewer, input.ref);
      const entity = input.entity && toEntity(input.entity);
      await queries.readCommits(viewer, ref, entity);
      const { release, ...answer } = await queries.release(viewer, ref, entity, { logLines: true });
      const diagnosis = release.diagnosis && (await withLogs(queries, viewer, release.diagnosis));
      return { output: { ...answer, release: { ...release, diagnosis } } };
    },
  });
}

function registerBroken({ actionsRegistry, access, queries }: Context): void {
  actionsRegistry.register({
    name: 'list-broken-releases',
    title: 'List what is broken now',
    description: `Lists the releases that are unhealthy now, grouped by root cause, the worst first. ${UNTRUSTED}`,
    attributes: READ_ONLY,
    schema: {
      input: z =>
        z.object({
          q: textInput.optional().describe('An entity, release, namespace, Pod, image or commit'),
          cluster: textInput.optional(),
          owner: textInput.optional().describe('A group or user ref, or "mine"'),
          status: z.array(z.enum(STATUSES)).optional(),
          ...PAGE_INPUT,
        }),
      output: () => brokenOutput,
    },
    action: async ({ input, credentials }) => {
      const filter = withEntityRefs({
        ...input,
        status: unlessEmpty(input.status),
        cluster: unlessEmpty(splitList(input.cluster)),
        owner: unlessEmpty(splitList(input.owner)),
      });
      return { output: await queries.causes(access.viewer(credentials), filter) };
    },
  });
}

/** An empty list is no filter, or the answer would be that nothing is broken. */
function unlessEmpty<Item>(list: Item[] = []): Item[] | undefined {
  return list.length > 0 ? list : undefined;
}

/** A page reads logs when they are opened. A client has only this one call. */
async function withLogs<Cause extends PortalCause>(
  queries: Context['queries'],
  viewer: Viewer,
  cause: Cause,
): Promise<Cause> {
  const read = (log: LogEvidence): Promise<LogEvidence> =>
    queries
      .logs(viewer, cause.release, log)
      .catch(error => ({ ...log, error: toError(error).message }));
  return { ...cause, logs: await Promise.all(cause.logs.slice(0, MAX_LOGS_PER_CAUSE).map(read)) };
}
