import type { Router } from 'express';
import createRouter from 'express-promise-router';
import { z } from 'zod';
import type { Access } from '../access/Access';
import {
  entityRefParam,
  parseInput,
  releaseRefParam,
  textParam,
  wholeNumberParam,
} from '../http/params';
import type { HistoryQueries } from './HistoryQueries';

const CURSOR = /^(-?\d{1,15})\.([0-9a-f]{32,48})$/;

const historyQuery = z
  .object({
    // PostgreSQL would answer a NUL with an error.
    ref: releaseRefParam.regex(/^\P{Cc}*$/u, 'must hold no control character').optional(),
    entity: entityRefParam.optional(),
    limit: wholeNumberParam(1, 200).default(50),
    cursor: textParam
      .regex(CURSOR, 'must be the nextCursor of an earlier answer')
      .transform(cursor => ({ at: Number(cursor.split('.')[0]), key: cursor.split('.')[1] }))
      .optional(),
  })
  .refine(({ ref, entity }) => ref ?? entity, 'ref or entity is required');

export function createHistoryRouter(access: Access, history: HistoryQueries): Router {
  const router = createRouter();
  router.get('/v1/history', async (request, response) => {
    const viewer = await access.viewerOf(request);
    response.json(await history.page(viewer, parseInput(historyQuery, request.query)));
  });
  return router;
}
