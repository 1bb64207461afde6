import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import os from 'node:os';
import path from 'node:path';

// eslint-disable-next-line @backstage/no-relative-monorepo-imports -- the demo's server, which is no package
const { serveRepositories } = require('../../../../scripts/lib/git-server.cjs');

export const TOKEN = 'token-of-the-git-host';

export type GitHost = Awaited<ReturnType<typeof startGitHost>>;

/** A real Git server on loopback that asks for a token. */
export async function startGitHost() {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'gitops-host-'));
  const requests: string[] = [];
  const hooks = {
    intercept: (_request: IncomingMessage, _response: ServerResponse): unknown => false,
  };
  const server = await serveRepositories(root, {
    intercept(request: IncomingMessage, response: ServerResponse) {
      requests.push(request.url!);
      if (request.headers.authorization === `Basic ${btoa(`oauth2:${TOKEN}`)}`)
        return hooks.intercept(request, response);
      return response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    },
  });
  const baseUrl = `http://${server.host}`;
  return Object.assign(hooks, {
    requests,
    integrations: { gitea: [{ host: server.host as string, baseUrl, password: TOKEN }] },
    url: (name: string) => `${baseUrl}/${name}.git`,
    fetches: () => requests.filter(url => url.includes('/info/refs')).length,
    commit(name: string, files: Record<string, string>, message = 'Change a file') {
      const cwd = path.join(root, `${name}.git`);
      const env = { PATH: process.env.PATH };
      const git = (...args: string[]) => execFileSync('git', args, { cwd, env }).toString().trim();
      for (const [file, text] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(path.join(cwd, file)), { recursive: true });
        fs.writeFileSync(path.join(cwd, file), text);
      }
      git('-c', 'init.defaultBranch=main', 'init', '--quiet');
      git('add', '--all');
      git(
        '-c',
        'user.name=Release bot',
        '-c',
        'user.email=bot@example.com',
        'commit',
        '-m',
        message,
      );
      return git('rev-parse', 'HEAD');
    },
    stop() {
      server.close();
      fs.rmSync(root, { recursive: true, force: true });
    },
  });
}
