import { isKind, named, type ObjectId } from '../../extension';
import { KUSTOMIZATION } from './kinds';

/** dependsOn finds only its own kind, so the order goes between the nearest Kustomizations. */
export function orderAdvice(firstLine: ObjectId[], lastLine: ObjectId[]): string {
  const [first, last] = [firstLine, lastLine].map(line =>
    line.find(id => isKind(id, KUSTOMIZATION)),
  );
  if (!first || !last || lastLine.includes(first) || firstLine.includes(last))
    return `Put ${named(firstLine[0])} and ${named(lastLine[0])} in separate Kustomizations, and let the second depend on the first.`;
  const namespace = first.namespace === last.namespace ? '' : `, namespace: ${first.namespace}`;
  const wait =
    first === firstLine[0]
      ? ''
      : ` ${first.name} must wait for ${named(firstLine[0])}, with healthChecks or wait.`;
  return `Add "{ name: ${first.name}${namespace} }" to the dependsOn of ${named(last)}.${wait}`;
}
