import type { Run, RunResult } from './processes';

/** Waits for the run to end. On another exit code, the error holds all that it printed. */
export async function expectExit(run: Run, code: number): Promise<RunResult> {
  const result = await run.result;
  if (result.code === code) return result;
  throw new Error(`Expected exit code ${code}, but got ${result.code}:\n${run.output()}`);
}
