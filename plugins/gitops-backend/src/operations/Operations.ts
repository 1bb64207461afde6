import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { NotFoundError, ServiceUnavailableError } from '@backstage/errors';
import type { ActionName, ActionPlan, ActionRequest, ActionResult } from '@gitops-health/core';
import { parseRef } from '@gitops-health/plugin-gitops-common';
import type { Viewer } from '../access/Viewer';
import type { PluginContext } from '../context';

export type OperationsContext = Pick<PluginContext, 'auth' | 'clusters' | 'fleet' | 'releases'>;

export type ActionListener = (
  ref: string,
  action: ActionName,
  user: string,
  askedAt: number,
) => void;

const DUMP = 'This cluster is loaded from a dump, so actions cannot run on it.';

/** Plans and runs actions for callers who may operate a release. */
export class Operations {
  constructor(
    private readonly context: OperationsContext,
    private readonly onStarted: ActionListener,
  ) {}

  async plan(viewer: Viewer, action: ActionName, ref: string): Promise<ActionPlan> {
    const refused = (refusal: string): ActionPlan => ({
      action,
      release: ref,
      steps: [],
      refusal,
      token: 'refused',
    });
    const request = await this.authorize(viewer, action, ref);
    if (!request) return refused(DUMP);
    const answer = await this.context.fleet.planAction(request);
    return 'error' in answer ? refused(refusalOf(answer.error)) : answer.value;
  }

  async run(viewer: Viewer, action: ActionName, ref: string, token: string): Promise<ActionResult> {
    const refused = (message: string): ActionResult => ({ outcome: 'refused', message });
    const request = await this.authorize(viewer, action, ref);
    if (!request) return refused(DUMP);
    const askedAt = Date.now();
    const answer = await this.context.fleet.runAction(request, token);
    if ('error' in answer) return refused(refusalOf(answer.error));
    if (answer.value.outcome === 'started') this.onStarted(ref, action, request.user, askedAt);
    return answer.value;
  }

  /** Gives undefined where the release is in a dump. */
  private async authorize(
    viewer: Viewer,
    action: ActionName,
    ref: string,
  ): Promise<Omit<ActionRequest, 'clientOf' | 'registry'> | undefined> {
    const { clusters, releases } = this.context;
    await viewer.requireOperate(ref);
    if (!releases.get(ref)) throw new NotFoundError(`There is no release ${ref}.`);
    if (!clusters.isWritable(parseRef(ref)?.cluster ?? '')) return undefined;
    return { action, ref, user: this.nameOf(viewer.credentials) };
  }

  private nameOf(credentials: BackstageCredentials): string {
    const { auth } = this.context;
    if (auth.isPrincipal(credentials, 'user')) return credentials.principal.userEntityRef;
    return auth.isPrincipal(credentials, 'service') ? credentials.principal.subject : 'unknown';
  }
}

/** The cluster's own "no" is a refusal. Its 401 or 403 must not be taken for the caller's. */
function refusalOf(error: { message: string; status?: number }): string {
  if (error.status === undefined || error.status >= 500 || error.status === 429) {
    throw new ServiceUnavailableError(
      `The cluster did not answer, so check the release before you try again: ${error.message}`,
    );
  }
  const hint = error.status === 403 ? ' The portal’s credential needs the role for writes.' : '';
  return `The cluster refused: ${error.message}${hint}`;
}
