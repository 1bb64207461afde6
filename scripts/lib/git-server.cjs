// Serves the repositories in a folder over HTTP on loopback, read-only, with Git's own server program.
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const http = require('node:http');
const { buffer } = require('node:stream/consumers');

/** `intercept` sees each request first, and returns true if it has dealt with it. */
async function serveRepositories(folder, { port = 0, intercept } = {}) {
  const server = http.createServer(async (request, response) => {
    if (await intercept?.(request, response)) return;
    await answer(folder, request, response).catch(() => response.destroy());
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    host: `127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

async function answer(folder, request, response) {
  const { pathname, search } = new URL(request.url, 'http://localhost');
  const child = spawn('git', ['-c', 'uploadpack.allowFilter=true', 'http-backend'], {
    stdio: ['pipe', 'pipe', 'ignore'],
    env: {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: folder,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol'],
      REQUEST_METHOD: request.method,
      PATH_INFO: pathname,
      QUERY_STRING: search.slice(1),
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
    },
  });
  child.on('error', () => response.destroy());
  request.pipe(child.stdin).on('error', () => {});
  const output = await buffer(child.stdout);
  const end = output.indexOf('\r\n\r\n');
  const lines = output.toString('latin1', 0, end).split('\r\n');
  const { Status = '200', ...headers } = Object.fromEntries(lines.map(line => line.split(': ')));
  response.writeHead(parseInt(Status, 10), headers).end(output.subarray(end + 4));
}

module.exports = { serveRepositories };
