import { createHash, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { freePort, tempFolder } from './lifetime';
import { bundlePortal } from './portalBundle';
import { type CatalogEntity, organisation, pathOf } from './portalEntities';
import { startPostgres } from './postgres';
import { type Daemon, exec, startDaemon } from './processes';

export { type CatalogEntity, component, system } from './portalEntities';

type Json = Record<string, any>;

export interface PortalOptions {
  /** The `gitopsHealth` key. */
  gitopsHealth?: Json;
  /** More config, laid over the rest. */
  config?: Json;
  entities?: CatalogEntity[];
  /** Each user's groups. `admin` and `guest` may do all, and the group `on-call` has the unclaimed. */
  users?: Record<string, string[]>;
  /** The subjects of static service tokens. */
  services?: string[];
  /** `app` serves packages/app/dist, with guest sign-in. */
  plugins?: ('app' | 'kubernetes' | 'mcp' | 'notifications' | 'signals')[];
  /** Files whose default export is one more backend feature. */
  features?: string[];
  /** The `backend.database` key. By default SQLite, in files that outlive a restart. */
  database?: Json;
  env?: NodeJS.ProcessEnv;
  nodeArgs?: string[];
  /** Makes it the `api` backend of this many watchers, on PostgreSQL. See jest.config.cjs for the default. */
  watchers?: number;
  /** The address of the portal whose other plugins it uses, in place of its own. */
  uses?: string;
}

/** A user's name, `service:` and a subject, or `anonymous`. */
export type Caller = string;

export interface Answer {
  status: number;
  body: any;
}

const USERS = { admin: [], alice: ['team-a'], bob: ['team-b'], olga: ['on-call'], mallory: [] };
const BASE_PLUGINS = ['auth', 'catalog', 'permission'];
const ROOT = path.resolve(__dirname, '../..');
const STAMP = 'e2e/stamp';
const MAX_LOOKED_UP = 200;

/** Starts the real backend on a free port, and waits until its catalog holds the entities. */
export async function startPortal(options: PortalOptions = {}): Promise<Portal> {
  const { watchers = options.database ? 0 : Number(process.env.E2E_WATCHERS ?? 0) } = options;
  const database =
    options.database ??
    (watchers > 0 ? { client: 'pg', connection: (await startPostgres()).connection } : undefined);
  const portal = new Portal(await freePort(), { ...options, database, watchers });
  await portal.start();
  for (let count = 0; count < watchers; count++) await portal.addWatcher();
  if (watchers > 0) await portal.waitForWatchers();
  return portal;
}

export class Portal {
  readonly url: string;
  readonly folder = tempFolder('portal');
  readonly watchers: Portal[] = [];
  private readonly users: Record<string, string[]>;
  private readonly serviceTokens = new Map<string, string>();
  private readonly userTokens = new Map<string, string>();
  private entities: CatalogEntity[] = [];
  private daemon!: Daemon;

  constructor(
    private readonly port: number,
    private options: PortalOptions,
  ) {
    this.url = `http://127.0.0.1:${port}`;
    this.users = { ...USERS, ...options.users };
    for (const subject of ['harness', ...(options.services ?? ['ci'])]) {
      this.serviceTokens.set(subject, randomBytes(24).toString('hex'));
    }
    this.writeEntities(options.entities ?? []);
  }

  get pid(): number {
    return this.daemon.pid;
  }

  log(): string {
    return this.daemon.log();
  }

  /** Starts it again after `kill` or `stop`, on the same port and database. */
  async start(changes: Pick<PortalOptions, 'gitopsHealth' | 'config' | 'env'> = {}): Promise<void> {
    this.options = { ...this.options, ...changes };
    const { plugins = [], features = [], config = {}, env, nodeArgs = [], uses } = this.options;
    await bundlePortal(
      this.file('portal.cjs'),
      uses ? plugins : [...BASE_PLUGINS, ...plugins],
      features,
    );
    // With no dependencies here, Backstage spends no seconds compiling config schemas.
    fs.writeFileSync(this.file('package.json'), '{"name":"portal","version":"0.0.0"}');
    fs.writeFileSync(this.file('base.yaml'), JSON.stringify(this.config()));
    fs.writeFileSync(this.file('more.yaml'), JSON.stringify(config));
    const configs = ['base.yaml', 'more.yaml'].flatMap(name => ['--config', this.file(name)]);
    this.daemon = startDaemon('portal', process.execPath, [...nodeArgs, 'portal.cjs', ...configs], {
      folder: this.folder,
      cwd: this.folder,
      env: {
        NODE_ENV: 'production',
        NODE_OPTIONS: '',
        NODE_COMPILE_CACHE: path.join(ROOT, '.cache', 'compile'),
        ...env,
      },
    });
    await this.daemon.waitUntil(() => this.answers('/.backstage/health/v1/readiness'));
    if (!uses && !fs.existsSync(this.file('catalog-down'))) await this.waitForEntities();
  }

  /** Starts a backend that has only our plugin, and the one that locates clusters. */
  async addWatcher(): Promise<Portal> {
    const { gitopsHealth, plugins } = this.options;
    const watcher = new Portal(await freePort(), {
      ...this.options,
      watchers: 0,
      uses: this.url,
      plugins: plugins?.filter(name => name === 'kubernetes'),
      gitopsHealth: { ...gitopsHealth, role: 'watcher' },
    });
    this.watchers.push(watcher);
    await watcher.start();
    return watcher;
  }

  /** Until every cluster has been read, or is known not to answer. */
  waitForWatchers(): Promise<void> {
    return this.daemon.waitUntil(async () => {
      const { body } = await this.request('/v1/clusters', { as: 'service:harness' });
      return body.clusters?.every(({ synced }: Json) => synced);
    });
  }

  /** As a crash would end it. */
  kill(): Promise<void> {
    return this.daemon.stop();
  }

  /** With SIGTERM, so that its shutdown hooks run. */
  async stop(): Promise<void> {
    process.kill(this.pid, 'SIGTERM');
    // The wait ends by failing, when the program has exited.
    await this.daemon.waitUntil(() => false).catch(() => undefined);
    await this.daemon.stop();
  }

  /** With its watchers. */
  async restart(changes?: Parameters<Portal['start']>[0]): Promise<void> {
    await Promise.all([this, ...this.watchers].map(each => each.kill()));
    await this.start(changes);
    for (const watcher of this.watchers) await watcher.start();
  }

  async setEntities(entities: CatalogEntity[]): Promise<void> {
    this.writeEntities(entities);
    await this.waitForEntities();
  }

  /** While it is down, every request to the catalog gets a 503. */
  setCatalogDown(isDown: boolean): void {
    if (isDown) fs.writeFileSync(this.file('catalog-down'), '');
    else fs.rmSync(this.file('catalog-down'), { force: true });
  }

  async token(caller: Caller = 'admin'): Promise<string> {
    const known = this.serviceTokens.get(caller.replace(/^service:/, ''));
    if (caller.startsWith('service:') && known) return known;
    if (!this.users[caller]) throw new Error(`The portal has no caller "${caller}".`);
    if (!this.userTokens.has(caller)) {
      const refs = [`user:default/${caller}`, ...this.users[caller].map(g => `group:default/${g}`)];
      const { body } = await this.request(`/api/auth/test/refresh?refs=${refs}`, {
        as: 'anonymous',
      });
      this.userTokens.set(caller, body.backstageIdentity.token);
    }
    return this.userTokens.get(caller)!;
  }

  /** All that the plugin has in its database. */
  async storedText(): Promise<string> {
    const { host, port, user } = this.options.database?.connection ?? {};
    if (!host) return fs.readFileSync(this.file('db/gitops.sqlite'), 'latin1');
    const args = [
      `--host=${host}`,
      `--port=${port}`,
      `--username=${user}`,
      'backstage_plugin_gitops',
    ];
    return exec('pg_dump', args, { env: { PGOPTIONS: '-c bytea_output=escape' } });
  }

  /** A route that starts with `/v1` is the plugin's. With a body it is a POST. */
  async request(route: string, options: { as?: Caller; body?: unknown } = {}): Promise<Answer> {
    const { as = 'admin', body } = options;
    const response = await fetch(this.url + route.replace(/^\/v1\//, '/api/gitops/v1/'), {
      method: body === undefined ? 'GET' : 'POST',
      headers: {
        ...(as !== 'anonymous' && { authorization: `Bearer ${await this.token(as)}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
      },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, body: isJson ? JSON.parse(text) : text };
  }

  /** The body of an answer. Throws unless it is a 200. */
  async get(route: string, as?: Caller): Promise<any> {
    const { status, body } = await this.request(route, { as });
    if (status !== 200) throw new Error(`GET ${route} gave ${status}: ${JSON.stringify(body)}`);
    return body;
  }

  /** The entity route's answer for a Component. */
  entity(name: string, as?: Caller): Promise<any> {
    return this.get(`/v1/entities/component/default/${name}`, as);
  }

  private file(name: string): string {
    return path.join(this.folder, name);
  }

  private config(): Json {
    const { database, gitopsHealth, plugins, watchers, uses } = this.options;
    const externalAccess = [...this.serviceTokens].map(([subject, token]) => ({
      type: 'static',
      options: { subject, token },
    }));
    return {
      app: { title: 'GitOps Health', baseUrl: this.url, disableStaticFallbackCache: true },
      backend: {
        baseUrl: this.url,
        listen: { host: '127.0.0.1', port: this.port },
        database: database ?? {
          client: 'better-sqlite3',
          connection: { directory: this.file('db') },
        },
        auth: { externalAccess },
        actions: { pluginSources: ['gitops'] },
        logger: { overrides: [{ matchers: { service: 'rootHttpRouter' }, level: 'warn' }] },
      },
      auth: {
        providers: {
          test: {},
          guest: { userEntityRef: 'user:default/guest', dangerouslyAllowOutsideDevelopment: true },
        },
      },
      permission: { enabled: true },
      catalog: { processingInterval: { hours: 24 } },
      ...(plugins?.includes('kubernetes') && {
        kubernetes: { serviceLocatorMethod: { type: 'multiTenant' }, clusterLocatorMethods: [] },
      }),
      ...(uses && {
        discovery: { endpoints: [{ target: `${uses}/api/{{pluginId}}`, plugins: BASE_PLUGINS }] },
      }),
      gitopsHealth: {
        catalog: { refreshInterval: '2s' },
        ...(watchers && { role: 'api' }),
        ...gitopsHealth,
      },
    };
  }

  private writeEntities(given: CatalogEntity[]): void {
    const byPath = new Map([...organisation(this.users), ...given].map(e => [pathOf(e), e]));
    const stamp = createHash('sha256')
      .update(JSON.stringify([...byPath]))
      .digest('hex');
    const added = {
      [STAMP]: stamp,
      'backstage.io/managed-by-location': 'test:entities',
      'backstage.io/managed-by-origin-location': 'test:entities',
    };
    this.entities = [...byPath.values()].map(({ metadata, ...entity }) => ({
      ...entity,
      metadata: { ...metadata, annotations: { ...metadata.annotations, ...added } },
    }));
    fs.writeFileSync(this.file('entities.part'), JSON.stringify(this.entities));
    fs.renameSync(this.file('entities.part'), this.file('entities.json'));
  }

  private async waitForEntities(): Promise<void> {
    const as = 'service:harness';
    const filter = `metadata.annotations.${STAMP}=${this.entities[0].metadata.annotations?.[STAMP]}`;
    const query = `/api/catalog/entities/by-query?limit=0&filter=${encodeURIComponent(filter)}`;
    await this.daemon.waitUntil(
      async () => (await this.request(query, { as })).body.totalItems === this.entities.length,
    );
    if (this.options.gitopsHealth?.role === 'watcher') return;
    // A filter by owner is refused until the claims have been read. A lookup brings one up to date.
    await this.daemon.waitUntil(() => this.answers('/v1/releases?owner=mine&limit=1', as));
    if (this.entities.length > MAX_LOOKED_UP) return;
    for (const entity of this.entities.filter(({ kind }) => !['User', 'Group'].includes(kind))) {
      await this.request(`/v1/entities/${pathOf(entity)}`, { as });
    }
  }

  private answers(route: string, as = 'anonymous'): Promise<boolean> {
    return this.request(route, { as }).then(
      ({ status }) => status === 200,
      () => false,
    );
  }
}
