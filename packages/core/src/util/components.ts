interface Visit {
  node: string;
  index: number;
  low: number;
  onStack: boolean;
  targets: readonly string[];
  next: number;
}

/**
 * The strongly connected components, each after all those that it points to. This is Tarjan's
 * algorithm with a stack of its own, since a chain of thousands would overflow the call stack.
 */
export function components(
  nodes: Iterable<string>,
  targetsOf: (node: string) => readonly string[],
): string[][] {
  const visits = new Map<string, Visit>();
  const open: Visit[] = [];
  const path: Visit[] = [];
  const found: string[][] = [];

  const enter = (node: string): void => {
    const index = visits.size;
    const visit = { node, index, low: index, onStack: true, targets: targetsOf(node), next: 0 };
    visits.set(node, visit);
    open.push(visit);
    path.push(visit);
  };

  for (const start of nodes) {
    if (!visits.has(start)) enter(start);
    while (path.length > 0) {
      const visit = path[path.length - 1];
      if (visit.next < visit.targets.length) {
        const target = visit.targets[visit.next++];
        const seen = visits.get(target);
        if (!seen) enter(target);
        else if (seen.onStack) visit.low = Math.min(visit.low, seen.index);
        continue;
      }
      path.pop();
      const caller = path.at(-1);
      if (caller) caller.low = Math.min(caller.low, visit.low);
      if (visit.low === visit.index) {
        const group = open.splice(open.lastIndexOf(visit));
        group.forEach(member => (member.onStack = false));
        found.push(group.map(({ node }) => node));
      }
    }
  }
  return found;
}
