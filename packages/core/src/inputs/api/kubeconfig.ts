import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import type { RequestOptions } from 'node:https';
import { homedir } from 'node:os';
import path from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node';
import yaml from 'js-yaml';
import { fileError, InputError, messageOf } from '../../util/errors';
import { objectsAt, textAt, valueAt } from '../json';
import {
  checkServer,
  connectInCluster,
  CREDENTIALS_TIMEOUT_MS,
  isInCluster,
  type ClusterConnection,
} from './connection';
import { KubeconfigUser, type Login, type UserEntry } from './KubeconfigUser';
import { parseProxy, proxyFromEnvironment } from './proxy';

/** @public */
export interface KubeconfigConnection extends ClusterConnection {
  /** The name of the context in use. */
  readonly context: string;
}

interface Loaded {
  config: KubeConfig;
  user: KubeconfigUser;
}

// A person may have to open a browser and find their second factor.
const LOGIN_TIMEOUT_MS = 5 * 60_000;

/**
 * Describes the cluster of one context. Without a file it looks where kubectl does: in
 * `$KUBECONFIG`, in `~/.kube/config`, and last for the service account of a Pod. With
 * `terminal`, a credential plugin may talk to the user.
 *
 * @public
 */
export async function connectKubeconfig(
  options: { file?: string; context?: string; terminal?: boolean } = {},
): Promise<KubeconfigConnection> {
  const candidates = options.file ? [options.file] : defaultFiles();
  const files = options.file ? candidates : candidates.filter(file => existsSync(file));
  if (files.length === 0) {
    if (isInCluster() && !options.context) return { ...connectInCluster(), context: 'in-cluster' };
    throw new InputError(
      `There is no kubeconfig at ${candidates.join(' or ')}. Name one with --kubeconfig or $KUBECONFIG.`,
    );
  }

  const { terminal = false } = options;
  const login = { terminal, timeoutMs: terminal ? LOGIN_TIMEOUT_MS : CREDENTIALS_TIMEOUT_MS };
  let version = await versionOf(files);
  let loaded = await load(files, login, options.context);
  const context = loaded.config.getCurrentContext();
  const server = checkServer(loaded.config.getCurrentCluster()!.server);
  const { proxyUrl } = loaded.config.getCurrentCluster()!;
  return {
    server,
    context,
    proxy: proxyUrl ? parseProxy(proxyUrl, 'proxy-url') : proxyFromEnvironment(server),
    credentialsTimeoutMs: login.timeoutMs,
    namespace: loaded.config.getContextObject(context)?.namespace,
    async authorize(refused: boolean): Promise<RequestOptions> {
      // Loading again picks up a new token, and makes a credential plugin forget its last one.
      const current = await versionOf(files);
      if (refused || current !== version) {
        const reloaded = await load(files, login, context);
        if (checkServer(reloaded.config.getCurrentCluster()!.server) !== server) {
          throw new InputError(
            `The context "${context}" now points to another server. Restart to use it.`,
          );
        }
        [loaded, version] = [reloaded, current];
      }
      return requestOptions(loaded);
    },
  };
}

function defaultFiles(): string[] {
  const listed = (process.env.KUBECONFIG ?? '').split(path.delimiter).filter(Boolean);
  return listed.length > 0 ? listed : [path.join(homedir(), '.kube', 'config')];
}

async function versionOf(files: string[]): Promise<string> {
  const stats = await Promise.all(files.map(file => stat(file).catch(() => undefined)));
  // A pipe, as from `<(…)`, can be read only once.
  return stats.map(found => (found?.isFIFO() ? '' : `${found?.mtimeMs}:${found?.size}`)).join();
}

async function load(files: string[], login: Login, wantedContext?: string): Promise<Loaded> {
  const texts = await Promise.all(files.map(readKubeconfig));
  // It takes a second to load, and a dump does not need it.
  const library = await import('@kubernetes/client-node');
  const config = new library.KubeConfig();
  const users = new Map<string, UserEntry>();
  // The first entry of a name is the one that is found, as with kubectl.
  for (const [index, file] of files.entries()) {
    const part = new library.KubeConfig();
    const document = parseInto(part, file, texts[index]);
    config.clusters.push(...part.clusters);
    config.users.push(...part.users);
    config.contexts.push(...part.contexts);
    config.currentContext ||= part.currentContext;
    for (const user of objectsAt(document, 'users')) {
      const entry = { keys: valueAt(user, 'user'), folder: path.dirname(file) };
      if (!users.has(textAt(user, 'name'))) users.set(textAt(user, 'name'), entry);
    }
  }
  selectContext(config, wantedContext ?? config.currentContext, files.join(', '));
  // KubeconfigUser runs the plugin in the library's place.
  const { name } = Object.assign(config.getCurrentUser()!, { exec: undefined });
  const entry = users.get(name) ?? { keys: {}, folder: '.' };
  return { config, user: new KubeconfigUser(entry, config.getCurrentCluster()!, login) };
}

function readKubeconfig(file: string): Promise<string> {
  return readFile(file, 'utf8').catch(error => {
    throw fileError(file, error);
  });
}

function parseInto(into: KubeConfig, file: string, text: string): unknown {
  try {
    const document = yaml.load(text) ?? {};
    into.loadFromString(JSON.stringify(document), { onInvalidEntry: 'filter' });
    into.makePathsAbsolute(path.dirname(file));
    return document;
  } catch (error) {
    // The parser's own message quotes the file, credentials included.
    const problem =
      error instanceof yaml.YAMLException
        ? `line ${error.mark.line + 1} is not valid YAML`
        : messageOf(error);
    throw new InputError(`${file} is not a kubeconfig: ${problem}.`);
  }
}

function selectContext(config: KubeConfig, name: string | undefined, where: string): void {
  const names = [...new Set(config.contexts.map(context => context.name))];
  if (names.length === 0) throw new InputError(`${where} has no contexts. Is it a kubeconfig?`);
  const context = name ? config.getContextObject(name) : undefined;
  if (!context) {
    const problem = name ? `has no context "${name}"` : 'has no current context';
    throw new InputError(`${where} ${problem}. Choose one of: ${names.join(', ')}.`);
  }
  config.setCurrentContext(context.name);
  const cluster = config.getCurrentCluster();
  if (!cluster) {
    throw new InputError(`${where} gives no server for the cluster "${context.cluster}".`);
  }
  // The library refuses plain HTTP, as `kubectl proxy` serves it, without this flag.
  if (cluster.server.startsWith('http:')) Object.assign(cluster, { skipTLSVerify: true });
  // And it leaves out the certificate authority where there is no user.
  if (!config.getCurrentUser()) {
    Object.assign(context, { user: context.user ?? 'anonymous' });
    config.users.push({ name: context.user });
  }
}

async function requestOptions({ config, user }: Loaded): Promise<RequestOptions> {
  const options: RequestOptions = {};
  await config.applyToHTTPSOptions(options);
  // The library's agent keeps no connection alive and no renewed certificate.
  delete options.agent;
  return user.addTo(options);
}
