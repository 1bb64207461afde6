/** Gives up on a call to another plugin, whose clients take no abort signal. */
export async function withDeadline<T>(call: Promise<T>, milliseconds: number): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_, reject) => {
    const giveUp = (): void => reject(new Error(`No answer within ${milliseconds / 1000} s`));
    timer = setTimeout(giveUp, milliseconds).unref();
  });
  try {
    return await Promise.race([call, deadline]);
  } finally {
    clearTimeout(timer);
  }
}
