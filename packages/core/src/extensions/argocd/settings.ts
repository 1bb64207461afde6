import type { View } from '../../extension';
import { controllerNamespace } from './commands';
import { ARGOCD_CONFIG, type ArgoCdConfig } from './config';
import type { Application } from './kinds';

/** Undefined where argocd-cm is not seen. */
export function configOf(view: View, app: Application): ArgoCdConfig | undefined {
  return view.get(ARGOCD_CONFIG, app.cluster, controllerNamespace(app), 'argocd-cm')?.data;
}
