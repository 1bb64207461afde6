import { run } from '../program';

/** Runs a command line in this process, and gives what it printed. */
export async function runCli(...args: string[]) {
  const printed = { stdout: '', stderr: '' };
  const spies = (['stdout', 'stderr'] as const).map(name =>
    jest.spyOn(process[name], 'write').mockImplementation(text => {
      printed[name] += text;
      return true;
    }),
  );
  try {
    await run(args);
    return { ...printed, code: process.exitCode ?? 0 };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
}
