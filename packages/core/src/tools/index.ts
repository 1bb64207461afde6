import type { GroupKind } from '../store/record';
import { argocd } from './argocd';
import { flux } from './flux';
import { helm } from './helm';
import type { Release, Tool } from './Release';

export const TOOLS: readonly Tool[] = [flux, argocd, helm];

export function isReleaseKind(kind: GroupKind): boolean {
  return TOOLS.some(tool => tool.isRelease(kind));
}

export function toolOf(release: Release): Tool {
  const tool = TOOLS.find(({ name }) => name === release.tool);
  if (!tool)
    throw new Error(`${release.ref} names the tool "${release.tool}", which is not listed`);
  return tool;
}
