import { MAX_LOG_LINES } from '@gitops-health/core';
import { parseRef, STATUSES } from '@gitops-health/plugin-gitops-common';
import type { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { z } from 'zod';
import { TOOLS } from '../releaseKinds';
import type { GitOpsServices } from '../context';
import { MAX_GRAPH_DEPTH, MAX_GRAPH_NODES } from '../queries/graphAnswer';
import { MAX_PAGE_SIZE } from '../queries/paging';
import {
  entityRefParam,
  flagParam,
  listParam,
  ownerRefParam,
  parseInput,
  releaseRefParam,
  textParam,
  wholeNumberParam,
} from './params';

const oneOf = <Value extends string>(values: readonly Value[]): z.ZodType<Value> =>
  z.enum(values, `must be one of ${values.join(', ')}`);

const entityParams = z.object({
  entity: entityRefParam,
  cluster: listParam(textParam),
  environment: listParam(textParam),
  ignoreScheduledRuns: flagParam.optional(),
});

const releaseParams = z.object({ ref: releaseRefParam, entity: entityRefParam.optional() });

const filterParams = z.object({
  q: textParam.optional(),
  status: listParam(oneOf(STATUSES)),
  cluster: listParam(textParam),
  tool: listParam(oneOf(TOOLS)),
  owner: listParam(z.union([z.literal('mine'), ownerRefParam], 'must be mine or an entity ref')),
  namespace: textParam.optional(),
  pod: textParam.optional(),
  limit: wholeNumberParam(1, MAX_PAGE_SIZE).optional(),
  cursor: z.string('must be given once').optional(),
});

const graphParams = releaseParams.partial().extend({
  depth: wholeNumberParam(0, MAX_GRAPH_DEPTH).optional(),
  limit: wholeNumberParam(1, MAX_GRAPH_NODES).optional(),
});

const logParams = z.object({
  ref: releaseRefParam,
  pod: textParam.refine(ref => {
    const { cluster, kind, namespace } = parseRef(ref) ?? {};
    return Boolean(cluster && namespace) && kind === 'Pod';
  }, 'must be cluster:Pod/namespace/name'),
  container: textParam.regex(/^[a-z0-9][a-z0-9-]{0,62}$/, 'must be the name of a container'),
  previous: flagParam.default(false),
  lines: wholeNumberParam(1, MAX_LOG_LINES).optional(),
});

/** The routes that read the fleet. openapi.yaml describes them. */
export function createQueryRouter({
  access,
  queries,
}: Pick<GitOpsServices, 'access' | 'queries'>): Router {
  const router = PromiseRouter();

  router.get('/v1/entities/:kind/:namespace/:name', async (request, response) => {
    const viewer = await access.viewerOf(request);
    const { kind, namespace, name } = request.params;
    const input = { ...request.query, entity: `${kind}:${namespace}/${name}` };
    const { entity, ...options } = parseInput(entityParams, input);
    response.json(await queries.entity(viewer, entity, options));
  });

  router.get('/v1/release', async (request, response) => {
    const viewer = await access.viewerOf(request);
    const { ref, entity } = parseInput(releaseParams, request.query);
    response.json(await queries.release(viewer, ref, entity));
  });

  router.get('/v1/releases', async (request, response) => {
    const viewer = await access.viewerOf(request);
    response.json(await queries.releases(viewer, parseInput(filterParams, request.query)));
  });

  router.get('/v1/causes', async (request, response) => {
    const viewer = await access.viewerOf(request);
    response.json(await queries.causes(viewer, parseInput(filterParams, request.query)));
  });

  router.get('/v1/graph', async (request, response) => {
    const viewer = await access.viewerOf(request);
    response.json(await queries.graph(viewer, parseInput(graphParams, request.query)));
  });

  router.get('/v1/resources', async (request, response) => {
    const viewer = await access.viewerOf(request);
    const { ref, entity } = parseInput(releaseParams, request.query);
    response.json(await queries.resources(viewer, ref, entity));
  });

  router.get('/v1/logs', async (request, response) => {
    const viewer = await access.viewerOf(request);
    const { ref, lines, ...log } = parseInput(logParams, request.query);
    const answer = await queries.logs(viewer, ref, log, lines);
    response.set('Cache-Control', 'no-store').json(answer);
  });

  router.get('/v1/clusters', async (request, response) => {
    response.json(await queries.clusters(await access.viewerOf(request)));
  });

  return router;
}
