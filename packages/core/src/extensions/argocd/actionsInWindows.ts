import {
  clockTime,
  present,
  statusOf,
  toRecord,
  type ActionContext,
  type KindSpec,
  type ObjectRecord,
  type RawObject,
} from '../../extension';
import { controllerNamespace } from './commands';
import { ARGOCD_CONFIG, globalProjectsOf } from './config';
import { APP_PROJECT, APPLICATION, type Application } from './kinds';
import { windowState } from './syncWindows';

/** Argo CD takes the request all the same, and then leaves the sync hanging until the window opens. */
export async function manualSyncRefusal({
  object,
  client,
  kinds,
  now,
}: ActionContext): Promise<string | undefined> {
  const app = toRecord({ name: '', kinds }, object.value as RawObject, APPLICATION) as Application;
  async function get<Data>(
    spec: KindSpec<Data>,
    name: string,
  ): Promise<ObjectRecord<Data> | undefined> {
    const { group, kind } = spec;
    const raw = await client.get({ group, kind, namespace: controllerNamespace(app), name });
    return raw && (toRecord({ name: '', kinds }, raw, spec) as ObjectRecord<Data>);
  }

  const own = await get(APP_PROJECT, app.data.project);
  if (!own) return `Its project, ${app.data.project}, does not exist.`;
  // A role may leave argocd-cm out. Argo CD itself still enforces the windows of global projects.
  const config = await get(ARGOCD_CONFIG, 'argocd-cm').catch(error => {
    if (statusOf(error) !== 403) throw error;
  });
  const global = globalProjectsOf(config?.data, own).map(name => get(APP_PROJECT, name));
  const projects = present([own, ...(await Promise.all(global))]);
  const unreadable = projects.find(project => project.unreadable)?.unreadable;
  if (unreadable) return `Its sync windows cannot be read: ${unreadable}.`;

  const { closedBy, invalid, opensAt } = windowState(projects, app, now, { manual: true });
  if (!closedBy) return undefined;
  const window = `A sync window of the project ${closedBy.name}`;
  if (invalid) return `${window} stops every sync, because ${invalid}.`;
  const until = opensAt === undefined ? '' : ` until ${clockTime(opensAt)}`;
  return `${window} is closed${until}, also to manual syncs.`;
}
