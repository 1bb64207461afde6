import type { ActionName } from '@gitops-health/core';
import type { Router } from 'express';
import createRouter from 'express-promise-router';
import { z } from 'zod';
import type { PluginContext } from '../context';
import { parseInput, releaseRefParam, textParam } from '../http/params';
import { Operations, type OperationsContext } from './Operations';

const ACTIONS = [
  'reconcile',
  'retry',
  'sync',
  'terminate',
  'suspend',
  'resume',
] as const satisfies ActionName[];

const pathParams = z.object({ action: z.enum(ACTIONS, `must be one of ${ACTIONS.join(', ')}`) });
const planQuery = z.object({ ref: releaseRefParam });
const runBody = z.object(
  { ref: releaseRefParam, token: textParam.min(1, 'is required') },
  'the body must be a JSON object',
);

export function createOperationsRouter(
  context: OperationsContext & Pick<PluginContext, 'access' | 'auditor'>,
): Router {
  const { access, auditor } = context;
  const operations = new Operations(context);
  const router = createRouter();

  router.get('/v1/actions/:action', async (request, response) => {
    const viewer = await access.viewerOf(request);
    const { action } = parseInput(pathParams, request.params);
    const { ref } = parseInput(planQuery, request.query);
    response.set('Cache-Control', 'no-store').json(await operations.plan(viewer, action, ref));
  });

  router.post('/v1/actions/:action', async (request, response) => {
    const viewer = await access.viewerOf(request);
    const { action } = parseInput(pathParams, request.params);
    const { ref, token } = parseInput(runBody, request.body);
    // Before the access check, so that those who are turned away are on record too.
    const event = await auditor.createEvent({
      eventId: 'release-operate',
      severityLevel: 'high',
      request,
      meta: { actionType: action, release: ref },
    });
    const result = await operations.run(viewer, action, ref, token).catch(async error => {
      await event.fail({ error });
      throw error;
    });
    const meta = { outcome: result.outcome };
    if (result.outcome === 'refused') await event.fail({ error: new Error(result.message), meta });
    else await event.success({ meta });
    response.status(result.outcome === 'refused' ? 409 : 200).json(result);
  });

  return router;
}
