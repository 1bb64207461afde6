import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import type { Viewer } from '../access/Viewer';
import type { PluginContext } from '../context';
import type { HistoryQueries } from '../history/HistoryQueries';
import { toPosition } from '../history/router';
import { entityInput, PAGE_INPUT, READ_ONLY, refInput, toEntity, UNTRUSTED } from './inputs';
import { deliveryOutput, historyOutput, textInput, whereOutput } from './schemas';

interface Scope {
  ref?: string;
  entity?: string;
}

const SCOPE = { entity: entityInput.optional(), ref: refInput.optional() };
const MAX_RELEASES = 50;

/** The MCP actions about deploys and commits. */
export function registerHistoryActions(
  {
    actionsRegistry,
    access,
    queries,
  }: Pick<PluginContext, 'actionsRegistry' | 'access' | 'queries'>,
  history: HistoryQueries,
): void {
  const resolve = async (
    credentials: BackstageCredentials,
    { ref, entity }: Scope,
  ): Promise<[Viewer, Scope]> => {
    const viewer = access.viewer(credentials);
    return [
      viewer,
      {
        ref: ref && (await queries.resolveRef(viewer, ref)),
        entity: entity ? toEntity(entity) : undefined,
      },
    ];
  };

  actionsRegistry.register({
    name: 'get-history',
    title: 'Get the history of an entity or a release',
    description: `Lists deploys, with what each changed, and incidents, newest first, and gives the last good revision. Give entity or ref. ${UNTRUSTED}`,
    attributes: READ_ONLY,
    schema: {
      input: z => z.object({ ...SCOPE, ...PAGE_INPUT }),
      output: () => historyOutput,
    },
    action: async ({ input, credentials }) => {
      const [viewer, scope] = await resolve(credentials, input);
      const cursor = input.cursor ? toPosition(input.cursor) : undefined;
      return { output: await history.page(viewer, { ...scope, limit: input.limit, cursor }) };
    },
  });

  actionsRegistry.register({
    name: 'where-is-commit',
    title: 'Find how far a commit or an image has come',
    description: `Says for each release whether a commit or an image is live, deploying, pending, failed or reverted, since when, and what it waits for. ${UNTRUSTED}`,
    attributes: READ_ONLY,
    schema: {
      input: z =>
        z.object({
          rev: textInput.min(1).describe('A commit hash, an image or its tag'),
          ...SCOPE,
        }),
      output: () => whereOutput,
    },
    action: async ({ input, credentials }) => {
      const [viewer, scope] = await resolve(credentials, input);
      return { output: await queries.where(viewer, { ...scope, rev: input.rev }, MAX_RELEASES) };
    },
  });

  actionsRegistry.register({
    name: 'get-delivery-figures',
    title: 'Get delivery figures',
    description:
      'Gives, by environment, the deploys of an entity, System, Group or release, the share that failed, and the median times to recover and from commit to ready. Give entity or ref.',
    attributes: READ_ONLY,
    schema: {
      input: z => z.object({ ...SCOPE, days: z.number().int().min(1).max(366).default(30) }),
      output: () => deliveryOutput,
    },
    action: async ({ input, credentials }) => {
      const [viewer, scope] = await resolve(credentials, input);
      return { output: await history.delivery(viewer, { ...scope, days: input.days }) };
    },
  });
}
