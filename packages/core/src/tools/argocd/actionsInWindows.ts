import type { ActionContext } from '../../actions/types';
import { Fields } from '../../store/Fields';
import { clockTime } from '../../util/words';
import { APP_PROJECT, type ApplicationData } from './kinds';
import { windowState } from './syncWindows';

/** Only Argo CD's API server refuses a sync in a closed window. A patch would be left hanging. */
export async function manualSyncRefusal(
  { name, client, now }: ActionContext,
  data: ApplicationData,
): Promise<string | undefined> {
  const { group, kind } = APP_PROJECT;
  const namespace = data.controllerNamespace ?? name.namespace;
  const project = new Fields(await client.get({ group, kind, namespace, name: data.project }));
  if (!project.has()) return `Its project, ${data.project}, does not exist.`;

  const windows = APP_PROJECT.trim(project)?.windows ?? [];
  const { closed, opensAt } = windowState(windows, { name: name.name, data }, now, {
    manual: true,
  });
  if (!closed) return undefined;
  const until = opensAt === undefined ? '' : ` until ${clockTime(opensAt)}`;
  return `A sync window of the project ${data.project} is closed${until}, also to manual syncs.`;
}
