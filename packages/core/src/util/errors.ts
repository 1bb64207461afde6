import { maskSecrets } from './mask';

const MAX_MESSAGE_LENGTH = 600;

/** What the user gave is at fault. The message is ready to show. @public */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** A cluster refused a request, or did not answer it. The message is ready to show. @public */
export class ClusterError extends Error {
  override readonly name = 'ClusterError';
  /** The HTTP status. Absent if the cluster did not answer. */
  readonly status?: number;
  /** How long the cluster asked us to stay away. */
  readonly retryAfterMs?: number;

  constructor(message: string, status?: number, retryAfterMs?: number) {
    super(maskSecrets(message.trim()).slice(0, MAX_MESSAGE_LENGTH));
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }
}

/** An extension's code threw. The message names it, and is a clause to end a sentence with. */
export class ExtensionError extends Error {
  override readonly name = 'ExtensionError';
}

export function messageOf(error: unknown): string {
  const { message, code } = (error ?? {}) as { message?: string; code?: string };
  // An AggregateError, as from a host with several addresses, has only a code.
  return message || code || String(error);
}

export function statusOf(error: unknown): number | undefined {
  // Not instanceof: an extension may have loaded its own copy of this package.
  const { name, status } = (error ?? {}) as Partial<ClusterError>;
  return name === 'ClusterError' ? status : undefined;
}

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'a part of this path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
};

export function fileError(file: string, error: unknown): InputError {
  const problem = FILE_PROBLEMS[(error as NodeJS.ErrnoException).code ?? ''];
  return new InputError(`${file}: ${problem ?? messageOf(error)}.`);
}

/** For what an extension's function returns, where that is used at once. */
export function notAsync<T>(result: T): T {
  if (!(result instanceof Promise)) return result;
  // An unhandled rejection would end the process.
  result.catch(() => {});
  throw new Error('it must not be async');
}
