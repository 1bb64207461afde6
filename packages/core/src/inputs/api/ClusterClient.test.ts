import { FakeApiServer, pod, refuse, reply } from '../__testUtils__/FakeApiServer';
import { ClusterClient } from './ClusterClient';
import { clusterNameOf, createConnection } from './connection';

const WEB = { group: '', kind: 'Pod', namespace: 'shop', name: 'web' };

let server: FakeApiServer;
let client: ClusterClient;
beforeEach(async () => {
  server = await new FakeApiServer().start();
  client = new ClusterClient(createConnection({ server: server.url }));
});
afterEach(() => server.stop());

const patches = () => server.requests.filter(({ method }) => method === 'PATCH');

describe('ClusterClient', () => {
  it('gets an object, or nothing where it or its kind is absent', async () => {
    server.put(pod('web'));
    expect(await client.get(WEB)).toMatchObject({ status: { phase: 'Running' } });
    expect(await client.get({ ...WEB, name: 'other' })).toBeUndefined();
    expect(await client.get({ ...WEB, group: 'example.com' })).toBeUndefined();
  });

  it('patches under its own field manager', async () => {
    server.put(pod('web'));
    await client.mergePatch(WEB, { spec: { suspend: true } });
    const [{ path, query, headers, body }] = patches();
    expect(`${path}?${query}`).toBe('/api/v1/namespaces/shop/pods/web?fieldManager=gitops-health');
    expect(headers['content-type']).toBe('application/merge-patch+json');
    expect(JSON.parse(body)).toEqual({ spec: { suspend: true } });
  });

  it('does not repeat a patch whose answer was lost', async () => {
    server.intercept = ({ method }, response) => method === 'PATCH' && Boolean(response.destroy());
    await expect(client.mergePatch(WEB, {})).rejects.toMatchObject({ status: undefined });
    expect(patches()).toHaveLength(1);
  });

  it("gives a refusal's status, with its message masked", async () => {
    server.intercept = ({ method }, response) =>
      method === 'PATCH' &&
      refuse(response, 409, 'conflict at https://bot:hunter2@git.example.com');
    await expect(client.mergePatch(WEB, {})).rejects.toMatchObject({
      status: 409,
      message: 'conflict at https://***@git.example.com',
    });
  });

  it.each(['..', '', 'web/exec', 'a%2Fb'])('refuses the name "%s"', async name => {
    await expect(client.mergePatch({ ...WEB, name }, {})).rejects.toThrow('not a Kubernetes name');
    expect(patches()).toEqual([]);
  });

  it('follows no redirect', async () => {
    server.intercept = (_, response) =>
      reply(response, 302, '', { Location: `${server.url}/login` });
    await expect(client.get(WEB)).rejects.toMatchObject({ status: 302 });
    expect(server.requests).toHaveLength(1);
  });

  it('stops waiting when told to', async () => {
    const caller = new AbortController();
    server.intercept = () => {
      caller.abort();
      return true;
    };
    await expect(client.get(WEB, { signal: caller.signal })).rejects.toThrow('cancelled');
  });
});

describe('a connection', () => {
  it('keeps the path of its server, and drops credentials from it', () => {
    const { server: url } = createConnection({ server: 'https://me:pw@example.com/k8s/c-1/' });
    expect(url).toBe('https://example.com/k8s/c-1');
    expect(() => createConnection({ server: 'example.com:6443' })).toThrow('must be a URL');
  });

  it.each([
    ['prod', 'prod'],
    ['arn:aws:eks:eu-west-1:123456789012:cluster/prod', 'prod'],
    ['shop/api-example-com:6443/kube:admin', 'shop-api-example-com-6443-kube-admin'],
  ])('names the context %s as %s', (context, name) => {
    expect(clusterNameOf(context)).toBe(name);
  });
});
