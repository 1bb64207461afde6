import pTimeout from 'p-timeout';

/** Gives up on a call to another plugin, whose clients take no abort signal. */
export function withDeadline<T>(call: PromiseLike<T>, milliseconds: number): Promise<T> {
  return pTimeout(call, milliseconds, `No answer within ${milliseconds / 1000} s`);
}
