import { shellCommand } from '../../util/shell';
import type { Application } from './kinds';

export function controllerNamespace(app: Application): string {
  return app.data.controllerNamespace ?? app.namespace;
}

/** `argocd app sync shop` */
export function argocdCommand(verb: string, app: Application, ...flags: string[]): string {
  const name =
    app.namespace === controllerNamespace(app) ? app.name : `${app.namespace}/${app.name}`;
  return shellCommand('argocd', 'app', verb, name, ...flags);
}
