// Services whose log lines blame one backend, such as a database, are shown as one cause.
import type { Cause } from './openapi.generated';
import { parseRef } from './ref';

/** What a cause's log line says of a backend. @public */
export interface BackendError {
  /** Equal for the same error about the same backend. */
  key: string;
  /** Its address. */
  name: string;
  /** The name of the workload that fails. */
  client: string;
}

/** A backend that several causes blame. @public */
export interface SharedBackend {
  name: string;
  causeIds: string[];
  clients: string[];
}

/** The first that fits gives the host and the port. A DNS error also names the DNS server. */
const ADDRESSES = [
  /(?:\blookup |ENOTFOUND |EAI_AGAIN |UnknownHostException: |host name "|in upstream ")([\w.-]+)/,
  /(?:server at "|host=')([\w.-]+)["'][^,]*, port[ =](\d+)/,
  /(?:\btcp[46]? |ECONN[A-Z]+ |ETIMEDOUT |EHOSTUNREACH |\b(?:to|at|reach|for) |[\w*]@|\/\/|: )([a-z][a-z\d.-]*|\d+(?:\.\d+){3}):(\d{2,5})\b/i,
];
const UNREACHABLE =
  /refused|ECONNREFUSED|ETIMEDOUT|EHOSTUNREACH|ENOTFOUND|EAI_AGAIN|timed out|i\/o timeout|no route to host|no such host|UnknownHost|host not found|translate host name/i;
const ABOUT_CONNECTING = /connect|\bdial\b/i;
const THE_POD_ITSELF = /^(?:localhost|127\.|0\.0\.0\.0)/;
const SOURCE_FILE = /\.(?:go|py|rb|js|ts|java|cs|rs|cc?|cpp|php)$/;
const NAMED_CLIENTS = 5;

/** @public */
export function backendError({
  status,
  logLine = '',
  logs,
  workload,
  release,
}: Cause): BackendError | undefined {
  const isUnreachable = UNREACHABLE.test(logLine);
  if (status !== 'failing' || !(isUnreachable || ABOUT_CONNECTING.test(logLine))) return undefined;
  const [, host, port] = ADDRESSES.map(pattern => pattern.exec(logLine)).find(Boolean) ?? [];
  if (!host || THE_POD_ITSELF.test(host) || SOURCE_FILE.test(host)) return undefined;
  const { cluster, namespace } = parseRef(logs[0]?.pod ?? '') ?? {};
  const name = port ? `${host}:${port}` : host;
  // A short name is another Service in each namespace.
  const place = host.includes('.') ? cluster : `${cluster}/${namespace}`;
  // Each language has its own words for a backend that does not answer.
  const error = isUnreachable ? '' : logLine.replace(/\d+/g, '');
  return {
    key: `${place}/${name} ${error}`,
    name,
    client: parseRef(workload ?? release)?.name ?? '',
  };
}

/** Says in a cause that others blame the same backend. @public */
export function withBackend<C extends Cause>(cause: C, backend: SharedBackend | undefined): C {
  if (!backend) return cause;
  const { name, clients } = backend;
  const more = clients.length > NAMED_CLIENTS ? ', …' : '';
  const shared = `${clients.length} workloads (${clients.slice(0, NAMED_CLIENTS).join(', ')}${more}) fail with the same error about ${name}, so check that backend first.`;
  return {
    ...cause,
    shared: { type: 'backend', name },
    advice: `${shared} ${cause.advice ?? ''}`.trim(),
  };
}
