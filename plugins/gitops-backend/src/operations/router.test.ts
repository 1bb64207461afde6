import http from 'node:http';
import { once } from 'node:events';
import { mockCredentials, mockErrorHandler, mockServices } from '@backstage/backend-test-utils';
import { NotAllowedError } from '@backstage/errors';
import { ClusterClient, ClusterError } from '@gitops-health/core';
import express from 'express';
import request from 'supertest';
import { remoteFleet } from '../__testUtils__/remoteFleet';
import { createApiRouter } from '../http/createApiRouter';
import { addOperationRoutes } from './router';

const onStarted = jest.fn();
const REF = 'prod:Kustomization/flux/shop';

const { fleet } = remoteFleet();
// The watch gets no answer. Reads and patches of single objects are mocked.
const apiServer = http.createServer();

beforeAll(async () => {
  await once(apiServer.listen(0, '127.0.0.1'), 'listening');
  const server = `http://127.0.0.1:${(apiServer.address() as any).port}`;
  await fleet.addCluster({ name: 'prod', aliases: [], source: { type: 'server', server } });
});

afterEach(() => jest.restoreAllMocks());

afterAll(async () => {
  await fleet.stop();
  apiServer.close().closeAllConnections();
});

function setUp() {
  const event = { success: jest.fn(), fail: jest.fn() };
  const auditor = { createEvent: jest.fn(async () => event) };
  const viewer = { credentials: mockCredentials.user(), requireOperate: jest.fn() };
  const writer = {
    get: jest
      .spyOn(ClusterClient.prototype, 'get')
      .mockResolvedValue({ metadata: { uid: 'shop', resourceVersion: '7' } }),
    mergePatch: jest.spyOn(ClusterClient.prototype, 'mergePatch').mockResolvedValue({}),
  };
  const router = createApiRouter(['flux']);
  addOperationRoutes(
    router,
    {
      auditor,
      auth: mockServices.auth(),
      access: { viewerOf: async () => viewer },
      fleet,
      releases: { get: (ref: string) => ref.endsWith('/shop') },
      clusters: { isWritable: (name: string) => name === 'prod' },
    } as any,
    onStarted,
  );
  const app = express().use(router, mockErrorHandler());
  const plan = (ref = REF) => request(app).get('/v1/actions/suspend').query({ ref });
  const post = (body: object, action = 'suspend') =>
    request(app).post(`/v1/actions/${action}`).send(body);
  const suspend = async () => post({ ref: REF, token: (await plan()).body.token });
  return { auditor, event, viewer, writer, plan, post, suspend };
}

it('writes, and records who did what', async () => {
  const { auditor, event, writer, suspend } = setUp();
  expect(await suspend()).toMatchObject({ status: 200, body: { outcome: 'started' } });
  expect(onStarted.mock.calls).toEqual([
    [expect.any(String), 'suspend', expect.stringMatching(/^user:/), expect.any(Number)],
  ]);
  expect(writer.mergePatch).toHaveBeenCalledWith(expect.objectContaining({ name: 'shop' }), {
    metadata: { resourceVersion: '7' },
    spec: { suspend: true },
  });
  expect(auditor.createEvent.mock.calls).toMatchObject([
    [
      {
        eventId: 'release-operate',
        request: expect.anything(),
        meta: { actionType: 'suspend', release: REF },
      },
    ],
  ]);
  expect(event.success).toHaveBeenCalledWith({ meta: { outcome: 'started' } });
});

it('does not even read the cluster for a caller who may not operate, and records the try', async () => {
  const { event, viewer, writer, plan, post } = setUp();
  viewer.requireOperate.mockRejectedValue(new NotAllowedError('No.'));
  expect([(await plan()).status, (await post({ ref: REF, token: 'x' })).status]).toEqual([
    403, 403,
  ]);
  expect(writer.get).not.toHaveBeenCalled();
  expect(event.fail).toHaveBeenCalledTimes(1);
});

it.each([
  [403, { status: 409, body: { message: expect.stringContaining('role for writes') } }],
  [401, { status: 409, body: { outcome: 'refused' } }],
  [undefined, { status: 503 }],
])("does not pass the cluster's answer %s off as the portal's own", async (status, expected) => {
  const { event, writer, suspend } = setUp();
  writer.mergePatch.mockRejectedValue(new ClusterError('No.', status));
  expect(await suspend()).toMatchObject(expected);
  expect(writer.mergePatch).toHaveBeenCalledTimes(1);
  expect(event.fail).toHaveBeenCalledTimes(1);
});

it('refuses a release in a dump, and does not find one that is not there', async () => {
  const { plan } = setUp();
  expect((await plan('demo:Kustomization/flux/shop')).body.refusal).toMatch(/loaded from a dump/);
  expect((await plan('prod:Kustomization/flux/gone')).status).toBe(404);
});

it.each([
  [
    { ref: REF, token: 'x' },
    'delete',
    /action must be equal to one of the allowed values: reconcile/,
  ],
  [{ ref: REF }, 'suspend', /required property 'token'/],
  [
    { ref: 'Kustomization/flux/shop', token: 'x' },
    'suspend',
    /ref must match format "cluster:Kind/,
  ],
  [[], 'suspend', /body must be object/],
])('names what is wrong with %j for %s', async (body, action, message) => {
  const { status, body: answer } = await setUp().post(body, action);
  expect([status, answer.error.message]).toEqual([400, expect.stringMatching(message)]);
});
