/** Gives each environment its place, the first deployed to first. Any other comes last. */
export function deployOrder(environments: string[], environment: string | undefined): number {
  const index = environment ? environments.indexOf(environment) : -1;
  return index < 0 ? environments.length : index;
}

/** The place for those on call: the last deployed to first. Any other comes last here too. */
export function urgencyOrder(environments: string[], environment: string | undefined): number {
  const index = deployOrder(environments, environment);
  return index < environments.length ? environments.length - 1 - index : index;
}
