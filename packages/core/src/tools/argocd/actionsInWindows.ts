import type { ActionContext } from '../../actions/types';
import { toRecord } from '../../kinds/toRecord';
import { Fields } from '../../store/Fields';
import type { RawObject } from '../../store/record';
import { clockTime } from '../../util/words';
import { controllerNamespace } from './commands';
import { APP_PROJECT, type Application, APPLICATION } from './kinds';
import { windowState } from './syncWindows';

/** Argo CD takes the request all the same, and then leaves the sync hanging until the window opens. */
export async function manualSyncRefusal({
  object,
  client,
  now,
}: ActionContext): Promise<string | undefined> {
  const app = toRecord('', object.value as RawObject, APPLICATION) as Application;
  const { group, kind } = APP_PROJECT;
  const name = app.data.project;
  const project = new Fields(
    await client.get({ group, kind, namespace: controllerNamespace(app), name }),
  );
  if (!project.has()) return `Its project, ${name}, does not exist.`;

  const windows = APP_PROJECT.trim(project)?.windows ?? [];
  const { closed, opensAt } = windowState(windows, app, now, { manual: true });
  if (!closed) return undefined;
  const until = opensAt === undefined ? '' : ` until ${clockTime(opensAt)}`;
  return `A sync window of the project ${name} is closed${until}, also to manual syncs.`;
}
