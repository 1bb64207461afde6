import fs from 'node:fs';
import path from 'node:path';

export const CASES_FOLDER = path.resolve(__dirname, '../../../../testdata/cases');

/** Every folder with an expect.json, so that a bug report becomes a test by adding a folder. */
export const CASES = (fs.readdirSync(CASES_FOLDER, { recursive: true }) as string[])
  .filter(file => path.basename(file) === 'expect.json')
  .map(file => path.dirname(file))
  .sort();
