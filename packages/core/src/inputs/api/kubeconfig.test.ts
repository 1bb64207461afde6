import fs from 'node:fs';
import path from 'node:path';
import { FakeApiServer, refuse } from '../__testUtils__/FakeApiServer';
import { folderWith } from '../__testUtils__/helpers';
import { ClusterClient } from './ClusterClient';
import { connectKubeconfig } from './kubeconfig';

jest.setTimeout(60_000);

const WEB = { group: '', kind: 'Pod', namespace: 'shop', name: 'web' };

let server: FakeApiServer;
beforeEach(async () => {
  server = await new FakeApiServer().start();
});
afterEach(async () => {
  jest.restoreAllMocks();
  await server.stop();
});

function config(user: object, name = 'prod') {
  return JSON.stringify({
    'current-context': name,
    clusters: [{ name: 'main', cluster: { server: server.url } }],
    users: [{ name: 'me', user }],
    contexts: [{ name, context: { cluster: 'main', user: 'me', namespace: 'shop' } }],
  });
}

const fileWith = (text: string, others = {}) =>
  path.join(folderWith({ config: text, ...others }), 'config');

async function tokenSentBy(client: ClusterClient) {
  await client.get(WEB);
  return server.requests.at(-1)!.headers.authorization;
}

async function clientOfPlugin(script: string) {
  const file = fileWith(config({ exec: { command: process.execPath, args: ['-e', script] } }));
  return new ClusterClient(await connectKubeconfig({ file }));
}

describe('connectKubeconfig', () => {
  it('picks up a token that is replaced in the file', async () => {
    const file = fileWith(config({ token: 'first' }));
    const connection = await connectKubeconfig({ file });
    expect(connection).toMatchObject({ server: server.url, context: 'prod', namespace: 'shop' });
    const client = new ClusterClient(connection);
    expect(await tokenSentBy(client)).toBe('Bearer first');
    fs.writeFileSync(file, config({ token: 'second' }));
    expect(await tokenSentBy(client)).toBe('Bearer second');
  });

  it('reads a token file again for each request', async () => {
    const file = fileWith(config({ tokenFile: 'token' }), { token: 'first\n' });
    const client = new ClusterClient(await connectKubeconfig({ file }));
    expect(await tokenSentBy(client)).toBe('Bearer first');
    fs.writeFileSync(path.join(file, '../token'), 'second\n');
    expect(await tokenSentBy(client)).toBe('Bearer second');
  });

  it('runs a credential plugin once for many requests, and again after a 401', async () => {
    const runs = path.join(folderWith(), 'runs');
    const script = `const fs = require('fs'); fs.appendFileSync(process.argv[1], 'x');
      console.log(JSON.stringify({ status: { token: fs.readFileSync(process.argv[1], 'utf8') } }));`;
    const file = fileWith(
      config({ exec: { command: process.execPath, args: ['-e', script, runs] } }),
    );
    const client = new ClusterClient(await connectKubeconfig({ file }));
    const tokens = await Promise.all([1, 2, 3].map(() => tokenSentBy(client)));
    expect(tokens).toEqual(['Bearer x', 'Bearer x', 'Bearer x']);

    server.intercept = ({ headers }, response) =>
      headers.authorization === 'Bearer x' && refuse(response, 401, 'Unauthorized');
    expect(await tokenSentBy(client)).toBe('Bearer xx');
  });

  it('keeps the answer of a plugin no longer than it is valid', async () => {
    const status = "{ token: String(process.pid), expirationTimestamp: '2001-01-01T00:00:00Z' }";
    const client = await clientOfPlugin(`console.log(JSON.stringify({ status: ${status} }))`);
    expect(await tokenSentBy(client)).not.toBe(await tokenSentBy(client));
  });

  it('finds a plugin beside the kubeconfig, and tells it what kubectl does', async () => {
    const exec = {
      apiVersion: 'client.authentication.k8s.io/v1',
      command: './login',
      env: [{ name: 'TEAM', value: 'shop' }],
      provideClusterInfo: true,
    };
    const login = `#!/bin/sh
      printf %s "$KUBERNETES_EXEC_INFO" > "$0.info"; echo "{\\"status\\":{\\"token\\":\\"$TEAM\\"}}"`;
    const file = fileWith(config({ exec }), { login });
    fs.chmodSync(path.join(file, '../login'), 0o700);
    expect(await tokenSentBy(new ClusterClient(await connectKubeconfig({ file })))).toBe(
      'Bearer shop',
    );
    expect(JSON.parse(fs.readFileSync(path.join(file, '../login.info'), 'utf8'))).toMatchObject({
      apiVersion: exec.apiVersion,
      spec: { interactive: false, cluster: { server: server.url } },
    });
  });

  it.each([
    ["console.error('sent hunter2'); process.exit(3)", 'ended with exit code 3'],
    ["console.log('hunter2')", 'did not answer in JSON'],
    [`console.log('{"token": "hunter2"}')`, 'returned neither a token nor a certificate'],
  ])('quotes nothing from a plugin that fails: %s', async (script, problem) => {
    const { message } = await (await clientOfPlugin(script)).get(WEB).catch(error => error);
    expect(message).toContain(problem);
    expect(message).not.toContain('hunter2');
  });

  it('says how to install a plugin that is missing', async () => {
    const file = fileWith(config({ exec: { command: './absent', installHint: 'Install it.' } }));
    await expect(new ClusterClient(await connectKubeconfig({ file })).get(WEB)).rejects.toThrow(
      'absent cannot be started (ENOENT). Install it.',
    );
  });

  it('sends every field of an impersonation', async () => {
    const user = {
      as: 'dana',
      'as-uid': '7',
      'as-groups': ['readers', 'on-call'],
      'as-user-extra': { 'example.com/team': ['shop'] },
    };
    await new ClusterClient(await connectKubeconfig({ file: fileWith(config(user)) })).get(WEB);
    expect(server.requests.at(-1)!.headers).toMatchObject({
      'impersonate-user': 'dana',
      'impersonate-uid': '7',
      'impersonate-group': 'readers, on-call',
      'impersonate-extra-example.com%2fteam': 'shop',
    });
  });

  it('merges $KUBECONFIG as kubectl does: the first entry wins, and a file may be absent', async () => {
    const folder = folderWith({ a: config({ token: 'a' }), b: config({ token: 'b' }, 'staging') });
    const KUBECONFIG = ['absent', 'a', 'b']
      .map(name => path.join(folder, name))
      .join(path.delimiter);
    jest.replaceProperty(process, 'env', { KUBECONFIG });
    expect((await connectKubeconfig()).context).toBe('prod');
    const client = new ClusterClient(await connectKubeconfig({ context: 'staging' }));
    expect(await tokenSentBy(client)).toBe('Bearer a');
  });

  it('guesses no server where there is no kubeconfig', async () => {
    const KUBECONFIG = path.join(folderWith(), 'absent');
    jest.replaceProperty(process, 'env', { KUBECONFIG });
    await expect(connectKubeconfig()).rejects.toThrow(`There is no kubeconfig at ${KUBECONFIG}`);
  });

  it('names the contexts that there are', async () => {
    await expect(connectKubeconfig({ file: fileWith(config({})), context: 'prd' })).rejects.toThrow(
      'has no context "prd". Choose one of: prod.',
    );
  });

  it('quotes nothing from a file that is broken', async () => {
    const file = fileWith('users:\n- user:\n    token: hunter2\n  : [');
    await expect(connectKubeconfig({ file })).rejects.toThrow(
      /^\S+ is not a kubeconfig: line \d is not valid YAML\.$/,
    );
  });
});
