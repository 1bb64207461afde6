/** An error's own message. Knex puts the whole statement before them, with stored logs in its values. */
export function errorMessage(error: unknown): string {
  const { message, code } = error as { message?: string; code?: string };
  return (message?.split(' - ').at(-1) || code || String(error)).slice(0, 300);
}
