import { InputError } from '@backstage/errors';
import type { Access } from '../access/Access';
import type { ApiRouter } from '../http/createApiRouter';
import { withEntityRefs } from '../http/refs';
import type { HistoryQueries } from './HistoryQueries';
import type { Position } from './HistoryReader';

export function addHistoryRoutes(router: ApiRouter, access: Access, history: HistoryQueries): void {
  router.get('/v1/history', async (request, response) => {
    const viewer = await access.viewerOf(request);
    const { ref, entity, limit, cursor } = withEntityRefs(request.query);
    const after = cursor === undefined ? undefined : toPosition(cursor);
    // The validator has filled in the default limit.
    response.json(await history.page(viewer, { ref, entity, limit: limit!, cursor: after }));
  });

  router.get('/v1/delivery', async (request, response) => {
    const viewer = await access.viewerOf(request);
    const { ref, entity, days } = withEntityRefs(request.query);
    response.json(await history.delivery(viewer, { ref, entity, days: days! }));
  });
}

export function toPosition(cursor: string): Position {
  const match = /^(-?\d{1,15})\.([0-9a-f]{32,48})$/.exec(cursor);
  if (!match) throw new InputError('cursor: must be the nextCursor of an earlier answer');
  return { at: Number(match[1]), key: match[2] };
}
