import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { freePort, tempFolder } from './lifetime';
import { exec, isListening, startDaemon } from './processes';

export interface Gitea {
  baseUrl: string;
  user: string;
  token: string;
  /** A private repository. Gives its clone URL. */
  createRepository(name: string): Promise<string>;
}

const USER = 'acme';
/** Gitea refuses to run as root. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

/** Starts the real Gitea on SQLite. Nothing in it can be read without the token. */
export async function startGitea(): Promise<Gitea> {
  const folder = tempFolder('gitea');
  const port = await freePort();
  const baseUrl = `http://127.0.0.1:${port}`;
  const config = path.join(folder, 'app.ini');
  fs.writeFileSync(
    config,
    `RUN_USER = ${NOBODY ? 'nobody' : os.userInfo().username}
WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${baseUrl}
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[service]
REQUIRE_SIGNIN_VIEW = true
[cron.update_checker]
ENABLED = false
`,
  );
  if (NOBODY) [folder, config].forEach(file => fs.chownSync(file, NOBODY.uid, NOBODY.gid));
  const options = {
    folder,
    cwd: folder,
    env: { HOME: folder, USER: NOBODY ? 'nobody' : process.env.USER },
    ...NOBODY,
  };
  const daemon = startDaemon('gitea', 'gitea', ['web', '--config', config], options);
  await daemon.waitUntil(() => isListening(port));

  const user = [`--username=${USER}`, '--email=acme@example.com', '--random-password'];
  const flags = ['--must-change-password=false', '--access-token', '--access-token-scopes=all'];
  const said = await exec(
    'gitea',
    ['admin', 'user', 'create', '--config', config, ...user, ...flags],
    options,
  );
  const [token] = /\b[0-9a-f]{40}\b/.exec(said)!;
  return {
    baseUrl,
    user: USER,
    token,
    async createRepository(name) {
      const response = await fetch(`${baseUrl}/api/v1/user/repos`, {
        method: 'POST',
        headers: { authorization: `token ${token}`, 'content-type': 'application/json' },
        body: JSON.stringify({ name, private: true, default_branch: 'main' }),
      });
      if (!response.ok) throw new Error(`Gitea made no repository: ${await response.text()}`);
      return `${baseUrl}/${USER}/${name}.git`;
    },
  };
}
