import type { ObjectName, RawObject } from '../../store/record';
import { ClusterError, statusOf } from '../../util/errors';
import { valueAt } from '../json';
import { keepTail, type LogRequest, type LogSource } from '../logs/LogSource';
import type { ClusterConnection } from './connection';
import { Discovery, pathOf } from './Discovery';
import { Transport } from './Transport';

const FIELD_MANAGER = 'gitops-health';
const PODS = { apiVersion: 'v1', plural: 'pods', namespaced: true };
// The server cuts from the front of the tail, so its limit must be far above what is kept.
const MAX_LOG_TRANSFER_BYTES = 8 * 1024 * 1024;

/** A request, in the terms of RBAC. @public */
export interface ResourceAccess {
  verb: string;
  group: string;
  resource: string;
  subresource?: string;
  namespace?: string;
  name?: string;
}

/** Reads and patches single objects of one cluster. Failures are ClusterErrors. @public */
export class ClusterClient implements LogSource {
  private readonly transport: Transport;

  constructor(readonly connection: ClusterConnection) {
    this.transport = new Transport(connection);
  }

  get server(): string {
    return this.connection.server;
  }

  /** Gives undefined if there is no such object, or no such kind. */
  async get(
    object: ObjectName,
    { signal }: { signal?: AbortSignal } = {},
  ): Promise<RawObject | undefined> {
    try {
      const path = await this.pathTo(object, signal);
      return (await this.transport.json({ path, signal })) as RawObject;
    } catch (error) {
      if (statusOf(error) === 404) return undefined;
      throw error;
    }
  }

  /** Gives the object as patched. A patch that may have arrived is never sent again. */
  async mergePatch(
    object: ObjectName,
    patch: object,
    { signal }: { signal?: AbortSignal } = {},
  ): Promise<RawObject> {
    const path = await this.pathTo(object, signal);
    const query = { fieldManager: FIELD_MANAGER };
    const contentType = 'application/merge-patch+json';
    const write = { method: 'PATCH', contentType, body: patch } as const;
    return (await this.transport.json({ path, query, write, signal })) as RawObject;
  }

  /** Asks the cluster whether it would allow a request, without making it. */
  async can(access: ResourceAccess): Promise<boolean> {
    const body = { spec: { resourceAttributes: access } };
    const review = await this.transport.json({
      path: '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews',
      write: { method: 'POST', contentType: 'application/json', body },
    });
    return valueAt(review, 'status', 'allowed') === true;
  }

  /** Gives the log unmasked: read it through a LogReader. */
  async readLog(request: LogRequest, signal: AbortSignal): Promise<string> {
    const { namespace, pod, container, previous, tailLines } = request;
    const body = await this.transport.open({
      path: `${pathOf(PODS, namespace, pod)}/log`,
      query: { container, previous, tailLines, limitBytes: MAX_LOG_TRANSFER_BYTES },
      signal,
    });
    const text = await keepTail(body);
    // The kubelet says this in place of the log, with status 200.
    if (text.startsWith('unable to retrieve container logs for ')) {
      throw new ClusterError('The node no longer has this log.', 404);
    }
    return text;
  }

  private async pathTo(object: ObjectName, signal?: AbortSignal): Promise<string> {
    const resource = await new Discovery(this.transport, signal).resolve(object);
    if (resource) return pathOf(resource, object.namespace, object.name);
    throw new ClusterError(`${this.server} does not serve the kind ${object.kind}.`, 404);
  }
}
