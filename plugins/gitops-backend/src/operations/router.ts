import type { PluginContext } from '../context';
import type { ApiRouter } from '../http/createApiRouter';
import { type ActionListener, Operations, type OperationsContext } from './Operations';

export function addOperationRoutes(
  router: ApiRouter,
  context: OperationsContext & Pick<PluginContext, 'access' | 'auditor'>,
  onStarted: ActionListener,
): void {
  const { access, auditor } = context;
  const operations = new Operations(context, onStarted);

  router.get('/v1/actions/:action', async (request, response) => {
    const viewer = await access.viewerOf(request);
    const { action } = request.params;
    const { ref } = request.query;
    response.set('Cache-Control', 'no-store').json(await operations.plan(viewer, action, ref));
  });

  router.post('/v1/actions/:action', async (request, response) => {
    const viewer = await access.viewerOf(request);
    const { action } = request.params;
    const { ref, token } = request.body;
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
}
