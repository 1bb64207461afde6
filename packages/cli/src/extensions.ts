import { loadConditionRules, loadExtensions, Registry } from '@gitops-health/core';
import type { Command } from 'commander';

export interface ExtensionOptions {
  /** What is built in, and what `--extension` added. */
  registry: Registry;
}

/** Adds `--extension` and `--conditions`. The command's action finds the result in its options, as `registry`. */
export function addExtensionOption(command: Command): Command {
  return command
    .option(
      '--extension <file>',
      'load health checks, rules or tools from a module; repeat for more',
      collect,
    )
    .option(
      '--conditions <file>',
      'read a YAML list of conditions that mean a custom resource is failing',
    )
    .hook('preAction', async () => {
      const extensions = await loadExtensions(command.getOptionValue('extension') ?? []);
      const conditions: string | undefined = command.getOptionValue('conditions');
      if (conditions !== undefined) extensions.push(await loadConditionRules(conditions));
      command.setOptionValue('registry', new Registry(extensions));
    });
}

/** For an option that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
