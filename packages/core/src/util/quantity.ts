/** Reads a Kubernetes quantity, such as `10Gi` or `500m`. Anything else is NaN. */
export function parseQuantity(text = ''): number {
  const [, number, unit, binary] = /^([\d.]+(?:e\d+)?)([mkKMGTPE]?)(i?)$/.exec(text) ?? [];
  const power = unit === 'm' ? -1 : ['', 'K', 'M', 'G', 'T', 'P', 'E'].indexOf(unit?.toUpperCase());
  return Number(number) * (binary ? 1024 : 1000) ** power;
}
