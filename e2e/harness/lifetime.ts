import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';

type Stop = () => unknown;

const stops: Stop[] = [];

/** Registers something for `stopAll` to stop. */
export function onStop(stop: Stop): void {
  stops.push(stop);
}

/** Stops all that was started, the newest first. One failure does not spare the rest. */
export async function stopAll(): Promise<void> {
  const errors: unknown[] = [];
  for (let stop = stops.pop(); stop; stop = stops.pop()) {
    try {
      await stop();
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length > 0) throw new AggregateError(errors, `Could not stop: ${errors.join('; ')}`);
}

/** A new folder, which `stopAll` removes. */
export function tempFolder(name: string): string {
  const folder = fs.mkdtempSync(path.join(process.env.E2E_FOLDER ?? os.tmpdir(), `${name}-`));
  onStop(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

// Below the range of outgoing connections, which could take a port while its server restarts.
// Each of jest's workers has a part of its own, since a port that is given out may stand unused.
const PORT_COUNT = 4000;
const FIRST_PORT = 12_000 + (Number(process.env.JEST_WORKER_ID ?? 0) % 5) * PORT_COUNT;

const givenPorts = new Set<number>();

/** A loopback port that nothing listens on, and that was not given out before. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = FIRST_PORT + Math.floor(Math.random() * PORT_COUNT);
    if (givenPorts.has(port)) continue;
    givenPorts.add(port);
    if (await canListen(port)) return port;
  }
}

function canListen(port: number): Promise<boolean> {
  return new Promise(resolve => {
    const server = net.createServer();
    server.once('error', () => resolve(false));
    server.listen(port, '127.0.0.1', () => server.close(() => resolve(true)));
  });
}
