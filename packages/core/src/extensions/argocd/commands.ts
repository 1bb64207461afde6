import { shellCommand, type Command } from '../../extension';
import type { Application } from './kinds';

export function controllerNamespace(app: Application): string {
  return app.data.controllerNamespace ?? app.namespace;
}

/** `argocd app sync shop`. It talks to the Argo CD server that it is logged in to, not to a context. */
export function argocdCommand(verb: string, app: Application, ...flags: string[]): Command {
  const name =
    app.namespace === controllerNamespace(app) ? app.name : `${app.namespace}/${app.name}`;
  return { line: shellCommand('argocd', 'app', verb, name, ...flags), cluster: app.cluster };
}
