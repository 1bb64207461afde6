import fs from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import https from 'node:https';
import type { Socket } from 'node:net';
import path from 'node:path';
import { pipeline } from 'node:stream';
import { type Cluster, freePort, onStop } from '../harness';

/** Gives true if it has answered the request, or chosen never to. */
export type Fault = (url: URL, response: ServerResponse) => boolean;

/** Stands between the portal and a real API server, on loopback, and fails as a network does. */
export class FaultyProxy {
  fault?: Fault;
  /** The paths whose watch the API server has ended with 410. */
  readonly expired = new Set<string>();
  private readonly sockets = new Set<Socket>();
  private readonly silenced = new WeakSet<Socket>();
  private readonly server: https.Server;
  private readonly ca: Buffer;
  private silent = false;

  static async start(cluster: Cluster): Promise<FaultyProxy> {
    const proxy = new FaultyProxy(cluster, await freePort());
    onStop(() => proxy.close());
    await proxy.listen();
    return proxy;
  }

  private constructor(
    private readonly cluster: Cluster,
    private readonly port: number,
  ) {
    this.ca = fs.readFileSync(cluster.caFile);
    const key = fs.readFileSync(path.join(cluster.folder, 'apiserver.key'));
    this.server = https.createServer({ cert: this.ca, key, keepAliveTimeout: 0 }, (...args) =>
      this.serve(...args),
    );
    this.server.on('secureConnection', socket => {
      this.sockets.add(socket.on('close', () => this.sockets.delete(socket)));
      if (this.silent) this.silenced.add(socket);
    });
  }

  get url(): string {
    return `https://127.0.0.1:${this.port}`;
  }

  listen(): Promise<void> {
    return new Promise(resolve => this.server.listen(this.port, '127.0.0.1', resolve));
  }

  /** Refuses connections from now on. */
  close(): void {
    this.server.close();
    this.dropConnections();
  }

  dropConnections(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  /** Connections stay open and carry nothing more. Gives a way to let new ones through again. */
  silence(): () => void {
    this.silent = true;
    for (const socket of this.sockets) this.silenced.add(socket);
    return () => {
      this.silent = false;
    };
  }

  private serve(request: IncomingMessage, response: ServerResponse): void {
    const url = new URL(request.url!, this.cluster.server);
    const isSilenced = (): boolean => this.silenced.has(request.socket);
    if (isSilenced() || this.fault?.(url, response)) return;

    const { method, headers } = request;
    const upstream = https.request(url, { method, headers, ca: this.ca, agent: false }, answer => {
      const passed = Object.entries(answer.headers).filter(([name]) => name !== 'connection');
      response.writeHead(answer.statusCode!, Object.fromEntries(passed)).flushHeaders();
      answer.on('data', chunk => {
        if (chunk.includes('"code":410')) this.expired.add(url.pathname);
        if (!isSilenced()) response.write(chunk);
      });
      answer.on('end', () => isSilenced() || response.end());
      answer.on('error', () => isSilenced() || response.destroy());
    });
    upstream.on('error', () => isSilenced() || response.destroy());
    response.on('close', () => upstream.destroy());
    pipeline(request, upstream, () => undefined);
  }
}
