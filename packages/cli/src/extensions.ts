import { loadExtensions, Registry } from '@gitops-health/core';
import type { Command } from 'commander';

export interface ExtensionOptions {
  /** What is built in, and what `--extension` added. */
  registry: Registry;
}

/** Adds `--extension`. The command's action finds the result in its options, as `registry`. */
export function addExtensionOption(command: Command): Command {
  return command
    .option(
      '--extension <file>',
      'load health checks, rules or tools from a module; repeat for more',
      (file: string, earlier: string[] = []) => [...earlier, file],
    )
    .hook('preAction', async () => {
      const extensions = await loadExtensions(command.getOptionValue('extension') ?? []);
      command.setOptionValue('registry', new Registry(extensions));
    });
}
