import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createConnection } from './connection';
import { openWriteCredential } from './writeCredential';

it("writes with the current token in a file, and without the reader's certificate", async () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'token-'));
  const tokenFile = path.join(folder, 'token');
  fs.writeFileSync(tokenFile, 'old');
  const write = (await openWriteCredential({ tokenFile }))(
    createConnection({
      server: 'https://127.0.0.1:1',
      caData: Buffer.from('authority').toString('base64'),
      credentials: async () => ({ cert: 'c', key: 'k' }),
    }),
  );
  fs.writeFileSync(tokenFile, 'new\n');
  const options = await write.authorize(false);
  fs.rmSync(folder, { recursive: true });
  expect(options).toEqual({
    ca: Buffer.from('authority'),
    headers: { Authorization: 'Bearer new' },
  });
});
