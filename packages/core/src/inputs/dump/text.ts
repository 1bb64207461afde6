import { createReadStream } from 'node:fs';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { fileError, InputError } from '../../util/errors';
import { unusable } from './advice';
import { statIfThere } from './files';
import { inMib, LIMITS } from './limits';

/** Reads a file, or `stream` in its name, as text with LF line ends. */
export async function readText(file: string, stream?: AsyncIterable<Buffer>): Promise<string> {
  if (!stream && ((await statIfThere(file))?.size ?? 0) > LIMITS.fileBytes) throw tooLarge(file);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream ?? createReadStream(file, { highWaterMark: 1 << 20 })) {
      size += chunk.length;
      if (size > LIMITS.fileBytes) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw fileError(file, error);
  }
  if (size > LIMITS.fileBytes) throw tooLarge(file);

  // The Encoding Standard's "decode": UTF-8, unless a byte order mark says UTF-16.
  const text = legacyHookDecode(await unpack(file, Buffer.concat(chunks.splice(0))));
  if (text.includes('\0')) {
    throw unusable(
      file,
      'is not text in UTF-8, or in UTF-16 with a byte order mark. Save it as UTF-8. If it is an archive, unpack it and name the folder.',
    );
  }
  // A mark stands in the middle where files that each had one were joined.
  return text.replace(/\r+\n?/g, '\n').replace(/^\ufeff+/gm, '');
}

async function unpack(file: string, bytes: Buffer): Promise<Buffer> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  return promisify(gunzip)(bytes, { maxOutputLength: LIMITS.fileBytes }).catch(error => {
    if (error.code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(file);
    throw unusable(file, `is cut off or damaged: gzip says "${error.message}".`);
  });
}

function tooLarge(file: string): InputError {
  return new InputError(
    `${file} is over ${inMib(LIMITS.fileBytes)}, the limit for one file. Split it, or dump fewer namespaces.`,
  );
}
