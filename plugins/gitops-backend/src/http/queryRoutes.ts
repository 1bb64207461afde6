import type { GitOpsServices } from '../context';
import type { ApiRouter } from './createApiRouter';
import { toEntityRef, withEntityRefs } from './refs';

/** The routes that read the fleet. */
export function addQueryRoutes(
  router: ApiRouter,
  { access, queries }: Pick<GitOpsServices, 'access' | 'queries'>,
): void {
  router.get('/v1/entities/:kind/:namespace/:name', async (request, response) => {
    const viewer = await access.viewerOf(request);
    const { kind, namespace, name } = request.params;
    const entity = toEntityRef(`${kind}:${namespace}/${name}`);
    response.json(await queries.entity(viewer, entity, request.query));
  });

  router.get('/v1/release', async (request, response) => {
    const viewer = await access.viewerOf(request);
    const { ref, entity } = withEntityRefs(request.query);
    response.json(await queries.release(viewer, ref, entity, request.query));
  });

  router.get('/v1/releases', async (request, response) => {
    const viewer = await access.viewerOf(request);
    response.json(await queries.releases(viewer, withEntityRefs(request.query)));
  });

  router.get('/v1/causes', async (request, response) => {
    const viewer = await access.viewerOf(request);
    response.json(await queries.causes(viewer, withEntityRefs(request.query)));
  });

  router.get('/v1/where', async (request, response) => {
    const viewer = await access.viewerOf(request);
    response.json(await queries.where(viewer, withEntityRefs(request.query)));
  });

  router.get('/v1/graph', async (request, response) => {
    const viewer = await access.viewerOf(request);
    response.json(await queries.graph(viewer, withEntityRefs(request.query)));
  });

  router.get('/v1/resources', async (request, response) => {
    const viewer = await access.viewerOf(request);
    const { ref, entity } = withEntityRefs(request.query);
    response.json(await queries.resources(viewer, ref, entity));
  });

  router.get('/v1/logs', async (request, response) => {
    const viewer = await access.viewerOf(request);
    const { ref, pod, container, previous = false, lines } = request.query;
    const answer = await queries.logs(viewer, ref, { pod, container, previous }, lines);
    response.set('Cache-Control', 'no-store').json(answer);
  });

  router.get('/v1/reasons', async (request, response) => {
    await access.viewerOf(request);
    response.json(queries.reasons());
  });

  router.get('/v1/clusters', async (request, response) => {
    response.json(await queries.clusters(await access.viewerOf(request)));
  });
}
