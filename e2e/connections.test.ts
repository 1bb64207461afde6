import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import path from 'node:path';
import type { Duplex } from 'node:stream';
import {
  applyRelease,
  type Cluster,
  eventually,
  gitops,
  installFluxCrds,
  startCluster,
} from './harness';

// Only the proxy knows where this is, so no request gets there without it.
const HOST = 'behind-proxy.test';
const RBAC = path.resolve(__dirname, '../deploy/rbac');

let cluster: Cluster;
let token: string;
let proxyAt: string;
const asked: string[] = [];

const proxy = http
  .createServer((request, response) => {
    asked.push(request.url!);
    response.writeHead(401).end(JSON.stringify({ error: { message: 'behind the proxy' } }));
  })
  .on('connect', (request, socket) => {
    asked.push(request.url!);
    socket.on('error', () => socket.destroy());
    if (request.headers['proxy-authorization'] !== `Basic ${btoa('me:hunter2')}`) {
      socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
      return;
    }
    tunnel(socket, 'HTTP/1.1 200 OK\r\n\r\n');
  });

function tunnel(socket: Duplex, greeting: string | Buffer) {
  const server = net.connect(Number(new URL(cluster.server).port), '127.0.0.1', () => {
    socket.write(greeting);
    socket.pipe(server).pipe(socket);
  });
  server.on('error', () => socket.destroy());
}

function kubeconfigWith(keys: { cluster?: object; user?: object }) {
  const file = cluster.kubeconfigFor({ token });
  const config = JSON.parse(fs.readFileSync(file, 'utf8'));
  Object.assign(config.clusters[0].cluster, keys.cluster);
  Object.assign(config.users[0].user, keys.user);
  fs.writeFileSync(file, JSON.stringify(config));
  return file;
}

const behindProxy = (more = {}) =>
  kubeconfigWith({
    cluster: { server: `https://${HOST}`, 'tls-server-name': 'kubernetes', ...more },
  });

const run = (args: string[], env: Record<string, string>) =>
  gitops(args, { env: { NO_PROXY: '', no_proxy: '', ...env } });

const FOUND = { code: 0, stdout: expect.stringContaining('Kustomization/shop/web') };

beforeAll(async () => {
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  proxyAt = `127.0.0.1:${(proxy.address() as net.AddressInfo).port}`;
  cluster = await startCluster();
  await installFluxCrds(cluster);
  await applyRelease(cluster, 'shop', 'web');
  ({ token } = await cluster.serviceAccount('shop', 'admin'));
  const binding = ['--clusterrole=cluster-admin', '--serviceaccount=shop:admin', '--group=admins'];
  await cluster.kubectl(['create', 'clusterrolebinding', 'admins', ...binding]);
});

afterAll(() => proxy.close());

describe('a proxy', () => {
  it('is taken from HTTPS_PROXY', async () => {
    const env = { KUBECONFIG: behindProxy(), HTTPS_PROXY: `me:hunter2@${proxyAt}` };
    expect(await run(['explain', '--json'], env)).toMatchObject(FOUND);
    expect(asked).toContain(`${HOST}:443`);
  });

  it('is taken from proxy-url, whatever the environment says', async () => {
    const KUBECONFIG = behindProxy({ 'proxy-url': `http://me:hunter2@${proxyAt}` });
    const env = { KUBECONFIG, HTTPS_PROXY: proxyAt, NO_PROXY: '*' };
    expect(
      await run(['explain', '--json', '--as', 'system:serviceaccount:shop:admin'], env),
    ).toMatchObject(FOUND);
  });

  it('may be a SOCKS5 proxy, which is given the name to look up', async () => {
    const requests: string[] = [];
    const socks = net.createServer(async socket => {
      socket.on('error', () => socket.destroy());
      const next = () => new Promise<Buffer>(resolve => socket.once('data', resolve));
      await next();
      socket.write(Buffer.from([5, 0]));
      requests.push(String(await next()));
      tunnel(socket, Buffer.from([5, 0, 0, 1, 127, 0, 0, 1, 0, 0]));
    });
    await once(socks.listen(0, '127.0.0.1'), 'listening');
    const https_proxy = `socks5://127.0.0.1:${(socks.address() as net.AddressInfo).port}`;
    const env = { KUBECONFIG: behindProxy(), HTTPS_PROXY: '', https_proxy };
    const result = await run(['explain', '--json'], env).finally(() => socks.close());
    expect(result).toMatchObject(FOUND);
    expect(requests[0]).toContain(HOST);
  });

  it('is named when it refuses, without its password', async () => {
    const env = { KUBECONFIG: behindProxy(), HTTPS_PROXY: `http://me:outdated@${proxyAt}` };
    const { code, stderr } = await run(['explain'], env);
    expect(code).toBe(2);
    expect(stderr).toMatch(new RegExp(`through the proxy ${proxyAt}: .*407`));
    expect(stderr).not.toContain('outdated');
  });

  it('leads to the portal too', async () => {
    const args = [
      'wait',
      'component:default/web',
      '--portal',
      `http://${HOST}`,
      '--current',
      '--timeout',
      '20s',
    ];
    const { stderr } = await run(args, { HTTP_PROXY: proxyAt, GITOPS_TOKEN: 'any' });
    expect(stderr).toContain('behind the proxy');
    expect(asked.at(-1)).toContain(`http://${HOST}/api/gitops/v1/`);
  });
});

describe('a kubeconfig', () => {
  it('impersonates groups', async () => {
    const KUBECONFIG = kubeconfigWith({ user: { as: 'dana', 'as-groups': ['other', 'admins'] } });
    expect(await run(['explain', '--json'], { KUBECONFIG })).toMatchObject(FOUND);
  });

  it("shows a credential plugin's prompt, once", async () => {
    const answer = JSON.stringify({ status: { token } });
    const exec = { command: 'sh', args: ['-c', `echo enter code ABCD >&2; echo '${answer}'`] };
    const KUBECONFIG = kubeconfigWith({ user: { token: undefined, exec } });
    const result = await run(['explain', '--json'], { KUBECONFIG });
    expect(result).toMatchObject({ ...FOUND, stderr: 'enter code ABCD\n' });
  });
});

describe("doctor, with the gate's account", () => {
  it('passes in the namespace of its Role, and fails in another', async () => {
    await cluster.kubectl(['apply', '-n', 'shop', '-f', path.join(RBAC, 'gate.yaml')]);
    const gate = await cluster.serviceAccount('shop', 'gitops-gate');
    const KUBECONFIG = cluster.kubeconfigFor({ token: gate.token, namespace: 'shop' });
    const ready = { code: 0, stdout: expect.stringContaining('ready in shop only') };
    await eventually(async () =>
      expect(await run(['doctor'], { KUBECONFIG })).toMatchObject(ready),
    );
    expect(await run(['doctor', '-n', 'shop'], { KUBECONFIG })).toMatchObject(ready);
    expect((await run(['doctor', '-n', 'shop,default'], { KUBECONFIG })).code).toBe(1);
  });
});
