import os from 'node:os';
import type { LifecycleService, LoggerService } from '@backstage/backend-plugin-api';
import type { Config } from '@backstage/config';
import type { FleetService } from '@gitops-health/core';
import type { PluginSettings } from '../config/readSettings';
import { CloneCache } from './CloneCache';
import { Commits } from './Commits';
import { GitHosts } from './GitHosts';

export interface GitOptions {
  config: Config;
  settings: PluginSettings;
  fleet: FleetService;
  logger: LoggerService;
  lifecycle: LifecycleService;
}

export function openCommits({ config, settings, fleet, logger, lifecycle }: GitOptions): Commits {
  const clones = new CloneCache({
    directory: config.getOptionalString('backend.workingDirectory') ?? os.tmpdir(),
    maxBytes: settings.git.maxCacheMegabytes * 2 ** 20,
    logger,
  });
  lifecycle.addShutdownHook(() => clones.stop());
  const hosts = settings.git.enabled ? new GitHosts(config) : undefined;
  return new Commits({ fleet, hosts, clones, logger });
}
