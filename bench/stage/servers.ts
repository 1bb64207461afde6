// Two small servers beside the cluster.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import path from 'node:path';
import { type Cluster, freePort, onStop } from '../../e2e/harness';

/** Stands in for every Node's kubelet, from which the history reads a crashed container's log. */
export function startLogServer(cluster: Cluster): Promise<number> {
  const cert = fs.readFileSync(cluster.caFile);
  const key = fs.readFileSync(path.join(cluster.folder, 'apiserver.key'));
  const log = 'level=error msg="cannot reach the database" attempt=3\n'.repeat(30);
  return listen(https.createServer({ cert, key }, (_, response) => response.end(log)));
}

/** Passes lists on with `resourceVersion=0`, so that the API server answers from its watch cache. */
export async function startCacheRelay(cluster: Cluster): Promise<string> {
  const agent = new https.Agent({ keepAlive: true, ca: fs.readFileSync(cluster.caFile) });
  onStop(() => agent.destroy());
  const relay = http.createServer((request, response) => {
    const url = new URL(cluster.server);
    [url.pathname, url.search = ''] = (request.url ?? '').split('?');
    url.searchParams.set('resourceVersion', '0');
    const headers = { authorization: `Bearer ${cluster.token}` };
    https
      .get(url, { agent, headers }, answer =>
        answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
      )
      .on('error', () => response.destroy());
  });
  return `http://127.0.0.1:${await listen(relay)}`;
}

async function listen(server: http.Server): Promise<number> {
  const port = await freePort();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  onStop(() => server.close().closeAllConnections());
  return port;
}
