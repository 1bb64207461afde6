/* eslint-disable @typescript-eslint/no-restricted-imports -- this file builds the fleet */
import {
  loadExtensions,
  parseConditionRules,
  Registry,
  serveFleet,
  type FleetService,
} from '@gitops-health/core';
import type { PluginSettings } from '../config/readSettings';

/** The only file that knows where the fleet runs. Extensions are module paths, so any thread can load them. */
export async function openFleet(
  { grace, conditions }: PluginSettings,
  extensions: string[],
): Promise<FleetService> {
  const name = 'gitopsHealth.conditions';
  const registry = new Registry([
    ...(await loadExtensions(extensions)),
    { name, conditions: await parseConditionRules(conditions, name) },
  ]);
  return serveFleet({ grace, registry }).service;
}
